"""The Inspector's rows about one object, class or module."""

from __future__ import annotations

from types import ModuleType

from sketches.xray.model import inspector
from sketches.xray.model.census import variables_of
from sketches.xray.views.ink import BLUE, GREEN, GREY, PURPLE, RED, TEXT
from sketches.xray.views.picks import Picks
from sketches.xray.views.rows import Row, heading, remark


def fact_rows(picks: Picks) -> list[Row]:
    """Read the picked subject afresh, so that its fields are live."""
    subject, journal = picks.subject, picks.journal
    rows = [heading(journal.words.describe(subject), BLUE)]
    if not isinstance(subject, ModuleType):
        chain = inspector.class_chain(inspector.class_of(subject))
        parents = {owner: inspector.parents_of(owner) for owner in chain}
        if any(len(theirs) > 1 for theirs in parents.values()):
            for owner in filter(parents.get, chain):
                names = ", ".join(parent.__name__ for parent in parents[owner])
                rows.append(Row(((f"{owner.__name__} → {names}", BLUE),)))
        elif len(chain) > 1:
            rows.append(Row(((" → ".join(owner.__name__ for owner in chain), BLUE),)))
    note = inspector.processing_note(subject, journal.sketch, journal.words)
    rows.append(remark(note, RED if "NOT" in note else GREEN))
    is_comparable = type(picks.previous_subject) is type(subject) and _is_an_instance(subject)
    return rows + (_comparison(picks) if is_comparable else _fields(picks)) + _methods(picks)


def _is_an_instance(subject: object) -> bool:
    return not isinstance(subject, type | ModuleType)


def _described_variables(subject: object, picks: Picks) -> dict[str, str]:
    variables = variables_of(subject, picks.journal.sketch)
    return {name: picks.journal.words.describe(value) for name, value in variables.items()}


def _fields(picks: Picks) -> list[Row]:
    subject = picks.subject
    title = "Class attributes" if isinstance(subject, type) else "Fields"
    rows = [heading("Global variables" if isinstance(subject, ModuleType) else title)]
    for name, text in _described_variables(subject, picks).items():
        rows.append(Row(((f"{name} = ", TEXT), (text, GREEN))))
    return rows


def _comparison(picks: Picks) -> list[Row]:
    """Return the fields of the last two picks side by side, with the differences in colour."""
    pair = (picks.previous_subject, picks.subject)
    first, second = (_described_variables(subject, picks) for subject in pair)
    titles = [picks.journal.words.name(subject) for subject in pair]
    names = list(first | second)
    name_width = max(map(len, ["Fields", *names])) + 1
    value_width = min(14, max(map(len, [titles[0], *first.values()])))
    rows = [heading(f"{'Fields':{name_width}}{titles[0]:{value_width}} {titles[1]}")]
    for name in names:
        one, other = first.get(name, "not set"), second.get(name, "not set")
        values = (f"{one:{value_width}} {other}", GREY if one == other else PURPLE)
        rows.append(Row(((f"{name:{name_width}}", TEXT), values)))
    return rows


def _methods(picks: Picks) -> list[Row]:
    methods = inspector.methods(picks.subject, picks.journal.sketch)
    rows = [heading("Functions" if isinstance(picks.subject, ModuleType) else "Methods")]
    for name, note in methods.items():
        colour = GREY if note.startswith("inherited") else BLUE if "new in" in note else PURPLE
        rows.append(Row(((f"{name} ", TEXT), (note, colour))))
    return rows if methods else []
