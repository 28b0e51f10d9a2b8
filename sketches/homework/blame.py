"""Show each fault once, at the step that owns its line, with a hint only where one fits."""

import re
from dataclasses import replace

from sketches.homework import definitions, near_misses
from sketches.homework.assignment import Definition, Step
from sketches.homework.files import Files
from sketches.homework.kit import Kit
from sketches.homework.results import Failure, Outcome, Place, Result


def outcome(
    kit: Kit,
    steps: list[Step],
    work: Files,
    failures: dict[str, Failure],
    broken: dict[str, Failure],
) -> Outcome:
    """Return the outcome of these steps, given their failures and the files that are broken."""
    source = _Source(kit, work)
    results = {step.number: Result(step, failures.get(step.id)) for step in steps}
    failed = {number: result for number, result in sorted(results.items()) if result.failure}
    for result in failed.values():
        # The starter's file stood in, so whatever the checks found is not about the student's.
        if file := next((file for file in result.step.files if file in broken), None):
            result.failure = _unimportable(file, broken[file])
    for result in failed.values():
        result.blocked_by = _same_error(result, failed, source)
    for result in failed.values():
        if not result.blocked_by and not any(file in broken for file in result.step.files):
            result.blocked_by = _failed_needs(result, failed)
            source.add_hints(result)
    for result in failed.values():
        result.blocked_by = _roots(result, failed)
    remarks = [
        f"{file} cannot be imported, so the starter's was used. {failure.summary}"
        for file, failure in sorted(broken.items())
        if file not in kit.assignment.student_files
    ]
    return Outcome([results[number] for number in sorted(results)], remarks)


def _unimportable(file: str, failure: Failure) -> Failure:
    if failure.happened.startswith(file):
        return failure
    # With a circular import, the exception comes from a line in another file.
    places = [place for place in failure.places if place.file == file] or failure.places
    code = failure.code if places[:1] == failure.places[:1] else ""
    happened = f"{file} cannot be imported. {failure.happened}"
    return replace(failure, happened=happened, places=places, code=code)


def _same_error(result: Result, failed: dict[int, Result], source: "_Source") -> tuple[int, ...]:
    """Return the step that shows this step's exception, if that is another."""
    failure = result.failure
    assert failure is not None
    if failure.expected:
        return ()
    sharing = [
        number
        for number, other in failed.items()
        if other.failure is not None
        and _signature(other.failure) == _signature(failure)
        and other.failure.is_hidden == failure.is_hidden
    ]
    owners = [n for place in failure.places for n in source.owners(place) if n in sharing]
    first = [*owners, *sharing][0]
    return () if first == result.step.number else (first,)


def _signature(failure: Failure) -> tuple[object, ...]:
    """A loop is found at any one of its lines, so the function stands for the line."""
    place = failure.places[0] if failure.places else None
    return failure.happened, failure.expected, place and (place.file, place.function or place.line)


def _failed_needs(result: Result, failed: dict[int, Result]) -> tuple[int, ...]:
    """Return the steps that this one needs, and that fail for a reason other than this step."""
    is_hidden = result.failure is not None and result.failure.is_hidden
    return tuple(
        number
        for number in result.step.needs
        if number in failed
        and result.step.number not in _roots(failed[number], failed)
        and (is_hidden or not getattr(failed[number].failure, "is_hidden", False))
    )


def _roots(result: Result, failed: dict[int, Result]) -> tuple[int, ...]:
    """Follow a step's pointers to the steps that show a failure of their own."""
    roots = (_roots(failed[number], failed) or (number,) for number in result.blocked_by)
    return tuple(sorted({number for found in roots for number in found}))


class _Source:
    """The student's source, and which step each of its methods belongs to."""

    def __init__(self, kit: Kit, work: Files) -> None:
        self._kit = kit
        self._work = work

    def text(self, file: str) -> str:
        return self._work.get(f"{self._kit.assignment.package}/{file}", b"").decode(
            errors="replace"
        )

    def owners(self, place: Place) -> list[int]:
        """Return the steps that have the student write the method at a place."""
        name = place.function.partition(".<locals>")[0]
        if name in ("", "<module>"):
            name = self._method_at(place)
        method = Definition(place.file, name)
        return [step.number for step in self._kit.assignment.steps if method in step.write]

    def add_hints(self, result: Result) -> None:
        """Put what the source shows before what the check supposes."""
        failure, step, blank = result.failure, result.step, self._kit.blank
        assert failure is not None
        unwritten = [
            method.name
            for method in step.write
            if near_misses.is_unwritten(method, self.text(method.file), blank[method.file])
        ]
        if unwritten and len(unwritten) == len(step.write):
            happened = f"Not written yet: see TODO {step.number} in {', '.join(step.files)}"
            result.failure = Failure(happened, hint=step.hint, is_hidden=failure.is_hidden)
            return
        found = [
            hint
            for method in step.write
            for hint in near_misses.hints(method, self.text(method.file), blank[method.file])
        ]
        found += [f"{p}: {text}" for p, text in failure.suspects if step.number in self.owners(p)]
        if public := [name for name in unwritten if not re.search(r"\b_[^_]", name)]:
            found.append(f"Not written yet: {', '.join(public)}.")
        if failure.expected:
            hint = " ".join(found[:2]) or failure.hint or step.hint
        else:
            hint = failure.hint or " ".join(found[:2])
        result.failure = replace(failure, hint=hint, suspects=[])

    def _method_at(self, place: Place) -> str:
        """Go by the lines above, since a file with a syntax error has no tree."""
        above = "\n".join(self.text(place.file).split("\n")[: place.line])
        for name, function in definitions.functions(definitions.parse(self.text(place.file))):
            if function.lineno <= place.line <= (function.end_lineno or 0):
                return name
        classes = re.findall(r"^class (\w+)", above, re.MULTILINE)
        methods = re.findall(r"^([ \t]*)def (\w+)", above, re.MULTILINE)
        if not methods:
            return ""
        indent, name = methods[-1]
        return f"{classes[-1]}.{name}" if indent and classes else str(name)
