"""Put a step's methods in the order in which the student should look at them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping

from sketches.homework.model.results import Result
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions
from sketches.source.definitions import Definition

_MOST_METHODS = 4
_LIKELY = 0.6  # A method with less of the top score than this is left out.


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


def methods_to_look_at(
    result: Result, source: StudentSource, scores: Mapping[Definition, float]
) -> list[Definition]:
    """Return the student's methods on the way to an exception, or else the step's likeliest."""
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

    def rank(method: Definition) -> list[float]:
        owner, _, name = method.name.rpartition(".")
        signs = [is_hinted_at(method), not source.is_the_solutions(method)]
        return [*signs, scores.get(method, 0), is_named(name), is_named(owner)]

    if result.step.class_specs:
        own = [] if failure.missing else [method for method in own if method in source.functions]
    own = list(dict.fromkeys([*own, *source.with_helpers(own)]))
    # A method that the check never ran is not the cause, unless it is misnamed or never called.
    least = _LIKELY * max((scores.get(method, 0) for method in own), default=0)
    was_run = [m for m in own if (m in scores and scores[m] >= least) or is_hinted_at(m)]
    unrun = [m for m in own if m not in source.functions or is_named(m.name.rpartition(".")[2])]
    ranked = sorted([*was_run, *unrun] if was_run else own, key=rank, reverse=True)
    methods = list(dict.fromkeys([*on_the_way[:1], *ranked]))
    return methods if result.is_unwritten else methods[:_MOST_METHODS]
