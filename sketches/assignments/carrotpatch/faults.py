"""Faults for the student's tester to notice. Each one spoils a method of the student's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .bench import asks_for, put, where


class Fault(NamedTuple):
    """A wrong version of a method, and the scenario that must notice it."""

    scenario: str
    owner: type
    method: str
    description: str
    wrong_version: Callable[..., object]


def faults(package: Any) -> list[Fault]:
    """Return a fault for each thing that a scenario's docstring claims."""
    return [*_in_is_close(package), *_in_watching(package), *_in_eating(package)]


def _in_is_close(package: Any) -> list[Fault]:
    is_close = package.Animal.is_close

    def fault(scenario: str, description: str, extra: float) -> Fault:
        def wrong_version(animal: Any, *args: Any, **keywords: Any) -> Any:
            *target, reach = (*args, *keywords.values())
            return is_close(animal, *target, reach + extra)

        return Fault(scenario, package.Animal, "is_close", description, wrong_version)

    return [
        fault("test_is_close_at_exactly_the_range", "says False at exactly the reach", -0.01),
        fault("test_is_close_at_exactly_the_range", "reaches 1 pixel too far", 1),
        fault("test_is_close_measures_a_straight_line", "falls 1 pixel short", -1),
        fault("test_is_close_measures_a_straight_line", "reaches half a pixel too far", 0.5),
    ]


def _in_watching(package: Any) -> list[Fault]:
    watch = package.Rabbit.watch_out_for_wolf
    far_scenario = package.CarrotPatchTester.test_watch_out_for_wolf_far
    too_far = 176 if asks_for(far_scenario, "1 pixel") else 1000

    def distances(rabbit: Any, kind: type) -> list[float]:
        others = [thing for thing in rabbit.processing.objects if thing is not rabbit]
        return [rabbit.distance(*where(thing)) for thing in others if isinstance(thing, kind)]

    def short_sighted(rabbit: Any) -> bool:
        return bool(watch(rabbit) and min(distances(rabbit, package.Wolf)) <= 174)

    def long_sighted(rabbit: Any) -> bool:
        return any(distance <= too_far for distance in distances(rabbit, package.Wolf))

    def jumpy(rabbit: Any) -> bool:
        return bool(watch(rabbit) or distances(rabbit, package.Rabbit))

    def fault(scenario: str, description: str, wrong_version: Callable[..., object]) -> Fault:
        return Fault(scenario, package.Rabbit, "watch_out_for_wolf", description, wrong_version)

    return [
        fault("test_watch_out_for_wolf_near", "misses a wolf at the very edge", short_sighted),
        fault("test_watch_out_for_wolf_far", f"sees {too_far} pixels far", long_sighted),
        fault("test_watch_out_for_wolf_far", "takes another rabbit for a wolf", jumpy),
    ]


def _in_eating(package: Any) -> list[Fault]:
    eat = package.Wolf.eat_rabbit

    def stays(wolf: Any, rabbit: Any) -> None:
        start = where(wolf)
        eat(wolf, rabbit)
        put(wolf, *start)

    def spares(wolf: Any, rabbit: Any) -> None:
        eat(wolf, rabbit)
        wolf.processing.objects.append(rabbit)

    def forgets(wolf: Any, rabbit: Any) -> None:
        eat(package.Wolf(), rabbit)
        put(wolf, *where(rabbit))

    return [
        Fault("test_eat_rabbit", package.Wolf, "eat_rabbit", description, wrong_version)
        for description, wrong_version in (
            ("does not move the wolf", stays),
            ("leaves the rabbit in objects", spares),
            ("does not count the rabbit", forgets),
        )
    ]
