"""Put an outcome into words for a student, and into Gradescope's results.json."""

import json
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sketches.homework.results import Outcome, Result

_LABEL_WIDTH = 10


def pointer(result: Result) -> str:
    """Return the words that send a student to the steps behind this one's failure."""
    *others, last = result.blocked_by
    if others:
        return f"This step needs steps {', '.join(map(str, others))} and {last}. Fix those first."
    return f"This step needs step {last}. Fix that first."


def advice_parts(result: Result) -> dict[str, str]:
    """Return what a tutor would say of a failure, by label."""
    failure = result.failure
    if failure is None:
        return {}
    where = f" ({failure.places[0]})" if failure.places else ""
    parts = {
        "Did": failure.did,
        "Expected": failure.expected,
        "Happened": failure.happened + where,
        "Line": failure.code,
        "Hint": failure.hint,
        "Printed": failure.printed,
    }
    return {label: text for label, text in parts.items() if text}


def advice(result: Result, picture: Path | None = None) -> str:
    """Return the advice for a step as plain text, which is empty if it passed."""
    if result.blocked_by:
        return pointer(result)
    parts = advice_parts(result) | ({"Picture": str(picture)} if picture else {})
    lines = []
    for label, text in parts.items():
        for index, line in enumerate(text.split("\n")):
            start = f"{label}:" if index == 0 else ""
            wrapped = textwrap.wrap(line, 82, break_long_words=False, break_on_hyphens=False)
            for piece in [line] if label in ("Picture", "Printed", "Line") else wrapped:
                lines.append(f"{start:{_LABEL_WIDTH}}{piece}")
                start = ""
    return "\n".join(lines)


def first_to_fix(outcome: Outcome) -> Result | None:
    """Return the earliest failure that is not the result of another."""
    failed = [result for result in outcome.results if not result.passed]
    return min(failed, key=lambda result: bool(result.blocked_by), default=None)


def checklist(outcome: Outcome, pictures: Mapping[int, Path], notes: list[str]) -> str:
    """Return a line a step with advice below each failure, then the score and what to fix first."""
    lines = []
    for result in outcome.results:
        step, mark = result.step, "x" if result.passed else " "
        score = f"{result.score:2g} / {step.points:g}"
        lines.append(f"[{mark}] {step.number:2}. {step.title:34} {score}")
        if not result.passed:
            lines.append(textwrap.indent(advice(result, pictures.get(step.number)), " " * 8))
    lines += ["", *outcome.remarks, *notes, f"Score: {outcome.score:g} / {outcome.most:g}"]
    if (first := first_to_fix(outcome)) is not None:
        lines.append(f"Fix first: step {first.step.number}, {first.step.title}.")
    return "\n".join(lines)


def gradescope_json(outcome: Outcome, notes: list[str], *, has_hidden_checks: bool) -> str:
    """Return the content of results.json.

    With hidden checks a step has two entries: what `check` shows, and later its points.
    """
    tests = []
    for result in outcome.results:
        if has_hidden_checks:
            is_secret = result.failure is not None and result.failure.is_hidden
            shown = _entry(Result(result.step) if is_secret else result, "visible")
            del shown["score"], shown["max_score"]
            final = _entry(result, "after_published")
            tests += [shown, final | {"name": f"{result.step.title}, with the hidden checks"}]
        else:
            tests.append(_entry(result, "visible"))
    output = "\n".join([*outcome.remarks, *notes])
    report = {"score": outcome.score, "tests": tests} | ({"output": output} if output else {})
    if has_hidden_checks:
        report["stdout_visibility"] = "hidden"  # What `check` prints tells of them.
    return json.dumps(report, indent=2)


def _entry(result: Result, visibility: str) -> dict[str, Any]:
    return {
        "name": result.step.title,
        "number": str(result.step.number),
        "score": result.score,
        "max_score": result.step.points,
        "status": "passed" if result.passed else "failed",
        "output": advice(result),
        "visibility": visibility,
    }
