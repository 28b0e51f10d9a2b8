"""Command-line options for a program's own `main`."""

from sketches.cli.options import add_xray_flags, at_least, window_flags

__all__ = ["add_xray_flags", "at_least", "window_flags"]
