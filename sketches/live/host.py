"""A sketch whose window shows another: it supplies that one's frames, mouse and keys."""

from __future__ import annotations

import math
import sys
from typing import Any

import py5

from sketches.live import screen
from sketches.live.live_sketch import LiveSketch
from sketches.live.viewport import Viewport
from sketches.runners import events, macos
from sketches.runtime import internals
from sketches.runtime.applet import Applet
from sketches.runtime.pixels import Pixels

_LEAST_FRAME_RATE = 30  # The window stays this quick, however slow its hosted sketch wants to be.
_F11, _ENTER = 122, 10

# Both keys work everywhere, but a Mac keeps F11 for showing the desktop.
SWITCH_KEY = "Option+Return" if macos.IS_MACOS else "F11"


class Host(py5.Sketch):
    """A subclass chooses the window's size, and paints the sketch and whatever is around it."""

    TITLE = "{}"

    def __init__(self, live: LiveSketch) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.live = live
        self.applet = Applet(self)
        self.viewport = Viewport(self.applet)
        self.picture: Pixels | None = None  # The hosted sketch's latest. It stays after its end.
        self.copies_the_picture = True
        self.is_full_screen: bool | None = None  # None if F11 is the hosted sketch's own key.
        self.hosted_size = (480, 320)
        self.passes_keys = True  # A subclass may keep the keys for itself.
        self._switch_key: int | None = None  # The key that is down to switch the full screen.
        self.wipes = 0  # How often the window has lost what was painted on it.
        self._mark: int | None = None
        self._focus: object = None
        self._title = ""
        self._hosted_rate = 0.0
        self._frames_per_step = 1

    def setup(self) -> None:
        if self.is_full_screen:
            self.applet.make_safe_to_resize(self._remake_the_window)
        else:
            self.applet.make_safe_to_resize()
        self.live.open(self)

    def draw(self) -> None:
        self.live.take_in_saves()
        if self.frame_count % self._frames_per_step == 0:
            self.live.step()
        if self.live.has_quit:
            self.exit_sketch()
        else:
            self._follow_hosted()
            # After any resize, even to the same size, Processing paints the canvas over with its
            # background. That can come at any frame, and only the canvas itself shows it.
            self.wipes += self.applet.first_pixel != self._mark
            self.paint()
            self._mark = self.applet.mark_canvas()

    def paint(self) -> None:
        """Paint the window. draw() calls this, after the hosted sketch has had its turn."""
        raise NotImplementedError

    def size_as_a_window(self) -> tuple[int, int]:
        """Return the size that F11 gives the window when it leaves the full screen."""
        return screen.usable_area().canvas_size

    def on_mouse(self, event: Any) -> None:
        """Pass one of Processing's mouse events on to the hosted sketch."""
        for translated in self.viewport.translate(event):
            if self.live.hosted is not None:
                self.live.hosted.post(translated)

    def on_key(self, event: Any) -> None:
        """Pass one of Processing's key events on to the hosted sketch."""
        if self.live.hosted is not None:
            self.live.hosted.post(event)
        elif self.key == self.ESC:
            self.live.has_quit = True

    def exiting(self) -> None:
        was_broken = self.live.is_broken and self.live.problem and self.live.problem.error
        self.live.close()
        if was_broken:
            sys.exit(1)

    def _mouse_hook(self, event: py5.Py5MouseEvent) -> None:
        self.on_mouse(internals.java_event(event))

    def _key_hook(self, event: py5.Py5KeyEvent) -> None:
        self.intercept_escape()  # The hosted sketch decides whether Esc ends the program.
        java_event, action, code = (
            internals.java_event(event),
            event.get_action(),
            event.get_key_code(),
        )
        is_a_switch = code == _F11 or (code == _ENTER and event.is_alt_down())
        if action == events.PRESS and is_a_switch and self.is_full_screen is not None:
            self._switch_key = code  # A key that is held down repeats its press, so this waits.
        elif action == events.RELEASE and code == self._switch_key:
            self._switch_key = None
            self._switch_full_screen()
        elif self._switch_key != _ENTER or action == events.RELEASE:  # Enter types a letter too.
            self.on_key(java_event)

    mouse_pressed = mouse_released = mouse_clicked = mouse_dragged = _mouse_hook
    mouse_moved = mouse_entered = mouse_exited = mouse_wheel = _mouse_hook
    key_pressed = key_released = key_typed = _key_hook

    def _switch_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen
        self.applet.make_safe_to_resize(self._remake_the_window)
        self.applet.give_canvas_the_keys()

    def _remake_the_window(self) -> None:
        if self.is_full_screen:
            screen.fill_the_screen(self)
        else:
            screen.leave_the_full_screen(self, self.size_as_a_window())

    def _follow_hosted(self) -> None:
        """Take on the sketch's picture, size, title and pace. Tell it whether it has the keys."""
        hosted, sketch = self.live.hosted, self.live.program.sketch
        title = (hosted and hosted.title) or type(sketch).__name__
        if title != self._title and (hosted or not self._title):
            self._title = title
            self.window_title(self.TITLE.format(title))
        picture = self.live.picture() if self.copies_the_picture else None
        if hosted is not None or picture is not None:
            self.picture, self.hosted_size = picture, (int(sketch.width), int(sketch.height))
        if hosted is None:
            return
        has_focus = self.focused and self.passes_keys
        if (hosted, has_focus) != self._focus:
            self._focus = (hosted, has_focus)
            hosted.set_focus(has_focus)
        if hosted.frame_rate != self._hosted_rate:
            self._hosted_rate = hosted.frame_rate
            self._frames_per_step = math.ceil(_LEAST_FRAME_RATE / hosted.frame_rate)
            self.frame_rate(hosted.frame_rate * self._frames_per_step)
