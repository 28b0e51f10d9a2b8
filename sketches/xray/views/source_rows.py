"""A function's source, as coloured rows."""

from __future__ import annotations

import ast
import keyword
import linecache
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from sketches.runtime.slips import reading
from sketches.xray.views.ink import BLUE, GREEN, GREY, PURPLE, TEXT
from sketches.xray.views.rows import Piece, Row, heading, remark

_TOKENS = re.compile(r'''(?P<words>""".*|#.*|"[^"]*"|'[^']*')|\w+|[^\w"'#]+|.''')


def source_rows(code: CodeType, marked_line: int | None = None) -> list[Row]:
    """Return a heading and the function's lines, as its file has them now."""
    lines = linecache.getlines(code.co_filename)
    first, last = _extent(code) or (1, len(lines))
    if not lines:
        return [remark("Its source is not in a file.")]
    rows = [heading(f"{Path(code.co_filename).name}: {code.co_qualname}", BLUE)]
    is_in_docstring = False
    source = textwrap.dedent("".join(lines[first - 1 : last]).expandtabs(4))
    for number, line in enumerate(source.splitlines(), first):
        pieces = [(line, GREEN)] if is_in_docstring else coloured(line)
        is_in_docstring ^= line.count('"""') == 1
        margin = f"{number:{len(str(last))}} "
        hang = len(margin) + len(line) - len(line.lstrip()) + 2
        rows.append(Row(((margin, GREY), *pieces), is_picked=number == marked_line, hang=hang))
    return rows


def coloured(line: str) -> list[Piece]:
    """Return a line of Python with its keywords, strings and comment in colour."""
    return [
        (token[0], GREEN if token["words"] else PURPLE if keyword.iskeyword(token[0]) else TEXT)
        for token in _TOKENS.finditer(line)
    ]


def _extent(code: CodeType) -> tuple[int, int] | None:
    """Return a function's first and last line. An edit may have moved it, so go by its name."""
    functions = dict(_functions(reading.tree_of(code.co_filename), prefix=""))
    namesakes = [node for node, name in functions.items() if name == code.co_qualname]
    around = [n for n in functions if n.lineno <= code.co_firstlineno <= (n.end_lineno or 0)]
    if code.co_name == "<module>" or not (namesakes or around):
        return None
    node = min(namesakes or around, key=lambda node: abs(node.lineno - code.co_firstlineno))
    first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
    return first, node.end_lineno or node.lineno


def _functions(parent: ast.AST, prefix: str) -> Iterator[tuple[ast.FunctionDef, str]]:
    """Yield each function's node and its qualified name."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef):
            yield node, prefix + node.name
            yield from _functions(node, f"{prefix}{node.name}.<locals>.")
        elif isinstance(node, ast.stmt):
            inner = f"{prefix}{node.name}." if isinstance(node, ast.ClassDef) else prefix
            yield from _functions(node, inner)
