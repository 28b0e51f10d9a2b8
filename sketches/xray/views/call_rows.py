"""Calls, their source and their changes, as coloured rows."""

from __future__ import annotations

import ast
import functools
import keyword
import linecache
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from sketches.source import syntax
from sketches.xray.model.call_tree import RAISED, Call
from sketches.xray.model.journal import MOST_CHANGES, Record
from sketches.xray.views.graphics import BLUE, GREEN, GREY, PURPLE, RED, TEXT
from sketches.xray.views.rows import Piece, Row, heading, remark
from sketches.xray.views.selection import Selection

_TOKENS = re.compile(r'''(?P<words>""".*|#.*|"[^"]*"|'[^']*')|\w+|[^\w"'#]+|.''')


def call_pieces(call: Call, depth: int, *, has_more: bool = False) -> tuple[Piece, ...]:
    """Return one line of a call tree."""
    owner, dot, method = call.name.rpartition(".")
    answer_colour = RED if call.answer in ("False", RAISED) else GREEN
    return (
        ("  " * depth, GREY),
        (owner + dot, BLUE),
        (method, TEXT),
        (" [+]" if has_more else "", GREY),
        (" super" if call.is_super else "", PURPLE),
        (f" → {call.answer}" if call.answer else "", answer_colour),
        (f" \N{MULTIPLICATION SIGN}{call.count}" if call.count > 1 else "", PURPLE),
        (f"  {call.receiver}" if call.receiver else "", GREY),
    )


def chain_rows(chain: list[Call], selection: Selection) -> list[Row]:
    """Return calls that are under way, each with the place at which it stands."""
    return [
        Row(
            (*call_pieces(call, depth), (f"  {place_of(call)}", GREY)),
            functools.partial(selection.pick_call, call),
            call is selection.call,
        )
        for depth, call in enumerate(chain)
    ]


def line_row(call: Call) -> Row:
    """Return the line of source at which a call stands."""
    return Row(tuple(coloured(linecache.getline(call.code.co_filename, call.line or 0).strip())))


def place_of(call: Call) -> str:
    """Return the file and line at which a call stands, as in "wolf.py:52"."""
    return Path(call.code.co_filename).name + (f":{call.line}" if call.line else "")


def change_rows(record: Record) -> list[Row]:
    """Return what each hook of a record changed. A hook that changed nothing is left out."""
    rows = []
    if record.answer:
        rows.append(heading("It failed" if record.has_failed else "It returned"))
        rows += [
            remark(line, RED if record.has_failed else GREEN) for line in record.answer.split("\n")
        ]
    for cause, changes in record.changes.items():
        if changes:
            rows.append(heading(f"Changed by {cause}"))
        for path, old, new, _ in changes.values():
            before = ((f"{old} → ", GREY),) if old else ()
            rows.append(Row(((f"{path} ", TEXT), *before, (new, GREEN if old else PURPLE))))
        if len(changes) == MOST_CHANGES:
            rows.append(remark(f"Only the first {MOST_CHANGES} are kept."))
    return rows if any(record.changes.values()) else [*rows, heading("No field changed")]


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
    functions = dict(_functions(syntax.tree_of(code.co_filename), prefix=""))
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
