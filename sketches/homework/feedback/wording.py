"""Put an outcome into words for a student, and into Gradescope's results.json."""

import base64
import contextlib
import itertools
import json
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sketches.homework.model.assignment import Step
from sketches.homework.model.results import Failure, Outcome, Result
from sketches.source.definitions import Definition

PICTURES = "check-pictures"  # The folder for them, in a starter.

_LABEL_WIDTH = 10
_MOST_CALLS = 5
_VERBATIM = ("Picture", "Printed", "Line", "Calls")


def steps_in_words(numbers: Sequence[int]) -> str:
    """Return "step 2", or "steps 2, 3 and 5"."""
    *others, last = numbers
    return f"steps {', '.join(map(str, others))} and {last}" if others else f"step {last}"


def pointer(result: Result) -> str:
    """Return the words for a step whose failure is explained elsewhere, or "" for any other."""
    if result.passed_alone:
        if not result.held_up_by:
            return "This step has its points, since it works in our program. In yours, it fails:"
        fault = steps_in_words(result.held_up_by)
        return (
            f"This step is right, and has its points. A mistake in {fault} stops it from running."
        )
    if not result.blocked_by:
        return ""
    steps, them = steps_in_words(result.blocked_by), "those" if result.blocked_by[1:] else "that"
    words = f"This step needs {steps}. Fix {them} first."
    if max(result.blocked_by) > result.step.number:
        words = f"The error shown at {steps} stops this step's checks too. Fix {them} first."
    if result.passed_alone is False:
        words += " Some of its checks also fail when it is tried in a working program."
    return words


def advice_parts(result: Result) -> dict[str, str]:
    """Return what a tutor would say of a failure, by label."""
    failure = result.failure
    if failure is None or result.held_up_by or (result.blocked_by and result.passed_alone is None):
        return {}
    by_file = itertools.groupby(sorted(result.look_at, key=_file_order(result)), lambda m: m.file)
    methods = [f"{', '.join(method.name for method in group)} in {file}" for file, group in by_file]
    parts = {"Look at": "" if result.is_unwritten else "\n".join(methods)}
    if not result.blocked_by:
        place = failure.place
        parts = {
            "Did": failure.did,
            "Expected": failure.expected,
            "Happened": failure.happened + (f" ({place})" if place else ""),
            "Line": place.code if place else "",
            "Values": place.values if place else "",
            "Calls": _calls(failure),
            "Hint": failure.hints,
            **parts,
            "Also": "\n".join(result.also_failed),
            "Printed": failure.printed,
        }
    return {label: text for label, text in parts.items() if text}


def _file_order(result: Result) -> Callable[[Definition], int]:
    files = [method.file for method in result.look_at]
    return lambda method: files.index(method.file)


def _calls(failure: Failure) -> str:
    """Return the calls that led to an exception, from the outside in, with their values."""
    lines = []
    for place in reversed(failure.places[:_MOST_CALLS] if failure.places[1:] else []):
        inside = f", in {place.function}" if place.function else ""
        lines.append(f"{place}{inside}{' (supplied)' if place.is_supplied else ''}")
        lines.append(textwrap.indent(place.code, "    "))
        if place.values:
            lines.append(f"    # {place.values}")
    return "\n".join(lines)


def advice(result: Result, picture: Path | None = None) -> str:
    """Return the advice for a step as plain text, which is empty if it passed."""
    parts = advice_parts(result) | ({"Picture": str(picture)} if picture else {})
    lines = textwrap.wrap(pointer(result), 92)
    for label, text in parts.items():
        start = f"{label}:"
        for line in text.split("\n"):
            wrapped = textwrap.wrap(line, 82, break_long_words=False, break_on_hyphens=False)
            for piece in [line] if label in _VERBATIM else wrapped:
                lines.append(f"{start:{_LABEL_WIDTH}}{piece}")
                start = ""
    return "\n".join(lines)


def save_picture(result: Result, folder: Path) -> Path | None:
    """Save the picture of a step's own failure if the folder allows it, and return its path."""
    if result.failure and result.failure.picture and not pointer(result):
        with contextlib.suppress(OSError):
            folder.mkdir(exist_ok=True)
            path = folder / f"step-{result.step.number}.png"
            path.write_bytes(base64.b64decode(result.failure.picture))
            return path
    return None


def whole_program(outcome: Outcome) -> Result | None:
    """Return the failure of running the program, as if it were a step's, unless a step shows it."""
    failure = outcome.run_failure
    if failure is None or any(result.is_unwritten for result in outcome.results):
        return None
    shown = [
        result.failure.summary for result in outcome.results if result.needs_work and result.failure
    ]
    if failure.summary in shown:
        return None
    did = "Ran the sketch's file, as an editor's Run button does, and used the program for a while."
    step = Step(0, "", "Running the program", 0, write=(), task="", hint="", needs=())
    return Result(step, replace(failure, did=did))


def about_the_total(outcome: Outcome, deduction: float | None = None) -> list[str]:
    """Return a sentence on each way in which the total differs from what the steps show.

    A teacher's marks may have put another `deduction` in place of the outcome's.
    """
    sentences = []
    if outcome.score_without_trials is not None:
        sentences.append(
            f"Your program as a whole earns {outcome.score_without_trials:g}, because one mistake "
            "stops the checks of other steps. We also tried each step in a working program, and "
            "the higher score is the one that counts."
        )
    if outcome.deduction and deduction != 0:
        fault = "does not work when it is run" if outcome.run_failure else "fails a check"
        sentences.append(
            f"A program that {fault} can get at most {outcome.score:g} from the checks."
        )
    return sentences


def unjudged(outcome: Outcome, *, follows_through: bool) -> list[str]:
    """Return a note on the written steps that other steps have kept from being judged, if any."""
    numbers = [r.step.number for r in outcome.results if r.blocked_by and not r.is_unwritten]
    notes = (
        [f"Begun, but not judged while other steps fail: {steps_in_words(numbers)}."]
        if numbers
        else []
    )
    failed = [r for r in outcome.results if r.failure and r.step.parts and not r.is_unwritten]
    if follows_through and failed and sum(not r.passed for r in outcome.results) > 1:
        notes.append("Grading tries each failed step on its own, and may give more.")
    return notes


def first_to_fix(outcome: Outcome) -> Result | None:
    """Return a file that cannot be imported, or else the earliest failure with its own cause."""
    failed = [result for result in outcome.results if result.needs_work]
    return min(
        failed,
        key=lambda r: (bool(r.blocked_by), not (r.failure and r.failure.broken_file)),
        default=None,
    )


def checklist(
    outcome: Outcome, pictures: Mapping[int, Path], notes: list[str], by_hand: Sequence[Step] = ()
) -> str:
    """Return a line a step with advice below each failure, then the score and what to fix first."""
    lines = []
    for result in outcome.results:
        step, mark = result.step, " " if result.needs_work else "x"
        score = f"{result.score:2g} / {step.points:g}"
        lines.append(f"[{mark}] {step.number:2}. {step.title:34} {score}")
        if not result.passed:
            lines.append(textwrap.indent(advice(result, pictures.get(step.number)), " " * 8))
    for step in by_hand:
        lines.append(f"[-] {step.number:2}. {step.title:34} {about_a_manual_step(step)}")
    if (running := whole_program(outcome)) is not None:
        lines += [f"[ ]     {running.step.title}", textwrap.indent(advice(running), " " * 8)]
    return "\n".join([*lines, "", *closing_lines(outcome, notes)])


def closing_lines(outcome: Outcome, notes: list[str]) -> list[str]:
    """Return what follows the steps: the notes, the score, and what to fix first."""
    lines = [*outcome.remarks, *notes, *about_the_total(outcome)]
    lines.append(f"Score: {round(outcome.score, 2):g} / {outcome.most:g}")
    if (first := first_to_fix(outcome)) is not None:
        lines.append(f"Fix first: step {first.step.number}, {first.step.title}.")
    return lines


def about_hidden_checks(count: int) -> list[str]:
    """Return a note on the checks that a student cannot run, if there are any."""
    checks = "check" if count == 1 else "checks"
    return [f"Grading also runs {count} hidden {checks}."] if count else []


def about_a_manual_step(step: Step) -> str:
    """Return the words for a step that has no checks."""
    return f"Marked by hand, for {step.points:g} more points"


def gradescope_json(
    outcome: Outcome, notes: list[str], by_hand: Sequence[Step] = (), shown: Outcome | None = None
) -> str:
    """Return the content of results.json.

    If the outcome comes of hidden checks or the solution, `shown` is that of a run without them.
    Then a step has two entries: that one's at once, and later the points.
    """
    tests = []
    for result, before in zip(outcome.results, (shown or outcome).results, strict=True):
        tests.append(_entry(before, "visible"))
        if shown:
            del tests[-1]["score"], tests[-1]["max_score"]
            final = _entry(result, "after_published")
            tests.append(final | {"name": f"{result.step.title}, as graded"})
    for step in by_hand:
        entry = {
            "name": step.title,
            "number": str(step.number),
            "output": f"{about_a_manual_step(step)}.",
        }
        tests.append(entry | {"visibility": "visible"})
    runs = {"visible": shown, "after_published": outcome} if shown else {"visible": outcome}
    for visibility, one_run in runs.items():
        if (running := whole_program(one_run)) or one_run.deduction:
            words = "\n".join([advice(running) if running else "", *about_the_total(one_run)])
            entry = {"name": "The whole program", "status": "failed", "output": words.strip()}
            tests.append(entry | {"visibility": visibility})
    output = "\n".join([*(shown or outcome).remarks, *notes])
    report = {"score": outcome.score, "tests": tests} | ({"output": output} if output else {})
    if shown:
        report["stdout_visibility"] = "hidden"  # What `check` prints tells of them.
    return json.dumps(report, indent=2)


def _entry(result: Result, visibility: str) -> dict[str, Any]:
    return {
        "name": result.step.title,
        "number": str(result.step.number),
        "score": result.score,
        "max_score": result.step.points,
        "status": "failed" if result.needs_work else "passed",
        "output": advice(result),
        "visibility": visibility,
    }
