"""Show each fault once, at the step that owns its line, with a hint only where one fits."""

import re
from collections.abc import Collection
from dataclasses import replace

from sketches.homework.feedback import near_misses
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Outcome, Result
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions
from sketches.source.definitions import Definition


def outcome(
    suite: CheckSuite,
    steps: list[Step],
    work: Files,
    failures: dict[str, Failure],
    broken: dict[str, Failure],
    passing_alone: Collection[str] = (),
    at_fault: Collection[str] = (),
) -> Outcome:
    """Return the outcome of these steps, given their failures and the files that are broken.

    Trials inside the solution may have shown that a step is `passing_alone`. Then no failure is
    its own. One that is `at_fault` fails there in the same way, whatever steps it needs.
    """
    source = StudentSource(suite, work)
    results = {step.number: Result(step, failures.get(step.id)) for step in steps}
    for result in results.values():
        if result.failure is not None:
            # The starter's file stood in, so whatever the checks found is not about the student's.
            file = next((file for file in result.step.files if file in broken), None)
            failure = _unimportable(file, broken[file]) if file else result.failure
            result.failure = _with_supplied_lines_marked(failure, source)
            result.is_unwritten = (
                bool(result.step.parts) and not file and not source.has_begun(result.step)
            )
    failed = {
        n: result
        for n, result in sorted(results.items())
        if result.failure and result.step.id not in passing_alone
    }
    for result in failed.values():
        result.blocked_by = _waits_for(result, failed, suite) or _same_error(result, failed, source)
    for result in failed.values():
        if not result.blocked_by and not any(file in broken for file in result.step.files):
            if result.step.id not in at_fault:
                result.blocked_by = _failed_needs(result, failed)
            _add_hints(result, source, suite)
        result.look_at = _methods_to_look_at(result, source)
    for result in failed.values():
        result.blocked_by = _roots(result, failed)
    remarks = [
        f"{file} cannot be imported, so the starter's was used. {failure.summary}"
        for file, failure in sorted(broken.items())
        if file not in suite.assignment.student_files
    ]
    remarks += near_misses.stale_imports(source, suite) if suite.assignment.creators else []
    own = [method for result in failed.values() for method in result.step.write]
    if reworded := ", ".join(method.name for method in own if source.is_reworded(method)):
        remarks.append(
            f"The docstring of {reworded} differs from today's starter. "
            "If the work began in an older starter, that one may have asked for less."
        )
    return Outcome([results[number] for number in sorted(results)], remarks)


def _unimportable(file: str, failure: Failure) -> Failure:
    if failure.happened.startswith(file):
        return failure
    # With a circular import, the exception comes from a line in another file.
    places = [place for place in failure.places if place.file == file] or failure.places
    happened = f"{file} cannot be imported. {failure.happened}"
    return replace(failure, happened=happened, places=places)


def _with_supplied_lines_marked(failure: Failure, source: StudentSource) -> Failure:
    """Tell the student's lines from the others. Advice to change one of the others is dropped."""
    places = [place._replace(is_supplied=source.is_supplied(place)) for place in failure.places]
    is_misplaced = any(place.is_supplied and place[:2] == failure.hint_at for place in places)
    return replace(failure, places=places, hint="" if is_misplaced else failure.hint)


def _waits_for(result: Result, failed: dict[int, Result], suite: CheckSuite) -> tuple[int, ...]:
    """Return the earlier step that is to create a class which this one found missing."""
    creator = suite.assignment.creators.get(result.failure.missing if result.failure else "")
    is_waiting = (
        creator is not None and creator.number in failed and creator.number < result.step.number
    )
    return (creator.number,) if creator and is_waiting else ()


def _same_error(
    result: Result, failed: dict[int, Result], source: StudentSource
) -> tuple[int, ...]:
    """Return the step that shows this step's exception, if that is another."""
    failure = result.failure
    assert failure is not None
    if failure.expected or failure.missing:
        return ()
    sharing = [
        number
        for number, other in failed.items()
        if other.failure is not None
        and _signature(other.failure) == _signature(failure)
        and other.failure.is_hidden == failure.is_hidden
    ]
    places = sorted(failure.places, key=lambda place: place[:2] != failure.hint_at)
    owners = [n for place in places for n in source.owners(place) if n in sharing]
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


def _add_hints(result: Result, source: StudentSource, suite: CheckSuite) -> None:
    """Put what the source shows before what the check supposes."""
    failure, step = result.failure, result.step
    assert failure is not None
    if step.class_specs and (failure.missing or result.is_unwritten):
        result.failure = replace(failure, did="")  # Its own words say what to create, and where.
        return
    if result.is_unwritten:
        happened = f"Not written yet: see TODO {step.number} in {', '.join(step.files)}"
        result.failure = Failure(
            happened, failure.check, hint=step.hint, is_hidden=failure.is_hidden
        )
        return
    on_the_way = [Definition(p.file, source.method_at(p.file, p.line)) for p in failure.places]
    own = [*map(source.locate, step.write), *source.with_helpers(list(step.write))]
    own += [Definition(file, f"{name.partition('.')[0]}.__init__") for file, name in own]
    methods = dict.fromkeys([*(method for method in on_the_way if method.name), *own])
    found = [hint for method in methods for hint in near_misses.hints(method, source, suite)]
    found += [f"{p}: {text}" for p, text in failure.warnings if step.number in source.owners(p)]
    unwritten = [
        method.name for method in step.write if source.is_unwritten(method) and not step.class_specs
    ]
    if public := [name for name in unwritten if definitions.is_public(name)]:
        found.append(f"Not written yet: {', '.join(public)}.")
    found = [hint for hint in dict.fromkeys(found) if failure.happened not in hint][:2]
    if failure.expected:
        hint = "\n".join(found) or failure.hint or step.hint
    else:
        hint = "\n".join(filter(None, [failure.hint, *found]))
    result.failure = replace(failure, hint=hint, warnings=[])


def _methods_to_look_at(result: Result, source: StudentSource) -> list[Definition]:
    """Return the student's methods on the way to an exception, or else all of the step's."""
    failure = result.failure
    assert failure is not None
    places = [failure.place, *failure.places] if failure.place and not result.blocked_by else []
    lines = [(place.file, place.line) for place in places if not place.is_supplied]
    on_the_way = [Definition(file, source.method_at(file, line)) for file, line in lines]
    on_the_way = [method for method in on_the_way if method.name]
    own = [source.locate(method) for method in result.step.write]
    own = [
        method for method in own if method in source.functions or definitions.is_public(method.name)
    ]
    if not set(own).isdisjoint(on_the_way):
        last = max(index for index, method in enumerate(on_the_way) if method in own)
        return list(dict.fromkeys(on_the_way[: last + 1]))

    def is_hinted_at(method: Definition) -> bool:
        lines = failure.marked_lines(method.file)
        return any(source.method_at(method.file, line) == method.name for line in lines)

    def is_named(name: str) -> bool:
        return name in re.findall(r"\w+", f"{failure.expected} {failure.did}")

    def rank(method: Definition) -> list[bool]:
        owner, _, name = method.name.rpartition(".")
        return [is_hinted_at(method), is_named(name), is_named(owner), name == "__init__"]

    if result.step.class_specs:
        own = [] if failure.missing else [method for method in own if method in source.functions]
    return list(dict.fromkeys([*on_the_way[:1], *sorted(own, key=rank, reverse=True)]))
