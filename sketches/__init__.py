"""What every sketch stands on: Java start-up, a window runner and a headless player.

Importing this package starts nothing. It arranges that a later `import py5` finds Java, and
works with no display.
"""

from sketches.cli.launch import run
from sketches.errors import SketchError
from sketches.runtime import launches
from sketches.runtime.artwork import load_image
from sketches.runtime.audio.sound import load_sound
from sketches.startup import call_log, import_hook

__all__ = ["SketchError", "load_image", "load_sound", "run"]

import_hook.install(then=launches.intercept)
call_log.start_early_log()
