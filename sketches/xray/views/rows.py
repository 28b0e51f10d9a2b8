"""A row of coloured text, and how it is broken into lines so that none of it is cut off."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

from sketches.xray.views.graphics import GREY, SLATE

Piece = tuple[str, int]  # Some text, and its colour.


class Row(NamedTuple):
    """One entry of a list."""

    pieces: tuple[Piece, ...]
    on_click: Callable[[], None] | None = None
    is_picked: bool = False
    is_heading: bool = False
    shade: int | None = None  # The colour behind it.
    hang: int | None = None  # How far later lines are indented. None is 2 more than the first.

    @property
    def text(self) -> str:
        """The row without its colours."""
        return "".join(text for text, _ in self.pieces)


def heading(text: str, colour: int = SLATE) -> Row:
    """Return a row that stands over others."""
    return Row(((text, colour),), is_heading=True, hang=0)


def remark(text: str, colour: int = GREY) -> Row:
    """Return a row of prose."""
    return Row(((text, colour),), hang=0)


def wrap(row: Row, room: float, width_of: Callable[[str], float]) -> list[list[Piece]]:
    """Break a row at its spaces or, where a word is longer than a line, inside the word."""
    if width_of(row.text) <= room:
        return [_joined(list(row.pieces))]
    hang = len(row.text) - len(row.text.lstrip()) + 2 if row.hang is None else row.hang
    indent = " " * min(hang, int(room / width_of(" ") / 2))
    lines: list[list[Piece]] = [[]]
    line = ""
    for text, colour in row.pieces:
        for word in re.findall(r" +|[^ ]+", text):
            is_too_long = width_of(indent + word) > room or not line.strip()
            for part in word if is_too_long else [word]:
                if width_of(line + part) > room and line:
                    lines.append([(indent, colour)])
                    line = indent
                    if part.isspace():
                        continue
                lines[-1].append((part, colour))
                line += part
    return [_joined(pieces) for pieces in lines]


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Make one piece of each run that has one colour."""
    runs = itertools.groupby(pieces, key=lambda piece: piece[1])
    return [("".join(text for text, _ in run), colour) for colour, run in runs]
