"""One line of text that is being typed, with its history and its blanks to fill in."""

import os
import re
from collections.abc import Callable

Completer = Callable[[str], tuple[str, list[str]]]


class LineEditor:
    """What is between `start` and `end` is selected. With nothing selected, both are the caret."""

    def __init__(self) -> None:
        self.text = ""
        self.start = self.end = 0
        self._blanks: list[str] = []  # The parameters that have yet to be filled in.
        self._history: list[str] = []
        self._steps_back = 0

    def fill(self, callee: str, parameters: list[str]) -> None:
        """Put in a call, with its first parameter selected."""
        self._set(f"{callee}({', '.join(parameters)})")
        self._blanks, self.start = list(parameters), len(callee)
        self.end = self.start
        if not self._select_next_blank():
            self.move_to(len(self.text))

    def type(self, text: str) -> None:
        """Put text in the place of what is selected."""
        self.text = self.text[: self.start] + text + self.text[self.end :]
        self.move_to(self.start + len(text))

    def erase(self, way: int) -> None:
        """Delete what is selected, or else the letter before (-1) or after (+1) the caret."""
        if self.start == self.end:
            other = max(0, self.start + way)
            self.start, self.end = min(self.start, other), max(self.start, other)
        self.type("")

    def move_to(self, index: int) -> None:
        """Put the caret somewhere."""
        self.start = self.end = max(0, min(index, len(self.text)))

    def select_all(self) -> None:
        """Select the whole line."""
        self.start, self.end = 0, len(self.text)

    def tab(self, completer: Completer) -> None:
        """Complete the word before the caret, or else go to the next parameter."""
        word, names = completer(self.text[: self.start])
        more = os.path.commonprefix(names)[len(word) :]  # noqa: RUF071  (These are no paths.)
        if more and word and word not in names and self.start == self.end:
            self.type(more)
        else:
            self._select_next_blank()

    def recall(self, way: int) -> None:
        """Show an earlier (-1) or a later (+1) line."""
        self._steps_back = max(0, min(self._steps_back - way, len(self._history)))
        self._set(self._history[-self._steps_back] if self._steps_back else "")

    def take(self) -> str:
        """Return the line, which goes into the history, and begin a new one."""
        line = self.text.strip()
        if line and [line] != self._history[-1:]:
            self._history.append(line)
        self._steps_back = 0
        self._set("")
        return line

    def _set(self, text: str) -> None:
        self.text, self._blanks = text, []
        self.move_to(len(text))

    def _select_next_blank(self) -> bool:
        while self._blanks:
            pattern = re.compile(rf"(?<=[( ]){re.escape(self._blanks.pop(0))}(?=[,)])")
            if found := pattern.search(self.text, self.end):
                self.start, self.end = found.span()
                return True
        return False
