"""The X-ray's panel. It is a sketch of its own, so its clicks and keys never reach the other."""

from collections.abc import Callable

import py5

from sketches.widgets.paint import Box, Pen, panel
from sketches.xray.dispatch_tab import DispatchTab
from sketches.xray.inspector_tab import InspectorTab
from sketches.xray.lifecycle import Lifecycle
from sketches.xray.list_view import BACK, BLUE, CARD, GREY, TEXT
from sketches.xray.probe import Probe

_MARGIN = 12


class XRayPanel(py5.Sketch):
    """The lifecycle, a row of controls, and one of two tabs."""

    def __init__(self, probe: Probe, width: int = 780, height: int = 760) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.probe = probe
        self._size = (width, height)
        self._drawn_lights: list[bool] = []

    def settings(self) -> None:
        self.size(*self._size)

    def setup(self) -> None:
        self.window_title("X-ray")
        self.frame_rate(8)  # Enough for the eye, and it leaves the processor to the sketch.
        self.background(BACK)
        width = self.width - 2 * _MARGIN
        self.lifecycle = Lifecycle(self, self.probe, _MARGIN, _MARGIN, width)
        top = self.lifecycle.bottom + 12
        body = Box(_MARGIN, top + 46, width, self.height - top - 46 - _MARGIN)
        self.dispatch = DispatchTab(self, self.probe, body)
        self.inspector = InspectorTab(self, self.probe, body)
        self.tab: DispatchTab | InspectorTab = self.dispatch
        self._body = body

        self._actions: dict[str, Callable[[], None]] = {
            "Pause": self.probe.toggle_pause,
            "Step": self.probe.step,
            "Slow": self.probe.toggle_slow,
            "Earlier": lambda: self._go(-1),
            "Later": lambda: self._go(+1),
            "Dispatch": lambda: self._open(self.dispatch),
            "Inspector": lambda: self._open(self.inspector),
        }
        step, gaps = (width - 26) // 7, (0, 0, 0, 16, 16, 32, 32)
        self.controls = {
            label: Box(_MARGIN + index * step + gaps[index], top, step - 6, 36)
            for index, label in enumerate(self._actions)
        }

    def draw(self) -> None:
        self.lifecycle.draw()
        self._draw_controls()
        self.tab.draw()

    def mouse_pressed(self) -> None:
        for label, box in self.controls.items():
            if box.is_under_mouse(self):
                self._actions[label]()
                return
        self.tab.mouse_pressed()
        if self.tab is self.dispatch and self.dispatch.picked is not None:
            self.inspector.pick(self.dispatch.picked.find_receiver())

    def mouse_wheel(self, event: py5.Py5MouseEvent) -> None:
        self._scroll(3 * event.get_count())

    def key_pressed(self) -> None:
        self.intercept_escape()
        by_key = {" ": "Pause", ".": "Step", "s": "Slow", "d": "Dispatch", "i": "Inspector"}
        by_code = {self.LEFT: "Earlier", self.RIGHT: "Later"}
        if label := by_key.get(str(self.key).lower()) or by_code.get(self.key_code):
            self._actions[label]()
        self._scroll({self.UP: -3, self.DOWN: 3}.get(self.key_code, 0))

    def _scroll(self, rows: int) -> None:
        for view in self.tab.views:
            view.scroll(rows)

    def _go(self, steps: int) -> None:
        self._open(self.dispatch)
        self.dispatch.go(steps)

    def _open(self, tab: DispatchTab | InspectorTab) -> None:
        self.tab = tab
        x, y, width, height = self._body
        panel(self, Box(x - 2, y - 2, width + 4, height + 4), BACK, None, 0)
        for view in tab.views:
            view.forget()

    def _draw_controls(self) -> None:
        is_on = {
            "Pause": self.probe.is_paused,
            "Slow": self.probe.is_slow,
            "Dispatch": self.tab is self.dispatch,
            "Inspector": self.tab is self.inspector,
        }
        lights = [is_on.get(label, False) for label in self.controls]
        if lights == self._drawn_lights:
            return
        self._drawn_lights = lights
        for (label, box), is_lit in zip(self.controls.items(), lights, strict=True):
            panel(self, box, BLUE if is_lit else CARD, GREY, 8, 1)
            pen = Pen(17, CARD if is_lit else TEXT, True, "centre")
            pen.write(self, label, *box.centre, box.width - 8)
