"""A sketch that runs on a stage, and is shown in its host's window."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sketches.runtime import internals, pixels
from sketches.runtime.hooks import Observer
from sketches.runtime.live.surface import BorrowedSurface
from sketches.runtime.program import Program
from sketches.runtime.stage import Stage

if TYPE_CHECKING:
    import py5

__tracebackhide__ = True


class Guest:
    """Each of its methods raises what the sketch raised, if that has ended the sketch."""

    def __init__(self, program: Program[Any], observers: Sequence[Observer], host: py5.Sketch):
        self._applet = internals.applet(program.sketch)
        self._surface = BorrowedSurface(self._applet, internals.applet(host).getSurface())
        self._stage = Stage(program, [self._surface, *observers], is_hosted=True)

    @property
    def title(self) -> str | None:
        """The title that the sketch has asked for."""
        return self._surface.title

    @property
    def frame_rate(self) -> float:
        """The frames a second that the sketch has asked for."""
        return self._stage.clock.get_frame_rate()

    @property
    def is_running(self) -> bool:
        """False once the sketch has ended."""
        return self._stage.is_running

    def start(self) -> None:
        """Run `settings` and `setup`."""
        try:
            self._stage.__enter__()
        except BaseException:
            self._surface.give_back()
            raise

    def step(self) -> None:
        """Draw a frame, and hand out the events that have come."""
        if self._stage.is_running:
            self._stage.step()

    def post(self, event: Any) -> None:
        """Queue one of Processing's mouse or key events, as a window would."""
        self._applet.postEvent(event)

    def set_focus(self, has_keys: bool) -> None:
        """Say whether the keys go to the sketch. If not, none of them counts as held down."""
        self._applet.focused = has_keys
        if not has_keys:
            self._applet.focusLost()

    def picture(self) -> pixels.Pixels | None:
        """Return what the sketch has drawn."""
        return pixels.read(self._applet.g)

    def close(self) -> None:
        """End the sketch."""
        try:
            self._stage.__exit__()
        finally:
            self._surface.give_back()
