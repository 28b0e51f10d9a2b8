"""The old home of `sketches.runtime.internals`."""

from sketches.runtime.internals import applet, java_image

__all__ = ["applet", "java_image"]
