"""The way from Python to the page. Each crossing is slow, so drawing commands go in one list."""

from typing import Any

page: Any = None  # The object `page` of page.js.
commands: list[object] = []  # Each is a name from canvas.js, and then its arguments.
target: object = None  # The canvas that the last command was for.


class NotInAPageError(AttributeError):
    """A sketch uses something of py5's that the page lacks."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is not available in a web page.")


def flush() -> None:
    """Carry out the commands that are waiting."""
    if commands:
        page.draw(commands)
        commands.clear()
