"""Calls and their changes, as coloured rows."""

from __future__ import annotations

from sketches.xray.model.call_tree import RAISED, Call
from sketches.xray.model.changes import Change
from sketches.xray.model.journal import MOST_CHANGES, Record
from sketches.xray.views.graphics import BLUE, GREEN, GREY, PURPLE, RED, TEXT
from sketches.xray.views.rows import Piece, Row, heading, remark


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


def change_row(change: Change) -> Row:
    """Return one change, from its old value to its new."""
    path, old, new, _ = change
    before = ((f"{old} → ", GREY),) if old else ()
    return Row(((f"{path} ", TEXT), *before, (new, GREEN if old else PURPLE)))


def change_rows(record: Record) -> list[Row]:
    """Return what each hook of a record changed. A hook that changed nothing is left out."""
    rows = []
    for cause, changes in record.changes.items():
        if changes:
            rows.append(heading(f"Changed by {cause}"))
        rows += map(change_row, changes.values())
        if len(changes) == MOST_CHANGES:
            rows.append(remark(f"Only the first {MOST_CHANGES} are kept."))
    return rows if any(record.changes.values()) else [*rows, heading("No field changed")]
