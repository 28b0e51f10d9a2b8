"""A file's lines, numbered and coloured."""

import functools

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

from sketches.xray.views.graphics import BLUE, GREEN, GREY, ORANGE, PURPLE, TEXT
from sketches.xray.views.rows import Piece, Row

_COLOURS = {
    String.Doc: GREY,
    Comment: GREY,
    String: GREEN,
    Keyword: PURPLE,
    Operator.Word: PURPLE,
    Name.Function: BLUE,
    Name.Class: BLUE,
    Number: ORANGE,
}


@functools.lru_cache(maxsize=32)
def source_rows(source: str) -> list[Row]:
    """Return a row for each line. The list must not be changed."""
    lines: list[list[Piece]] = [[]]
    for kind, text in PythonLexer(stripnl=False, tabsize=4).get_tokens(source):
        colour = next(
            (colour for family, colour in _COLOURS.items() if is_token_subtype(kind, family)), TEXT
        )
        first, *others = text.split("\n")
        lines[-1].append((first, colour))
        lines += [[(part, colour)] for part in others]
    rows = []
    for number, pieces in enumerate(lines[:-1], 1):
        margin, text = f"{number:{len(str(len(lines)))}} ", Row(tuple(pieces)).text
        hang = len(margin) + len(text) - len(text.lstrip()) + 2
        rows.append(Row(((margin, GREY), *pieces), hang=hang))
    return rows
