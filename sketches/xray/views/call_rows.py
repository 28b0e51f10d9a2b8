"""Calls and changes, as coloured rows."""

from __future__ import annotations

import functools
import linecache
from pathlib import Path

from sketches.xray.model.call_tree import RAISED, Call
from sketches.xray.model.records import MOST_CHANGES, Record
from sketches.xray.views.ink import BLUE, GREEN, GREY, PURPLE, RED, TEXT
from sketches.xray.views.picks import Picks
from sketches.xray.views.rows import Piece, Row, heading, remark
from sketches.xray.views.source_rows import coloured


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


def chain_rows(chain: list[Call], picks: Picks) -> list[Row]:
    """Return calls that are under way, each with the place at which it stands."""
    return [
        Row(
            (*call_pieces(call, depth), (f"  {place_of(call)}", GREY)),
            functools.partial(picks.pick_call, call),
            call is picks.call,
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
    for cause, changes in record.changes.items():
        if changes:
            rows.append(heading(f"Changed by {cause}"))
        for path, old, new, _ in changes.values():
            before = ((f"{old} → ", GREY),) if old else ()
            rows.append(Row(((f"{path} ", TEXT), *before, (new, GREEN if old else PURPLE))))
        if len(changes) == MOST_CHANGES:
            rows.append(remark(f"Only the first {MOST_CHANGES} are kept."))
    return rows or [heading("No field changed")]
