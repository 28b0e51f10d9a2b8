"""Choose the methods that a student is told to look at."""

import math
from collections import Counter
from collections.abc import Collection, Mapping

from sketches.homework.model.assignment import Step
from sketches.homework.model.results import Failure, Result
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions
from sketches.source.definitions import Definition

_MOST_GUESSES = 4


def suspicion(
    check: str, ran: Mapping[str, set[str]], failed: Collection[str]
) -> dict[Definition, float]:
    """Score each function that a failed check ran: the more it is run by failing checks alone, the
    higher. This is Ochiai's measure, from spectrum-based fault localisation.
    """
    by_all = Counter(function for functions in ran.values() for function in functions)
    by_failed = Counter(function for name in failed for function in ran.get(name, ()))
    return {
        Definition(*function.split(":")): by_failed[function] / math.sqrt(by_all[function])
        for function in ran.get(check, ())
    }


def suspects(
    step: Step, failure: Failure | None, source: StudentSource, scores: Mapping[Definition, float]
) -> list[Definition]:
    """Return the solution's methods for a step that the student has otherwise, the likeliest first.

    A helper comes before the methods that call it.
    """
    marked = _on_the_way(failure, source) if failure else []
    marked += [
        Definition(slip.file, source.method_at(slip.file, slip.line)) for slip in source.slips
    ]
    helpers = [
        method for method in source.with_helpers(list(step.write)) if source.is_in_solution(method)
    ]

    def rank(method: Definition) -> tuple[bool, bool, float]:
        theirs = source.locate(method)
        is_lacking = theirs not in source.functions and definitions.is_public(method.name)
        return is_lacking, theirs in marked, scores.get(theirs, 0)

    methods = dict.fromkeys(
        [*(helper for helper in helpers if helper not in step.write), *step.write]
    )
    return sorted(
        (m for m in methods if not source.is_the_solutions(m, with_helpers=True)),
        key=rank,
        reverse=True,
    )


def methods_to_look_at(
    result: Result, source: StudentSource, scores: Mapping[Definition, float]
) -> list[Definition]:
    """Return the method that is known to be at fault, or those on the way to an exception.

    With neither, a grader lists the step's methods. A student's own `check`, which has no solution
    to try, lists those that the failed check ran.
    """
    assert result.failure is not None
    if result.culprit is not None:
        culprit = source.locate(result.culprit)
        return [culprit, *source.with_helpers([culprit])[1:]]
    own = [source.locate(method) for method in result.step.write]
    own = [m for m in own if m in source.functions or definitions.is_public(m.name)]
    on_the_way = [] if result.blocked_by else _on_the_way(result.failure, source)
    if not set(own).isdisjoint(on_the_way):
        last = max(index for index, method in enumerate(on_the_way) if method in own)
        return list(dict.fromkeys(on_the_way[: last + 1]))
    if result.failure.missing:
        return []
    if source.has_the_solution or result.is_unwritten:
        differing = [m for m in own if not source.is_the_solutions(m, with_helpers=True)]
        return list(dict.fromkeys([*on_the_way[:1], *(differing or own)]))
    slips = [
        Definition(at.file, source.method_at(at.file, at.line)) for at, _ in result.failure.slips
    ]
    own = list(dict.fromkeys([*own, *source.with_helpers(own)]))
    likely = [method for method in own if method in scores or method not in source.functions]
    likely.sort(key=lambda method: -scores.get(method, math.inf))
    methods = [*on_the_way[:1], *(method for method in slips if method.name), *(likely or own)]
    return list(dict.fromkeys(methods))[:_MOST_GUESSES]


def _on_the_way(failure: Failure, source: StudentSource) -> list[Definition]:
    places = [failure.place, *failure.places] if failure.place else []
    lines = [(place.file, place.line) for place in places if not place.is_supplied]
    methods = (Definition(file, source.method_at(file, line)) for file, line in lines)
    return [method for method in methods if method.name]
