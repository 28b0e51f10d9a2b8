"""Open the panel's window beside the sketch's, and close it with that one."""

from collections.abc import Callable

import py5

from sketches import launch, py5_internals
from sketches.errors import report
from sketches.xray.panel import XRayPanel
from sketches.xray.probe import Probe

_GAP = 8
_NARROWEST, _WIDEST, _TALLEST = 620, 900, 860


class Beside:
    """A probe with a panel. Closing the panel lets the sketch run on alone."""

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._panel: XRayPanel | None = None
        self._corner = (0, 0)

    def attach(self, sketch: py5.Sketch) -> launch.Guard:
        """Take on a sketch, and give the function that all its hooks must go through."""
        through_probe = self._probe.attach(sketch)

        def on_hook(name: str, hook: Callable[[], object]) -> None:
            if name == "exiting" and self._panel is not None and self._panel.is_running:
                self._panel.exit_sketch()
            through_probe(name, hook)
            if name == "settings":
                self._open_panel(sketch)  # First, so that the sketch's window gets the keyboard.
            elif name == "setup":
                sketch.window_move(*self._corner)

        return on_hook

    def _open_panel(self, sketch: py5.Sketch) -> None:
        canvas = py5_internals.applet(sketch).sketchWidth()
        width = max(_NARROWEST, min(_WIDEST, sketch.display_width - canvas - 2 * _GAP))
        height = max(480, min(_TALLEST, sketch.display_height - 110))
        left = max(0, (sketch.display_width - canvas - width - _GAP) // 2)
        self._corner = (left, max(0, (sketch.display_height - height - 40) // 2))
        # On a small screen the two overlap, which is better than a panel that is cut off.
        panel_x = max(0, min(left + canvas + _GAP, sketch.display_width - width))
        panel = self._panel = XRayPanel(self._probe, width, height)

        def guard(name: str, hook: Callable[[], object]) -> None:
            try:
                hook()
            except Exception as error:
                report(error)
                panel.exit_sketch()
            if name == "setup":
                panel.window_move(panel_x, self._corner[1])
            elif name == "exiting":
                self._probe.is_paused = self._probe.is_slow = False

        launch.start(panel, guard, has_window=True, is_main=False)
