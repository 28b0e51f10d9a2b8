"""Call a sketch's hooks in Processing's order: a frame, and then the events that have come."""

from collections.abc import Callable
from typing import Any

from sketches.web.browser import bridge
from sketches.web.browser.events import Py5KeyEvent, Py5MouseEvent
from sketches.web.browser.sketch import Sketch

_MOUSE_HOOKS = ("pressed", "released", "clicked", "dragged", "moved", "entered", "exited", "wheel")
_KEY_HOOKS = ("pressed", "released", "typed")


class Player:
    """`functions` has the hooks of a sketch that is not a class. `sync` is called before each."""

    def __init__(
        self, sketch: Sketch, functions: dict[str, Any] | None, sync: Callable[[], None]
    ) -> None:
        self.sketch, self._facts = sketch, sketch._py5_facts
        self._functions, self._sync = functions, sync
        self._due: float | None = None  # When the next frame is, in milliseconds.
        self._last_frame = 0.0
        self._held_keys: set[int] = set()
        self._at_last_frame = self._at_last_move = (0, 0)
        self._has_seen_the_mouse = False

    def tick(self, now: float, events: list[dict[str, Any]]) -> bool:
        """Do what is due at one refresh of the screen. Return whether the sketch goes on."""
        sketch = self.sketch
        if self._due is None:
            self._due = self._last_frame = now
            self.set_up()
        elif now >= self._due - 2 and (sketch._py5_is_looping or sketch._py5_wants_a_frame):
            self._due = max(self._due + 1000 / sketch._py5_rate, now - 17)
            seconds = 0.95 / sketch._py5_measured_rate + 0.05 * (now - self._last_frame) / 1000
            sketch._py5_measured_rate, self._last_frame = 1 / seconds, now
            if self._hook("draw") is None:
                sketch._py5_is_looping = sketch._py5_wants_a_frame = False
            else:
                self.draw()
        for event in events:
            if not sketch._py5_is_exiting:
                self.take(event)
        if sketch._py5_is_exiting:
            self._call("exiting")
        bridge.flush()
        return not sketch._py5_is_exiting

    def set_up(self) -> None:
        """Call `settings`, make the canvas, and call `setup`."""
        self._call("settings")
        self.sketch._py5_has_canvas = True
        self.sketch._py5_resize(self._facts.width, self._facts.height)
        self._call("setup")
        self._facts.frame_count = 1

    def draw(self) -> None:
        """Draw a frame."""
        sketch, facts = self.sketch, self._facts
        sketch._py5_send("beginFrame")
        facts.pmouse_x, facts.pmouse_y = self._at_last_frame
        self._call("draw")
        self._at_last_frame = facts.mouse_x, facts.mouse_y
        sketch._py5_wants_a_frame = False
        facts.frame_count += 1

    def take(self, event: dict[str, Any]) -> None:
        """Hand the sketch an event, as input.js makes them."""
        if "leaves" in event:
            self.sketch.exit_sketch()
        elif "focused" in event:
            self._facts.focused, self._facts.is_key_pressed = event["focused"], False
            self._held_keys.clear()
        elif "key" in event:
            self._take_key(Py5KeyEvent(event))
        else:
            self._take_mouse(Py5MouseEvent(event))

    def _take_mouse(self, event: Py5MouseEvent) -> None:
        facts, action, place = self._facts, event.get_action(), (event.get_x(), event.get_y())
        if action in (event.PRESS, event.DRAG, event.MOVE):
            if not self._has_seen_the_mouse:
                self._has_seen_the_mouse, self._at_last_frame, self._at_last_move = (
                    True,
                    place,
                    place,
                )
            facts.pmouse_x, facts.pmouse_y = self._at_last_move
            facts.mouse_x, facts.mouse_y = place
        facts.mouse_button = event.get_button()
        if action in (event.PRESS, event.RELEASE):
            facts.is_mouse_pressed = action == event.PRESS
        self._call(f"mouse_{_MOUSE_HOOKS[action - 1]}", event)
        if action in (event.DRAG, event.MOVE):
            self._at_last_move = place

    def _take_key(self, event: Py5KeyEvent) -> None:
        facts, action = self._facts, event.get_action()
        facts.key, facts.key_code = event.get_key(), event.get_key_code()
        if action == event.PRESS:
            self._held_keys.add(facts.key_code)
        elif action == event.RELEASE:
            self._held_keys.discard(facts.key_code)
        facts.is_key_pressed, self.sketch._py5_ignores_escape = bool(self._held_keys), False
        self._call(f"key_{_KEY_HOOKS[action - 1]}", event)
        if action == event.PRESS and facts.key == "\x1b" and not self.sketch._py5_ignores_escape:
            self.sketch.exit_sketch()

    def _hook(self, name: str) -> Any:
        if self._functions is not None:
            hook = self._functions.get(name)
        else:  # A field may have a hook's name, and py5 still calls the method.
            hook = getattr(self.sketch, name, None)
            if not callable(hook) and hasattr(type(self.sketch), name):
                hook = getattr(type(self.sketch), name).__get__(self.sketch)
        return hook if callable(hook) else None

    def _call(self, name: str, event: object = None) -> None:
        """As in py5, a hook with the wrong number of parameters is never called."""
        if (hook := self._hook(name)) is None:
            return
        code = getattr(hook, "__wrapped__", hook).__code__
        count = code.co_argcount - hasattr(hook, "__self__")
        self._sync()
        if count == 0:
            hook()
        elif count == 1 and event is not None:
            hook(event)
