"""Mouse and key events, as a hook with a parameter gets them."""

from typing import Any


class _Event:
    SHIFT, CTRL, META, ALT = 1, 2, 4, 8
    PRESS, RELEASE = 1, 2

    def __init__(self, facts: dict[str, Any]) -> None:
        self._facts = facts  # As page.js sends them.

    def get_action(self) -> int:
        return int(self._facts["action"])

    def get_millis(self) -> int:
        return int(self._facts["millis"])

    def get_modifiers(self) -> int:
        return int(self._facts["modifiers"])

    def is_shift_down(self) -> bool:
        return bool(self.get_modifiers() & self.SHIFT)

    def is_control_down(self) -> bool:
        return bool(self.get_modifiers() & self.CTRL)

    def is_meta_down(self) -> bool:
        return bool(self.get_modifiers() & self.META)

    def is_alt_down(self) -> bool:
        return bool(self.get_modifiers() & self.ALT)


class Py5MouseEvent(_Event):
    """A press, a move or a turn of the wheel."""

    CLICK, DRAG, MOVE, ENTER, EXIT, WHEEL = range(3, 9)

    def get_x(self) -> int:
        return int(self._facts["x"])

    def get_y(self) -> int:
        return int(self._facts["y"])

    def get_button(self) -> int:
        return int(self._facts["button"])

    def get_count(self) -> int:
        return int(self._facts["count"])


class Py5KeyEvent(_Event):
    """A key that goes down, types a letter, or comes up."""

    TYPE = 3

    def get_key(self) -> str:
        return str(self._facts["key"])

    def get_key_code(self) -> int:
        return int(self._facts["code"])
