"""A sketch that a failed check has left on its stage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sketches.runtime.applet import Applet
from sketches.runtime.live.guest import Guest
from sketches.runtime.live.live_sketch import LiveSketch
from sketches.runtime.live.problem import Effect, Problem
from sketches.runtime.pixels import Pixels
from sketches.runtime.stage import Stage

if TYPE_CHECKING:
    import py5


class HeldSketch(LiveSketch):
    """It is shown as the check left it. Unless it has ended, it can be clicked and stepped on."""

    def __init__(self, stage: Stage[Any], advice: str, error: BaseException | None) -> None:
        super().__init__(stage.program, project=None)
        self.problem = Problem(Effect.CHECK_FAILED, advice, error)
        self._guest = Guest(stage)

    def open(self, host: py5.Sketch) -> None:
        """Take over the stage, which has had its start."""
        self.guest = self._guest if self._guest.is_running else None

    def picture(self) -> Pixels | None:
        """Return the canvas. One that has ended still has its last picture."""
        return self._guest.picture() if Applet(self.program.sketch).graphics else None

    def restart(self, news: str = "") -> None:
        """Do nothing but say so: only the check can bring a sketch to this point."""
        self.announce("To start again, close this window and repeat the command.")

    def close(self) -> None:
        """Leave the stage to the check."""
        self.guest = self.problem = None
