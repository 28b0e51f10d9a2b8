"""py5's helpers for numbers. As with NumPy's, a result that does not exist is NaN."""

import math
import sys
from collections.abc import Callable
from typing import Any


def _or_nan(function: Callable[[float], float]) -> Any:
    def forgiving(value: float) -> Any:
        try:
            return function(value)
        except ValueError:
            return -math.inf if value == 0 else math.nan
        except OverflowError:
            return math.inf
        except TypeError:
            if not hasattr(value, "ndim"):
                raise
            return getattr(sys.modules["numpy"], function.__name__)(value)

    return staticmethod(forgiving)


class Maths:
    """None of these needs a sketch."""

    sin, cos, tan = _or_nan(math.sin), _or_nan(math.cos), _or_nan(math.tan)
    asin, acos, atan = _or_nan(math.asin), _or_nan(math.acos), _or_nan(math.atan)
    exp, log = _or_nan(math.exp), _or_nan(math.log)
    atan2, degrees, radians = math.atan2, math.degrees, math.radians
    floor, ceil = math.floor, math.ceil

    @staticmethod
    def constrain(amt: float, low: float, high: float) -> float:
        kept = low if amt < low else high if amt > high else amt
        return float(kept) if float in (type(amt), type(low), type(high)) else kept

    @staticmethod
    def remap(value: float, start1: float, stop1: float, start2: float, stop2: float) -> float:
        if stop1 == start1:
            return math.nan
        return start2 + (stop2 - start2) * ((value - start1) / (stop1 - start1))

    @staticmethod
    def dist(*coordinates: float) -> float:
        if len(coordinates) % 2:
            raise RuntimeError("dist() needs the same number of coordinates for both points.")
        half = len(coordinates) // 2
        return math.dist(coordinates[:half], coordinates[half:])

    @staticmethod
    def lerp(start: Any, stop: Any, amt: float) -> Any:
        return amt * (stop - start) + start

    @staticmethod
    def mag(*coordinates: float) -> float:
        return math.hypot(*coordinates)

    @staticmethod
    def norm(value: float, start: float, stop: float) -> float:
        return (value - start) / (stop - start)

    @staticmethod
    def sq(value: float) -> float:
        return value * value

    @staticmethod
    def sqrt(value: float) -> Any:
        return value**0.5
