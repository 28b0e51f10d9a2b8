"""The X-ray's window: it hosts the sketch beside the panel, and sends input to one or the other."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

from sketches.errors import SketchError
from sketches.live import screen
from sketches.live.host import Host
from sketches.live.live_sketch import LiveSketch
from sketches.runners import events
from sketches.runtime import pixels
from sketches.saving import save_numbered
from sketches.widgets.paint import Box
from sketches.xray.model.probe import Probe
from sketches.xray.panel import Panel, Side
from sketches.xray.views.painter_tab import ReplayMode

_LARGEST = (1920, 1080)  # On a larger screen, the rest is left for an editor.
_NARROWEST_ALONE = 440
_NOWHERE = Box(-1, -1, 1, 1)
# A window manager may move a new window as it adds the border, after we have placed it.
_FRAMES_THAT_CHECK_THE_PLACE = (2, 10, 30)
_F2, _F9, _F12 = 113, 120, 123
# Java's codes for plus, minus and zero, on the main keys and on the number pad.
_ZOOM_CODES = {61: +1, 521: +1, 107: +1, 45: -1, 109: -1, 48: 0, 96: 0}
_ZOOM_CHARACTERS = {"+": +1, "=": +1, "-": -1, "0": 0}


class XRayWindow(Host):
    """Letters go to the sketch, and with Alt to the X-ray, unless the bench is being typed in.

    Space, the arrows and Esc go to the side that was clicked last, and at first to the sketch.
    """

    TITLE = "{} - X-ray"

    def __init__(self, live: LiveSketch, probe: Probe, *, is_full_screen: bool = False) -> None:
        super().__init__(live)
        self.is_full_screen = is_full_screen
        self.is_on_the_panel = False  # Whether the last click was.
        self._probe = probe
        self._placed_beside: object = None

    def settings(self) -> None:
        self.size(*map(min, screen.usable_area().canvas_size, _LARGEST))

    def setup(self) -> None:
        if not self.is_full_screen:
            screen.make_resizable(self)
        if not hasattr(self._probe, "journal"):  # There must be one, even if the start fails.
            self._probe.attach(self.live.program)
        super().setup()
        self.panel = Panel(self, self.live, self._probe)

    def paint(self) -> None:
        panel, viewport = self.panel, self.viewport
        if self.frame_count in _FRAMES_THAT_CHECK_THE_PLACE and not self.is_full_screen:
            screen.pull_onto_the_screen(self)
        self._keep_clear_of_the_sketch()
        panel.follow()
        self.passes_keys = not panel.controls.bench_line.has_keys
        if panel.arrange(self.applet.canvas, self.applet.canvas_size, self.hosted_size):
            viewport.fit(self.hosted_size, *(panel.stage if panel.shows_canvas else _NOWHERE))
        picture = panel.controls.picture()
        if panel.shows_canvas and self.picture is not None:
            viewport.show(self.picture if picture is None else picture)
        panel.draw(
            Box(viewport.x, viewport.y, viewport.width, viewport.height),
            has_keys=self.is_on_the_panel,
        )

    def on_mouse(self, event: Any) -> None:
        controls, action = self.panel.controls, event.getAction()
        is_on_canvas = self.viewport.contains(event.getX(), event.getY())
        if action == events.PRESS:
            self._mouse_went_down(is_on_canvas=is_on_canvas)
        elif action == events.WHEEL and not is_on_canvas:
            controls.tabs.scroll(3 * event.getCount())
            self.panel.hurry()
        if controls.replay.mode is ReplayMode.OFF:
            super().on_mouse(event)

    def on_key(self, event: Any) -> None:
        is_press, zoom_steps = event.getAction() == events.PRESS, _zoom_steps(event)
        bench = self.panel.controls.bench_line
        if event.getKeyCode() == _F12:
            if is_press:
                self._save_picture()
        elif event.getKeyCode() == _F9:
            if is_press:
                is_canvas = not self.is_on_the_panel and self.panel.shows_canvas
                side = Side.CANVAS if is_canvas else Side.TABS
                self.panel.alone = None if self.panel.alone else side
        elif zoom_steps is not None:
            if is_press:
                self.panel.change_zoom(zoom_steps)
        elif event.getKeyCode() == _F2 and not self.live.has_own_window:
            bench.has_keys = True
        elif bench.has_keys:
            self.panel.controls.bench_key(event)
        elif (key := self._key_for_the_panel(event)) is None:
            super().on_key(event)
            return
        elif is_press:
            self._panels_key_went_down(key)
        self.panel.hurry()

    def _key_for_the_panel(self, event: Any) -> str | int | None:
        """Return a key as the panel's buttons name it, or None if it is the sketch's."""
        code, letter = event.getKeyCode(), str(event.getKey())
        if event.isAltDown() and not event.isControlDown():  # AltGr comes with Ctrl.
            return chr(code).lower() if ord("A") <= code <= ord("Z") else ""
        if self.is_on_the_panel and letter in (" ", ".", self.ESC):
            return letter
        is_an_arrow = code in (self.LEFT, self.UP, self.RIGHT, self.DOWN) and letter == self.CODED
        return int(code) if self.is_on_the_panel and is_an_arrow else None

    def _mouse_went_down(self, *, is_on_canvas: bool) -> None:
        controls = self.panel.controls
        controls.bench_line.has_keys = controls.bench_line.box.is_under_mouse(self)
        self.panel.hurry()
        if not is_on_canvas:
            if self.panel.alone is Side.CANVAS or controls.bench_line.has_keys:
                return
            controls.tabs.mouse_pressed()
            if self.panel.alone is None:
                controls.bar.mouse_pressed()
        elif controls.replay.mode is ReplayMode.OFF:
            controls.return_to_the_present()
        else:
            controls.replay.ask(*self.viewport.to_hosted(self.mouse_x, self.mouse_y))
        self.is_on_the_panel = not is_on_canvas or controls.replay.mode is not ReplayMode.OFF

    def _panels_key_went_down(self, key: str | int) -> None:
        controls = self.panel.controls
        if key == self.ESC:
            controls.return_to_the_present()
        elif key in (self.UP, self.DOWN):
            controls.tabs.scroll(3 if key == self.DOWN else -3)
        controls.tabs.bar.key_pressed(key)
        controls.bar.key_pressed(key)
        if controls.replay.mode is not ReplayMode.OFF:
            self.is_on_the_panel = True  # So that Esc ends the replay, and not the program.

    def _keep_clear_of_the_sketch(self) -> None:
        """If the sketch has just opened a window of its own, take the room beside that."""
        live = self.live
        if live.has_own_window and live.hosted not in (None, self._placed_beside):
            self._placed_beside, self.is_on_the_panel = live.hosted, True
            area = screen.make_room_beside(live.program.sketch, _NARROWEST_ALONE)
            width, height = area.canvas_size
            screen.centre(self, (min(width, 900), min(height, _LARGEST[1])), area)

    def _save_picture(self) -> None:
        content = io.BytesIO()
        pixels.to_pillow_image(pixels.read(self.applet.graphics)).save(content, "PNG")
        try:
            self.live.announce(self.keep_picture(content.getvalue()))
        except SketchError as error:
            self.live.announce(str(error).partition("\n")[0])

    def keep_picture(self, content: bytes) -> str:
        """Save a picture of the window, and return what to tell the user."""
        return f"Saved {save_numbered(Path('xray.png'), content)} in the folder {Path.cwd().name}."


def _zoom_steps(event: Any) -> int | None:
    """Return what a key event asks of the text's size, or None if it is no such key."""
    # AltGr, with which many keyboards type, comes as Ctrl and Alt together.
    if (event.isControlDown() or event.isMetaDown()) and not event.isAltDown():
        return _ZOOM_CODES.get(event.getKeyCode(), _ZOOM_CHARACTERS.get(str(event.getKey())))
    return None
