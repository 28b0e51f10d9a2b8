"""What every sketch stands on: Java start-up, a window runner and a headless player.

Importing this package starts nothing. It arranges that a later `import py5` finds Java, and
works with no display.
"""

from sketches.artwork import load_image
from sketches.errors import SketchError
from sketches.startup import import_hook
from sketches.window import run

__all__ = ["SketchError", "load_image", "run"]

import_hook.install()
