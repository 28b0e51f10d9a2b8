"""Describe a sketch's values without running any of its code, which could change its state."""

import contextlib
import enum
import itertools
import threading
import weakref
from collections import Counter, deque
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy

CONTAINERS = (list, tuple, set, frozenset, deque, dict)
THE_SKETCH = "the sketch"
_LONGEST = 48
_LONGEST_LABEL = 6


def fields_of(value: object) -> dict[str, object]:
    """Return a copy of an object's own fields, whether they are in a dict or in slots."""
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        fields = {}
        for owner in type(value).__mro__:
            for name, slot in vars(owner).items():
                if type(slot).__name__ in ("member_descriptor", "_tuplegetter"):
                    with contextlib.suppress(AttributeError):
                        fields[name] = slot.__get__(value)
        return fields


def container_kind(value: object) -> type | None:
    """Return which of Python's containers a value is. A NamedTuple counts as none."""
    kind = next((kind for kind in CONTAINERS if issubclass(type(value), kind)), None)
    return None if kind is tuple and type(value) is not tuple else kind


def items_of(container: Any, most: int) -> list[tuple[object, object]]:
    """Return a container's first keys and items. Nothing is hashed, and no subclass is asked."""
    kind: Any = container_kind(container) or tuple
    pairs = dict.items(container) if kind is dict else enumerate(kind.__iter__(container))
    return list(itertools.islice(pairs, most))


def length_of(container: object) -> int:
    """Return the number of items in a container, whatever a subclass would say."""
    kind: Any = container_kind(container) or tuple
    return int(kind.__len__(container))


def is_vector(value: object) -> bool:
    """Return whether a value is one of py5's vectors."""
    return type(value).__module__ == "py5.vector"


class ValueFormatter:
    """Puts values into words. An object has its `label` or a number, so it is never its class."""

    def __init__(self, sketch: object) -> None:
        self._sketch = sketch
        self.image_files: dict[int, str] = {}
        self._met: weakref.WeakValueDictionary[int, object] = weakref.WeakValueDictionary()
        self._numbers: dict[int, int] = {}
        self._counts: Counter[type] = Counter()
        self._lock = threading.Lock()  # An OpenGL sketch has a thread of its own.

    def meet(self, objects: list[object]) -> None:
        """Number those objects that are new. Each keeps its number for as long as it lives."""
        with self._lock:
            if len(self._numbers) > 2 * len(self._met) + 100:
                self._numbers = {key: self._numbers[key] for key in list(self._met)}
            for value in objects:
                if id(value) not in self._met:
                    with contextlib.suppress(TypeError):  # It allows no weak reference.
                        self._met[id(value)] = value
                        self._counts[type(value)] += 1
                        self._numbers[id(value)] = self._counts[type(value)]

    def name(self, value: object) -> str:
        """Return what to write before a field's name: "R1", "Rabbit#2", "sketch" or "Carrots"."""
        if isinstance(value, type):
            return value.__name__
        if isinstance(value, ModuleType):
            return Path(vars(value).get("__file__") or value.__name__).stem
        if value is self._sketch:
            return "sketch"
        label = fields_of(value).get("label")
        if isinstance(label, str) and 0 < len(label) <= _LONGEST_LABEL:
            return label
        kind = type(value).__name__
        return self.numbered_name(value) or f"{'an' if kind[0] in 'AEIOU' else 'a'} {kind}"

    def numbered_name(self, value: object) -> str:
        """Return a name such as "Rabbit#2", or "" for an object that has no number."""
        number = self._numbers.get(id(value)) if id(value) in self._met else None
        return f"{type(value).__name__}#{number}" if number else ""

    def describe(self, value: Any, depth: int = 2) -> str:
        """Return a short text, such as `False`, `(0, 145, 270)`, `list of 9` or `Rabbit R1`."""
        kind = type(value).__name__
        match value:
            case None | bool():
                return repr(value)
            case enum.Enum():
                return f"{kind}.{fields_of(value).get('_name_')}"
            case int():
                return int.__repr__(value) if value.bit_length() < 150 else "a huge int"
            case float():
                return repr(round(float(value), 2))
            case str():
                return repr(value[:_LONGEST]) + ("..." if len(value) > _LONGEST else "")
            case numpy.generic():
                return self.describe(value.item())
            case FunctionType() | MethodType():
                return f"{kind} {value.__name__}"
            case type():
                return f"class {value.__name__}"
            case ModuleType():
                return f"module {self.name(value)}"
        if kind == "java.lang.String":
            return self.describe(str(value))
        if is_vector(value):
            return f"{kind}({', '.join(map(self.describe, value))})"
        if container := container_kind(value):
            return self._describe_items(value, container.__name__, depth)
        if file := self.image_files.get(id(value)):
            return file
        if value is self._sketch:
            return THE_SKETCH
        name = self.name(value)
        return name if name.startswith(kind) or name.endswith(f" {kind}") else f"{kind} {name}"

    def note_image(self, image: object, file: object) -> None:
        """Let an image go by the name of its file."""
        self.image_files[id(image)] = Path(str(file)).name
        weakref.finalize(image, self.image_files.pop, id(image), None)

    def _describe_items(self, items: object, kind: str, depth: int) -> str:
        if kind != "dict" and length_of(items) <= 4 and depth > 0:
            inside = ", ".join(self.describe(item, depth - 1) for _, item in items_of(items, 4))
            brackets = {"list": "[{}]", "tuple": "({})", "set": "{{{}}}"}
            text = brackets.get(kind, kind + "({})").format(inside)
            if len(text) <= _LONGEST:
                return text
        return f"{kind} of {length_of(items)}"
