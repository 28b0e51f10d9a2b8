"""The way from Python to the page. Each crossing is slow, so drawing commands go in one list."""

import sys
from typing import Any

page: Any = None  # The object `page` of worker.js.
commands: list[object] = []  # Each is a name from canvas.js, and then its arguments.
target: object = None  # The canvas that the last command was for.
settings: dict[str, Any] = {}  # What the export has told an editor's page.
opening = ""  # Of the message for a call with the wrong arguments.


class ProcessingError(RuntimeError):
    """In a window, Java would have raised an exception here."""


class NotInAPageError(AttributeError):
    """A sketch uses something of py5's that the page lacks."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is not available in a web page.")


def send(number: int, *command: object) -> None:
    """Add a command for a canvas."""
    global target
    target = None
    commands.extend(("use", number, *command))


def plain(value: Any) -> Any:
    """Return one of NumPy's numbers as Python's, and any other value as it is."""
    return value.item() if type(value).__module__ == "numpy" and not value.ndim else value


def flush() -> None:
    """Carry out the commands that are waiting."""
    if commands:
        page.draw(list(map(plain, commands)) if "numpy" in sys.modules else commands)
        commands.clear()
