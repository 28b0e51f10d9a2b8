"""Drive a real py5 sketch with no display, one frame at a time.

For example:

    with play(CarrotPatch) as stage:
        stage.click(43, 16)
        stage.key("r")
        stage.step(3)
        stage.screenshot().save("patch.png")
"""

from sketches.runners.play import play
from sketches.runners.stage import Stage

__all__ = ["Stage", "play"]
