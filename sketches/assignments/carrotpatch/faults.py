"""Faults for the student's tester to notice: one for each thing that a scenario claims.

Each is called in a method's place, with the student's real method as its first argument.
"""

from collections.abc import Callable
from typing import Any

from .bench import put, where

Faults = dict[str, Callable[..., object]]


def faults(package: Any) -> dict[str, tuple[type, str, Faults]]:
    """Return, for each scenario, the class and the method that it tests and their faults."""
    is_close = (package.Animal, "is_close")
    watch = (package.Rabbit, "watch_out_for_wolf")

    def distances(rabbit: Any, kind: type) -> list[float]:
        others = [thing for thing in rabbit.processing.objects if thing is not rabbit]
        return [rabbit.distance(*where(thing)) for thing in others if isinstance(thing, kind)]

    def short_sighted(real: Any, rabbit: Any) -> bool:
        return bool(real(rabbit) and min(distances(rabbit, package.Wolf)) <= 174)

    def long_sighted(real: Any, rabbit: Any) -> bool:
        return any(distance <= 176 for distance in distances(rabbit, package.Wolf))

    def jumpy(real: Any, rabbit: Any) -> bool:
        return bool(real(rabbit) or distances(rabbit, package.Rabbit))

    def forgets(real: Any, wolf: Any, rabbit: Any) -> None:
        real(package.Wolf(), rabbit)
        put(wolf, *where(rabbit))

    at_the_edge = {"says False at exactly the reach": -0.01, "reaches 1 pixel too far": 1}
    on_a_slant = {"falls 1 pixel short": -1, "reaches half a pixel too far": 0.5}
    near: Faults = {"misses a wolf at the very edge": short_sighted}
    far: Faults = {"sees 176 pixels far": long_sighted}
    far["takes another rabbit for a wolf"] = jumpy
    eating: Faults = {"does not move the wolf": _stays, "leaves the rabbit in objects": _spares}
    eating["does not count the rabbit"] = forgets
    return {
        "test_is_close_at_exactly_the_range": (*is_close, _reaching(at_the_edge)),
        "test_is_close_measures_a_straight_line": (*is_close, _reaching(on_a_slant)),
        "test_watch_out_for_wolf_near": (*watch, near),
        "test_watch_out_for_wolf_far": (*watch, far),
        "test_eat_rabbit": (package.Wolf, "eat_rabbit", eating),
    }


def _reaching(extras: dict[str, float]) -> Faults:
    """Return versions of is_close that each reach further by some amount."""

    def fault(extra: float) -> Callable[..., object]:
        def is_close(real: Any, animal: Any, *args: Any, **keywords: Any) -> Any:
            *target, reach = (*args, *keywords.values())
            return real(animal, *target, reach + extra)

        return is_close

    return {words: fault(extra) for words, extra in extras.items()}


def _stays(real: Any, wolf: Any, rabbit: Any) -> None:
    start = where(wolf)
    real(wolf, rabbit)
    put(wolf, *start)


def _spares(real: Any, wolf: Any, rabbit: Any) -> None:
    real(wolf, rabbit)
    wolf.processing.objects.append(rabbit)
