"""The projector's cards: a common failure, and the code known to cause it, with no names."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field

from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.results import Failure, Result
from sketches.homework.model.student_source import StudentSource
from sketches.source.definitions import Definition
from sketches.teacher.marking.anonymiser import Anonymiser
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.summary import Group

MOST_CARDS = 20

_MOST_LINES = 9
_MOST_EXAMPLES_TRIED = 3


@dataclass
class Card:
    """One screen."""

    step: str
    count: int
    expected: str
    happened: str
    lesson: str
    caption: str = ""
    did: str = ""
    lines: list[tuple[str, bool]] = field(default_factory=list)  # With whether each is marked.


def cards(
    suite: CheckSuite, groups: list[Group], source_of: Callable[[Row], StudentSource]
) -> list[Card]:
    """Return a card for each of the largest groups, from the work that shows the fault best."""
    chosen = []
    for group in groups[:MOST_CARDS]:
        for row in group.rows[:_MOST_EXAMPLES_TRIED]:
            source = source_of(row)
            card = _card(group, row, source, Anonymiser(suite, row.student, source))
            if card.lines:
                break
        chosen.append(card)
    return chosen


def _card(group: Group, row: Row, source: StudentSource, anonymiser: Anonymiser) -> Card:
    step = group.result.step
    result = (row.outcome and row.outcome.result_of(step)) or group.result
    failure = result.failure or group.failure
    words = [
        failure.expected,
        failure.happened,
        failure.slips[0][1] if failure.slips else failure.hint,
    ]
    # A sentence that has lost words to the anonymiser would teach nothing.
    expected, happened, lesson = (anonymiser.message(text) for text in words)
    lesson = lesson if lesson == words[2] and lesson != step.hint else ""
    card = Card(
        f"{step.number}. {step.title}", len(group.rows), expected, happened, lesson, did=failure.did
    )
    file, wrong, span, caption = _known_code(result, failure, source)
    if file in source.texts:
        code = anonymiser.code(re.sub(r"\r\n?", "\n", source.texts[file])).split("\n")
        count = sum(bool(line.strip()) for line in code[span.start - 1 : span.stop - 1])
        card.lines = _around(code, wrong, span) if wrong or count <= _MOST_LINES else []
        card.caption = caption
    return card


def _known_code(
    result: Result, failure: Failure, source: StudentSource
) -> tuple[str, set[int], range, str]:
    """Return a file, the lines to mark and to show, and a caption with what is known of them."""
    culprit = source.locate(result.culprit) if result.culprit else None
    place = failure.place if failure.place and not failure.place.is_supplied else None
    if at := failure.hint_at or (failure.slips[0][0][:2] if failure.slips else None):
        caption = "In one student's work, the marked line is a mistake."
    elif place and culprit in (None, (place.file, place.function)):
        at, caption = place[:2], "In one student's work, the program stopped at the marked line."
    elif culprit is None:
        return "", set(), range(0), ""
    else:
        caption = f"In one student's work, the check passes once {culprit.name} is right."
    method = Definition(at[0], source.method_at(*at)) if at else culprit
    assert method is not None
    span = range(max(1, at[1] - 3), at[1] + 3) if at else range(0)
    if function := source.functions.get(method):
        span = range(function.lineno, (function.end_lineno or function.lineno) + 1)
    return method.file, {at[1]} if at else set(), span, caption


def _around(code: list[str], wrong: set[int], span: range) -> list[tuple[str, bool]]:
    """Return as many lines of a span as fit on a card, with the first wrong one among them."""
    numbers = [number for number in span if "".join(code[number - 1 : number]).strip()]
    before = sum(number < min(wrong, default=0) for number in numbers)
    start = max(0, min(before - _MOST_LINES // 2, len(numbers) - _MOST_LINES))
    numbers = numbers[start : start + _MOST_LINES]
    text = textwrap.dedent("\n".join(code[number - 1].rstrip()[:120] for number in numbers))
    return [
        (line, number in wrong) for number, line in zip(numbers, text.split("\n"), strict=False)
    ]
