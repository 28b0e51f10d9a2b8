"""Lend a window to a sketch that has none, for its file dialogs, its cursor and its title."""

from typing import Any

import jpype

from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed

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


class BorrowedSurface(Observer):
    """From `setup` on, it stands in for the sketch's PSurface, which is Processing's window."""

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
