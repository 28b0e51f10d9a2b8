"""Py5Vector, on a plain list. A page has no NumPy."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sketches.web.browser.bridge import NotInAPageError

Operation = Callable[[float, float], float]


def _divide(a: float, b: float) -> float:
    return a / b if b else math.copysign(math.inf, a) if a else math.nan


def _operators(operation: Operation, *, takes_a_vector: bool = False) -> tuple[Any, Any, Any]:
    """Return the plain, the reflected and the in-place form of an operator."""

    def others(vector: Py5Vector, other: Any) -> Iterable[float]:
        if isinstance(other, int | float):
            return [other] * len(vector._data)
        if isinstance(other, Py5Vector) and not takes_a_vector:
            raise RuntimeError("This operator cannot take two Py5Vectors.")
        return _alike(vector, other)

    def plain(self: Py5Vector, other: Any) -> Py5Vector:
        return _of(list(map(operation, self._data, others(self, other))))

    def reflected(self: Py5Vector, other: Any) -> Py5Vector:
        return _of(list(map(operation, others(self, other), self._data)))

    def in_place(self: Py5Vector, other: Any) -> Py5Vector:
        self._data = list(map(operation, self._data, others(self, other)))
        return self

    return plain, reflected, in_place


def _component(index: int) -> Any:
    def put(self: Py5Vector, value: float) -> None:
        self._data[index] = float(value)

    return property(lambda self: self._data[index], put)


class Py5Vector:
    """Two, three or four numbers."""

    _data: list[float]

    def __new__(cls, *args: Any, dim: int | None = None) -> Py5Vector:
        wanted = dim or _DIMENSIONS.get(cls)
        parts = (part if isinstance(part, Iterable) else [part] for part in args)
        data = [float(number) for part in parts for number in part] or [0.0] * (wanted or 3)
        if not 2 <= len(data) <= 4 or wanted not in (None, len(data)):
            raise RuntimeError(f"{cls.__name__} cannot be made of {len(data)} numbers.")
        return _of(data)

    x, y = _component(0), _component(1)
    __add__, __radd__, __iadd__ = _operators(operator.add, takes_a_vector=True)
    __sub__, __rsub__, __isub__ = _operators(operator.sub, takes_a_vector=True)
    __mul__, __rmul__, __imul__ = _operators(operator.mul)
    __truediv__, __rtruediv__, __itruediv__ = _operators(_divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(operator.floordiv)
    __mod__, __rmod__, __imod__ = _operators(operator.mod)
    __pow__, _, __ipow__ = _operators(operator.pow)

    def __getattr__(self, name: str) -> Py5Vector:
        """Return a swizzle, such as `yx`."""
        if not (2 <= len(name) <= 4 and set(name) <= set("xyzw") and self._has(name)):
            raise AttributeError(f"A {type(self).__name__} has no {name!r}.")
        return _of([self._data["xyzw".index(letter)] for letter in name])

    def __setattr__(self, name: str, value: Any) -> None:
        """Set a swizzle too, such as `xy`."""
        if name == "_data" or len(name) == 1 or not self._has(name):
            object.__setattr__(self, name, value)
            return
        numbers = list(value) if isinstance(value, Iterable) else [value] * len(name)
        for letter, number in zip(name, numbers, strict=True):
            self["xyzw".index(letter)] = number

    def _has(self, letters: str) -> bool:
        return set(letters) <= set("xyzw"[: len(self._data)])

    def __getitem__(self, key: Any) -> Any:
        return self._data[key]

    def __setitem__(self, index: int, value: float) -> None:
        self._data[index] = float(value)

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[float]:
        return iter(self._data)

    def __repr__(self) -> str:
        numbers = (f"{number:.8f}".rstrip("0") for number in self._data)
        return f"{type(self).__name__}({', '.join(numbers)})"

    def __pos__(self) -> Py5Vector:
        return self

    def __neg__(self) -> Py5Vector:
        return _of([-number for number in self._data])

    def __abs__(self) -> Py5Vector:
        return _of([abs(number) for number in self._data])

    def __round__(self) -> Py5Vector:
        return _of([round(number, 0) for number in self._data])

    def __bool__(self) -> bool:
        return any(self._data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Py5Vector) and self._data == other._data

    def tolist(self) -> list[float]:
        return list(self._data)

    @property
    def copy(self) -> Py5Vector:
        return _of(list(self._data))

    @property
    def dim(self) -> int:
        return len(self._data)

    @property
    def norm(self) -> Py5Vector | None:
        return self.copy.normalize()

    def lerp(self, other: Py5Vector, amt: float) -> Py5Vector:
        ends = _numbers_of(other, like=self)
        return _of([a + (b - a) * amt for a, b in zip(self, ends, strict=True)])

    def dist(self, other: Py5Vector) -> float:
        return math.dist(self._data, _numbers_of(other, like=self))

    def dot(self, other: Py5Vector) -> float:
        return float(sum(map(operator.mul, self._data, _numbers_of(other, like=self))))

    def angle_between(self, other: Py5Vector) -> float:
        cosine = _divide(self.dot(other), self.mag * other.mag)
        return math.acos(cosine) if abs(cosine) <= 1 else math.nan

    def cross(self, other: Py5Vector) -> float | Py5Vector:
        (a, b, c), (d, e, f) = [*self, 0.0][:3], [*other, 0.0][:3]
        product = [b * f - c * e, c * d - a * f, a * e - b * d]
        return product[2] if len(self) == len(other) == 2 else _of(product)

    def normalize(self) -> Py5Vector | None:
        """As in py5, a vector of zeros stays as it is, and gives None."""
        mag = math.hypot(*self._data)
        if not mag > 0:
            return None
        self._data = [number / mag for number in self._data]
        return self

    def set_mag(self, mag: float) -> Py5Vector:
        self.normalize()
        self._data = [number * mag for number in self._data]
        return self

    def set_mag_sq(self, mag_sq: float) -> Py5Vector:
        return self.set_mag(math.sqrt(mag_sq))

    def set_limit(self, max_mag: float) -> Py5Vector:
        if max_mag < 0:
            raise RuntimeError("A vector's limit cannot be negative.")
        return self.set_mag(max_mag) if math.hypot(*self._data) > max_mag else self

    def set_heading(self, angle: float) -> Py5Vector:
        mag = math.hypot(*self._flat())
        self._data = [mag * math.cos(angle), mag * math.sin(angle)]
        return self

    def rotate(self, angle: float) -> Py5Vector:
        (x, y), cos, sin = self._flat(), math.cos(angle), math.sin(angle)
        self._data = [cos * x - sin * y, sin * x + cos * y]
        return self

    def _flat(self) -> list[float]:
        if len(self._data) != 2:
            raise RuntimeError(NotInAPageError("The heading of a vector of more than 2 numbers"))
        return self._data

    mag: Any = property(lambda self: math.hypot(*self._data), set_mag)  # type: ignore[arg-type]
    mag_sq: Any = property(lambda self: self.dot(self), set_mag_sq)  # type: ignore[arg-type]
    heading: Any = property(lambda self: math.atan2(*self._flat()[::-1]), set_heading)  # type: ignore[arg-type]

    @classmethod
    def from_heading(cls, angle: float) -> Py5Vector:
        return _of([math.cos(angle), math.sin(angle)])

    @classmethod
    def random(cls, dim: int | None = None) -> Py5Vector:
        return _of([random.gauss() for _ in range(dim or _DIMENSIONS[cls])]).set_mag(1)


class Py5Vector2D(Py5Vector):
    """Two numbers."""


class Py5Vector3D(Py5Vector):
    """Three numbers."""

    z = _component(2)


class Py5Vector4D(Py5Vector):
    """Four numbers."""

    z, w = _component(2), _component(3)


_DIMENSIONS: dict[type[Py5Vector], int] = {Py5Vector2D: 2, Py5Vector3D: 3, Py5Vector4D: 4}
_CLASSES = {dimension: kind for kind, dimension in _DIMENSIONS.items()}


def _of(data: list[float]) -> Py5Vector:
    vector = object.__new__(_CLASSES[len(data)])
    vector.__dict__["_data"] = data
    return vector


def _numbers_of(other: object, like: Py5Vector) -> list[float]:
    if not isinstance(other, Py5Vector):
        raise RuntimeError(f"This takes a Py5Vector, and not a {type(other).__name__}.")
    return _alike(like, other)


def _alike(vector: Py5Vector, other: Any) -> list[float]:
    numbers = other._data if isinstance(other, Py5Vector) else list(other)
    if len(numbers) != len(vector._data):
        raise RuntimeError(f"One vector has {len(vector)} numbers, and the other {len(numbers)}.")
    return numbers
