"""What there is to know at one recorded line, as rows."""

import functools
from collections.abc import Callable

from sketches.xray.model.recording import Moment, Recording, name_of
from sketches.xray.views.call_rows import change_row
from sketches.xray.views.graphics import BLUE, GREEN, GREY, PURPLE, RED, TEXT
from sketches.xray.views.rows import Row, heading


def calls(recording: Recording, moment: Moment, go_to: Callable[[int], None]) -> list[Row]:
    """Return the calls that led to a line. The newest is on top, and a click goes back to one."""
    rows, made_at = [], None
    for call in reversed(moment.calls):
        owner, dot, method = name_of(call.code).rpartition(".")
        on = call.receiver.removeprefix("the ").rpartition(" ")[2]
        pieces = ((owner + dot, BLUE), (method, TEXT), (f" {on}" if on != "sketch" else "", GREY))
        rows.append(Row(pieces, None if made_at is None else functools.partial(go_to, made_at)))
        made_at = call.made_at
    return [heading("Calls"), *rows, Row(((recording.origin, GREEN),))]


def effects(recording: Recording, moment: Moment) -> list[Row]:
    """Return what a line has done: its call, its result, its changes and its drawing."""
    colour = RED if moment.outcome.startswith("raises") else PURPLE
    parts = [change_row(change).pieces for change in moment.changes]
    parts += [((moment.outcome, colour),)] if moment.outcome else []
    strokes = recording.painting.strokes if recording.painting else []
    for stroke in strokes[moment.strokes.start : moment.strokes.stop][-2:]:
        after = f" after {stroke.transform}" if stroke.transform else ""
        parts.append(((f"draws {stroke.text}{after}", PURPLE),))
    pieces = [piece for part in parts for piece in (*part, (";  ", GREY))][:-1]
    return [Row(tuple(pieces), is_picked=True, hang=0)] if pieces else []


def variables(moment: Moment) -> list[Row]:
    """Return the local variables, and last `self` with its fields."""
    named = dict(sorted(moment.variables.items(), key=lambda pair: pair[0] == "self"))
    prefix = "self." if "self" in named else ""
    named |= {
        prefix + name: text for name, text in moment.fields.items() if prefix + name not in named
    }
    owner = moment.calls[-1].receiver.rpartition(" ")[2]
    changed = {change.path.replace(f"{owner}.", prefix, 1) for change in moment.changes}
    rows = [
        Row(((f"{name} = ", TEXT), (text, GREEN)), is_picked=name in changed)
        for name, text in named.items()
    ]
    return [heading("Variables"), *rows]
