"""Open the panel's window beside the sketch's, and close it with that one."""

from typing import Any

import py5

from sketches.runtime import hooks, internals
from sketches.runtime.hooks import After, ErrorGuard, HookCall, Observer, Proceed
from sketches.runtime.program import Program, from_target
from sketches.runtime.slips.explain import report
from sketches.xray.panel import XRayPanel
from sketches.xray.probe import Probe

_GAP = 8
_NARROWEST, _WIDEST, _TALLEST = 620, 900, 860


class Beside(Observer):
    """A probe with a panel. Closing the panel lets the sketch run on alone."""

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._panel: XRayPanel | None = None
        self._corner = (0, 0)

    def attach(self, program: Program[Any]) -> None:
        self._sketch = program.sketch

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if call.name == "exiting" and self._panel is not None and self._panel.is_running:
            self._panel.exit_sketch()
        proceed(call)
        if call.name == "settings":
            self._open_panel(self._sketch)  # First, so that the sketch's window gets the keyboard.
        elif call.name == "setup":
            self._sketch.window_move(*self._corner)

    def _open_panel(self, sketch: py5.Sketch) -> None:
        canvas = internals.applet(sketch).sketchWidth()
        width = max(_NARROWEST, min(_WIDEST, sketch.display_width - canvas - 2 * _GAP))
        height = max(480, min(_TALLEST, sketch.display_height - 110))
        left = max(0, (sketch.display_width - canvas - width - _GAP) // 2)
        self._corner = (left, max(0, (sketch.display_height - height - 40) // 2))
        # On a small screen the two overlap, which is better than a panel that is cut off.
        panel_x = max(0, min(left + canvas + _GAP, sketch.display_width - width))
        panel = self._panel = XRayPanel(self._probe, width, height)

        def on_error(error: BaseException) -> None:
            report(error)
            panel.exit_sketch()

        def let_go() -> None:
            self._probe.is_paused = self._probe.is_slow = False

        guard = ErrorGuard(on_error)
        place = After("setup", lambda: panel.window_move(panel_x, self._corner[1]))
        observers = [place, After("exiting", let_go), guard]
        hooks.start(from_target(lambda: panel), observers, guard, has_window=True)
