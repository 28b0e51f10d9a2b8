"""The projector's cards: a common failure, its lesson and a wrong line, with no trace of whose."""

import ast
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field

from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.results import Result
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions, syntax
from sketches.source.definitions import Definition
from sketches.teacher.marking.anonymiser import Anonymiser
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.summary import Group

MOST_CARDS = 20

_MOST_LINES = 9
_MOST_EXAMPLES_TRIED = 3
_MOST_ODD_LINES = 3  # Code that differs from the solution in more lines is just another design.


@dataclass
class Card:
    """One screen."""

    step: str
    count: int
    expected: str
    happened: str
    lesson: str
    caption: str = ""
    lines: list[tuple[str, bool]] = field(default_factory=list)  # With whether each is marked.


def cards(
    suite: CheckSuite, groups: list[Group], source_of: Callable[[Row], StudentSource]
) -> list[Card]:
    """Return a card for each of the largest groups, from the work that shows the fault best."""
    chosen = []
    for group in groups[:MOST_CARDS]:
        for row in group.rows[:_MOST_EXAMPLES_TRIED]:
            source = source_of(row)
            card = _card(suite, group, row, source, Anonymiser(suite, row.student, source))
            if any(is_marked for _, is_marked in card.lines):
                break
        chosen.append(card)
    return chosen


def _card(
    suite: CheckSuite, group: Group, row: Row, source: StudentSource, anonymiser: Anonymiser
) -> Card:
    step = group.result.step
    result = (row.outcome and row.outcome.result_of(step)) or group.result
    failure = result.failure or group.failure
    hint = re.sub(r"\S+\.py, line \d+: ", "", failure.hint).partition("\n")[0]
    card = Card(
        step=f"{step.number}. {step.title}",
        count=len(group.rows),
        expected=anonymiser.message(failure.expected),
        happened=anonymiser.message(failure.happened),
        lesson=anonymiser.message(hint),
    )
    file, wrong, card.caption = _wrong_lines(suite, result, source)
    if file in source.texts:
        code = anonymiser.code(re.sub(r"\r\n?", "\n", source.texts[file])).split("\n")
        card.lines = _around(code, wrong, _span(source, file, wrong, result))
    if not hint:
        marked = [line for line, is_marked in card.lines if is_marked]
        card.lesson = _rule_for(" ".join([failure.expected, *marked]), suite, result)
    return card


def _rule_for(fault: str, suite: CheckSuite, result: Result) -> str:
    """Return the sentence of the step's instructions that shares the most words with a fault."""
    texts = [result.step.hint, result.step.task]
    for method in result.step.write:
        given = dict(definitions.functions(syntax.parse(suite.blank.get(method.file, ""))))
        texts.append((method.name in given and ast.get_docstring(given[method.name])) or "")
    parts = re.split(r"(?<=[.:?])\s+|\n\s*\n|\n- ", "\n\n".join(texts).replace("`", ""))
    sentences = [" ".join(part.split()).lstrip("- ") for part in parts if part.strip()]

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w{4,}", text.casefold()))

    return max(sentences, key=lambda sentence: len(words(sentence) & words(fault)), default="")


def _wrong_lines(
    suite: CheckSuite, result: Result, source: StudentSource
) -> tuple[str, set[int], str]:
    """Return a file, the lines to mark in it, and a caption that says what is known of them."""
    failure = result.failure
    if failure and failure.hint_at:
        return failure.hint_at[0], {failure.hint_at[1]}, "The marked line is the mistake."
    if failure and failure.place and not failure.place.is_supplied:
        return failure.place.file, {failure.place.line}, "The program stopped at the marked line."
    if not result.look_at or result.is_unwritten:
        return "", set(), ""
    for method in result.look_at:
        ours = dict(
            definitions.functions(syntax.parse((suite.solution or {}).get(method.file, "")))
        )
        if method.name in ours and method in source.functions:
            right = set(_statements(ours[method.name]).values())
            theirs = _statements(source.functions[method])
            odd = {line for line, text in theirs.items() if text not in right}
            if 0 < len(odd) <= _MOST_ODD_LINES:
                return method.file, odd, "The marked code differs from the solution."
    return result.look_at[0].file, set(), "What is wrong or missing here?"


def _statements(function: definitions.Function) -> dict[int, str]:
    """Return the first line of each statement in a function, in a standard spelling."""
    return {
        node.lineno: ast.unparse(node).partition("\n")[0]
        for statement in definitions.statements(function)
        for node in ast.walk(statement)
        if isinstance(node, ast.stmt)
    }


def _span(source: StudentSource, file: str, wrong: set[int], result: Result) -> range:
    """Return the lines of the method to show, or those near a line that is in none."""
    method = Definition(file, source.method_at(file, min(wrong))) if wrong else result.look_at[0]
    if function := source.functions.get(method):
        return range(function.lineno, (function.end_lineno or function.lineno) + 1)
    return range(max(1, min(wrong) - 3), min(wrong) + 3) if wrong else range(0)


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
