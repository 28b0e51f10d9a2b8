"""A button that needs no subclass."""

from collections.abc import Callable

from typing_extensions import override

from carrotpatch.button import Button


class ActionButton(Button):
    """A button that is given the function to call when it is pressed."""

    def __init__(self, label: str, x: int, y: int, *, on_press: Callable[[], None]) -> None:
        """Make the button, centred on (x, y)."""
        super().__init__(label, x, y)
        self._on_press = on_press

    @override
    def mouse_pressed(self) -> None:
        """Call the function, if the mouse is over this button."""
        if self.is_mouse_over():
            self._on_press()
