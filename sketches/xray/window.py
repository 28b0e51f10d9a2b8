"""The X-ray's window: it hosts the sketch beside the panel, and sends input to one or the other."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

from sketches.errors import SketchError
from sketches.live import screen, sharp_canvas
from sketches.live.host import Host
from sketches.live.live_sketch import LiveSketch
from sketches.live.sharp_canvas import SharpCanvas
from sketches.live.viewport import Viewport
from sketches.runners import events
from sketches.runtime import pixels
from sketches.saving import save_numbered
from sketches.widgets.paint import Box
from sketches.xray.model.probe import Probe
from sketches.xray.panel import Panel, Side
from sketches.xray.stepper import Purpose

_LARGEST = (1920, 1080)  # On a larger screen, the rest is left for an editor.
_NARROWEST_ALONE = 440
# A window manager may move a new window as it adds the border, after we have placed it.
_FRAMES_THAT_CHECK_THE_PLACE = (2, 10, 30)
_PAGE_UP, _PAGE_DOWN, _F2, _F5, _F9, _F12 = 33, 34, 113, 116, 120, 123
_CTRL_ALT_AND_CMD = (17, 18, 157)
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
        self._canvas = SharpCanvas(self._room_for)
        self._is_our_key: dict[int, bool] = {}  # Whether each key's press went to the panel.
        live.observers.insert(0, self._canvas)

    def settings(self) -> None:
        self.size(*map(min, screen.usable_area().canvas_size, _LARGEST))

    def setup(self) -> None:
        if not self.is_full_screen:
            screen.make_resizable(self)
        if not hasattr(self._probe, "journal"):  # There must be one, even if the start fails.
            self._probe.attach(self.live.program)
        self.panel = Panel(self, self.live, self._probe)
        super().setup()

    def paint(self) -> None:
        panel, viewport = self.panel, self.viewport
        if self.frame_count in _FRAMES_THAT_CHECK_THE_PLACE and not self.is_full_screen:
            screen.pull_onto_the_screen(self)
        self._keep_clear_of_the_sketch()
        panel.follow()
        self.passes_keys = not panel.controls.bench_line.has_keys
        if panel.arrange(self.wipes, self.applet.canvas_size, self.hosted_size):
            viewport.fit(self.hosted_size, *panel.stage)
            if panel.shows_canvas and self.live.hosted is not None:
                self._canvas.refit()
        is_live = self.live.hosted is not None and panel.shows_canvas
        # That copy is needed only once the sketch has ended, so a late one will do.
        self.copies_the_picture = not is_live or self.frame_count % 30 == 0 or self.picture is None
        if panel.shows_canvas:
            if (picture := panel.controls.picture()) is not None:
                viewport.show(picture)
            elif is_live:
                viewport.show_java_image(*sharp_canvas.picture_of(self.live.program.sketch))
            elif self.picture is not None:
                viewport.show(self.picture)
        canvas = Box(viewport.x, viewport.y, viewport.width, viewport.height)
        panel.draw(canvas, has_keys=self._panel_has_keys)

    @property
    def _panel_has_keys(self) -> bool:
        return self.is_on_the_panel or self.panel.controls.selection.is_looking_back

    def _room_for(self, size: tuple[int, int]) -> tuple[int, int]:
        """Return the pixels with which a canvas of this size is shown."""
        room = self.panel.parts(self.applet.canvas_size, size).canvas
        width, height = Viewport.fitted(size, room.width, room.height)
        return width * self.applet.density, height * self.applet.density

    def on_mouse(self, event: Any) -> None:
        controls, action = self.panel.controls, event.getAction()
        is_on_canvas = self.viewport.contains(event.getX(), event.getY())
        if action == events.PRESS:
            self._mouse_went_down(is_on_canvas=is_on_canvas)
        elif action == events.WHEEL and controls.bench_line.box.is_under_mouse(self):
            controls.bench_line.history.top += event.getCount()
        elif action == events.WHEEL and not is_on_canvas:
            controls.tabs.scroll(3 * event.getCount())
            self.panel.hurry()
        if controls.stepper.purpose is None:
            super().on_mouse(event)

    def on_key(self, event: Any) -> None:
        """A key's typing and its release go where its press went."""
        action, code, controls = event.getAction(), event.getKeyCode(), self.panel.controls
        if action == events.PRESS:
            self._is_our_key[code] = self._is_our_key[0] = self._take_key(event)
            self.panel.hurry()
        elif controls.bench_line.has_keys:
            controls.bench_key(event)
        is_ours = self._is_our_key.get(0 if action == events.TYPE else code, True)
        if not is_ours and not self.live.is_broken:
            super().on_key(event)

    def _take_key(self, event: Any) -> bool:
        """Act on a key that has gone down, and return whether it was the X-ray's."""
        panel, controls, code = self.panel, self.panel.controls, event.getKeyCode()
        is_a_shortcut = (event.isControlDown() or event.isMetaDown()) and not event.isAltDown()
        zoom_steps = _ZOOM_CODES.get(code, _ZOOM_CHARACTERS.get(str(event.getKey())))
        if code == _F12:
            self._save_picture()
        elif code == _F9:
            is_canvas = not self._panel_has_keys and panel.shows_canvas
            panel.alone = None if panel.alone else Side.CANVAS if is_canvas else Side.TABS
        elif is_a_shortcut and zoom_steps is not None:
            panel.change_zoom(zoom_steps)
        elif is_a_shortcut and code == ord("Q"):
            self.live.has_quit = True
        elif code in _CTRL_ALT_AND_CMD:
            pass  # These begin the X-ray's own keys, so the sketch does not get them alone.
        elif code == _F2 and not self.live.has_own_window:
            controls.bench_line.has_keys, panel.alone = True, None
        elif code in (_PAGE_UP, _PAGE_DOWN):
            controls.bench_line.has_keys = False
            controls.tabs.steps.key_pressed(self.LEFT if code == _PAGE_UP else self.RIGHT)
        elif controls.bench_line.has_keys:
            controls.bench_key(event)
        else:
            return self._take_a_buttons_key(event)
        return True

    def _take_a_buttons_key(self, event: Any) -> bool:
        controls, code, letter = self.panel.controls, event.getKeyCode(), str(event.getKey())
        is_an_arrow = code in (self.LEFT, self.UP, self.RIGHT, self.DOWN) and letter == self.CODED
        is_stepping = controls.stepper.purpose is not None
        if event.isAltDown() and not event.isControlDown():  # AltGr comes with Ctrl.
            key = chr(code).lower() if ord("A") <= code <= ord("Z") else int(code)
            controls.tabs.bar.key_pressed(key)
            controls.bar.key_pressed(key)
        elif is_stepping and (letter in (".", "b") or code == _F5):  # A clicker's other buttons.
            controls.tabs.steps.key_pressed(self.DOWN if code == _F5 else self.UP)
        elif self._panel_has_keys and is_an_arrow:
            controls.tabs.steps.key_pressed(int(code))
        elif self._panel_has_keys and letter == self.ESC:
            controls.return_to_the_present()
        elif self._panel_has_keys and letter in (" ", "."):
            controls.bar.key_pressed(letter)
        else:
            if letter != self.CODED:
                controls.return_to_the_present()
            return False
        return True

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
        elif controls.stepper.purpose is Purpose.ASKING:
            controls.stepper.ask(*self.viewport.to_hosted(self.mouse_x, self.mouse_y))
        else:
            controls.return_to_the_present()
        self.is_on_the_panel = not is_on_canvas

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
