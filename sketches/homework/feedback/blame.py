"""Show each fault once, at the step that owns its line, with a hint only where one fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sketches.homework.feedback import near_misses, ranking
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Outcome, Place, Result, Share
from sketches.homework.model.student_source import StudentSource
from sketches.source.definitions import Definition

_MOST_OTHERS = 4  # Of a step's failures, besides the one that is explained.


class Verdict(NamedTuple):
    """What the runs have shown of one step."""

    failures: list[Failure]  # The one to explain comes first.
    points: float
    passed_alone: bool | None = None  # Inside the solution. This is None if it was not tried there.
    fails_alike_alone: bool = False  # Then its first failure is its own, whatever steps it needs.
    culprit: Definition | None = None
    shares: Sequence[Share] = ()


def outcome(
    suite: CheckSuite,
    steps: list[Step],
    work: Files,
    verdicts: dict[str, Verdict],
    broken: dict[str, Failure],
    ran: Mapping[str, set[str]],
) -> Outcome:
    """Return the outcome of these steps. `ran` has the student's functions that each check ran."""
    source = StudentSource(suite, work)
    results = {step.number: _result(step, verdicts[step.id], source, broken) for step in steps}
    failed = {number: result for number, result in sorted(results.items()) if result.needs_work}
    for result in failed.values():
        result.blocked_by = _waits_for(result, failed, suite) or _same_error(result, failed, source)
    for result in failed.values():
        verdict = verdicts[result.step.id]
        if not result.blocked_by and not any(file in broken for file in result.step.files):
            if not verdict.fails_alike_alone:
                result.blocked_by = _failed_needs(result, failed)
            _add_hints(result, source, suite)
        suspicion = ranking.suspicion(verdict.failures[0].check, ran, _all_failed(verdicts))
        result.look_at = ranking.methods_to_look_at(result, source, suspicion)
    for result in failed.values():
        result.blocked_by = _roots(result, failed)
    for result in results.values():
        if result.passed_alone:
            result.held_up_by = _at_fault(result, failed, source)
            if not result.held_up_by:  # Then this is the only place to explain the failure.
                _add_hints(result, source, suite)
                result.look_at = ranking.methods_to_look_at(result, source, {})
    remarks = [
        f"{file} cannot be imported, so the starter's was used. {failure.summary}"
        for file, failure in sorted(broken.items())
        if file not in suite.assignment.student_files
    ]
    remarks += near_misses.stale_imports(source, suite) if suite.assignment.creators else []
    _show_each_slip_once(list(results.values()), source)
    return Outcome([results[number] for number in sorted(results)], remarks)


def _result(
    step: Step, verdict: Verdict, source: StudentSource, broken: dict[str, Failure]
) -> Result:
    if not verdict.failures:
        return Result(step)
    # If the starter's file stood in, whatever the checks found is not about the student's.
    file = next((file for file in step.files if file in broken), None)
    first, *others = [_unimportable(file, broken[file])] if file else verdict.failures
    result = Result(step, with_supplied_lines_marked(first, source))
    result.is_unwritten = bool(step.parts) and not file and not source.has_begun(step)
    result.points = 0 if result.is_unwritten else verdict.points
    result.passed_alone, result.shares = verdict.passed_alone, list(verdict.shares)
    result.culprit = None if file else verdict.culprit
    if not result.is_unwritten:
        lines = dict.fromkeys(failure.in_a_line for failure in others)
        result.also_failed = [line for line in lines if line != first.in_a_line][:_MOST_OTHERS]
    return result


def _all_failed(verdicts: dict[str, Verdict]) -> set[str]:
    return {failure.check for verdict in verdicts.values() for failure in verdict.failures}


def _at_fault(result: Result, failed: dict[int, Result], source: StudentSource) -> tuple[int, ...]:
    """Return the likeliest steps to have stopped one that passes on its own."""
    assert result.failure is not None
    own = [number for number, other in failed.items() if not other.blocked_by]
    on_the_way = [n for place in result.failure.places for n in source.owners(place) if n in own]
    needed = [number for number in result.step.needs if number in own]
    return tuple(on_the_way[:1] or needed or own)


def _unimportable(file: str, failure: Failure) -> Failure:
    if failure.broken_file:  # It is missing, and its words say so.
        return failure
    # With a circular import, the exception comes from a line in another file.
    places = [place for place in failure.places if place.file == file] or failure.places
    happened = f"{file} cannot be imported. {failure.happened}"
    return replace(failure, happened=happened, places=places, broken_file=file)


def with_supplied_lines_marked(failure: Failure, source: StudentSource) -> Failure:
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
    if result.culprit is not None:  # Then a slip in any other method is not what fails this check.
        own = [source.locate(result.culprit), *source.with_helpers([result.culprit])]
    methods = dict.fromkeys([*(method for method in on_the_way if method.name), *own])
    slips = [slip for method in methods for slip in near_misses.slips_in(method, source, suite)]
    slips += [(at, text) for at, text in failure.warnings if step.number in source.owners(at)]
    slips = list(
        {at[:2]: (at, text) for at, text in slips[::-1] if at[:2] != failure.hint_at}.values()
    )[::-1][:2]
    lacks = (
        []
        if slips or failure.broken_file
        else near_misses.what_is_lacking(step, own, source, suite)
    )
    hint = failure.hint
    if failure.expected:  # What the source shows goes in the place of what the check supposes.
        hint = "" if slips or lacks else hint or step.hint
    result.failure = replace(
        failure, hint="\n".join(filter(None, [hint, *lacks])), slips=slips, warnings=[]
    )


def _show_each_slip_once(results: list[Result], source: StudentSource) -> None:
    """Show a slip at a step that owns its line if one fails, and otherwise at the first."""
    homes: dict[Place, Result] = {}
    shown = [
        (r, at) for r in results if r.failure and not r.blocked_by for at, _ in r.failure.slips
    ]
    for result, at in sorted(
        shown, key=lambda pair: pair[0].step.number not in source.owners(pair[1])
    ):
        homes.setdefault(at, result)
    explained = {
        result.failure.hint_at for result in results if result.failure and not result.blocked_by
    }
    for result in results:
        if result.failure is not None:
            kept = [
                (at, text)
                for at, text in result.failure.slips
                if homes.get(at) is result and at[:2] not in explained
            ]
            result.failure = replace(result.failure, slips=kept)
