"""A sketch that runs on a stage, and is shown in its host's window."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import jpype

from sketches.runners.stage import Stage
from sketches.runtime import pixels
from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program

if TYPE_CHECKING:
    import py5

__tracebackhide__ = True

_DONE_BY_THE_WINDOW = (
    "selectInput",
    "selectOutput",
    "selectFolder",
    "setCursor",
    "showCursor",
    "hideCursor",
    "setIcon",
    "openLink",
)


class HostedSketch:
    """Each of its methods raises what the sketch raised, if that has ended the sketch."""

    def __init__(self, stage: Stage[Any], surface: BorrowedSurface | None = None) -> None:
        """Take over a stage that has been started."""
        self._stage, self._surface = stage, surface
        self._applet = Applet(stage.sketch)

    @staticmethod
    def started(
        program: Program[Any], observers: Sequence[Observer], host: py5.Sketch
    ) -> HostedSketch:
        """Run `settings` and `setup`."""
        surface = BorrowedSurface(Applet(program.sketch), Applet(host).surface)
        try:
            return HostedSketch(
                Stage(program, [surface, *observers], is_hosted=True).__enter__(), surface
            )
        except BaseException:
            surface.give_back()
            raise

    @property
    def title(self) -> str | None:
        """The title that the sketch has asked for."""
        return self._surface.title if self._surface else None

    @property
    def frame_rate(self) -> float:
        """The frames a second that the sketch has asked for."""
        return self._stage.clock.get_frame_rate()

    @property
    def is_running(self) -> bool:
        """False once the sketch has ended."""
        return self._stage.is_running

    def step(self) -> None:
        """Draw a frame, and hand out the events that have come."""
        if self._stage.is_running:
            self._stage.step()

    def post(self, event: Any) -> None:
        """Queue one of Processing's mouse or key events, as a window would."""
        self._applet.post(event)

    def set_focus(self, has_keys: bool) -> None:
        """Say whether the keys go to the sketch. If not, none of them counts as held down."""
        self._applet.set_focus(has_keys)

    def picture(self) -> pixels.Pixels | None:
        """Return what the sketch has drawn."""
        return pixels.read(self._applet.graphics)

    def close(self) -> None:
        """End the sketch."""
        try:
            self._stage.__exit__()
        finally:
            if self._surface is not None:
                self._surface.give_back()


class BorrowedSurface(Observer):
    """From `setup` on, it stands in for the sketch's PSurface, which is Processing's window.

    It lends the host's window to the hosted sketch, for its file dialogs, its cursor and its title.
    """

    hooks = ("setup",)

    def __init__(self, applet: Applet, window: Any) -> None:
        self.title: str | None = None
        self._applet, self._window = applet, window
        self._own: Any = None

    def around(self, call: HookCall, proceed: Proceed) -> None:
        self._own = self._applet.surface
        self._applet.surface = jpype.JProxy("processing.core.PSurface", inst=self, convert=True)
        proceed(call)

    def give_back(self) -> None:
        """Restore the sketch's own surface, or a cycle through Java would keep the sketch alive."""
        if self._own is not None:
            self._applet.surface = self._own

    def setTitle(self, title: str) -> None:  # noqa: N802  (Java calls this.)
        """Keep the title, for the host to show in its own way."""
        self.title = str(title)

    def __getattr__(self, name: str) -> Any:
        """Return any other method of a PSurface, from the window or from the sketch's own."""
        return getattr(self._window if name in _DONE_BY_THE_WINDOW else self._own, name)
