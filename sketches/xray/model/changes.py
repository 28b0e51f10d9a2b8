"""Find which of a sketch's variables differ between two moments."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Iterator
from types import MethodType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy

from sketches.xray.model.census import variables_of
from sketches.xray.model.values import Describer, is_vector, plain

if TYPE_CHECKING:
    import py5

_LARGEST_COPIED = 1000  # In a longer list, a change of an item beyond these goes unseen.
_MOST_ITEMS_LISTED = 4
_NOT_SET = object()


class Change(NamedTuple):
    """A variable's old and new value. If `old` is empty, `new` is a remark, such as "is gone"."""

    path: str
    old: str
    new: str


class Snapshot:
    """The variables of some objects, classes and modules at one moment."""

    def __init__(self, subjects: list[object], sketch: py5.Sketch) -> None:
        self._subjects = {id(subject): subject for subject in subjects}
        self._variables = {
            key: {name: _copy(value) for name, value in variables_of(subject, sketch).items()}
            for key, subject in self._subjects.items()
        }

    def changes_since(self, earlier: Snapshot, words: Describer) -> Iterator[Change]:
        """Yield what has changed, and which objects have come and gone."""
        for key in filter(earlier._subjects.__contains__, self._subjects):
            subject, before = self._subjects[key], earlier._variables[key]
            for name, new in self._variables[key].items():
                old = before[name] if name in before else _default(subject, name)
                if old is _NOT_SET:
                    yield Change(f"{words.name(subject)}.{name}", "not set", words.describe(new))
                elif old is not new:
                    yield from _compare(f"{words.name(subject)}.{name}", old, new, words)
        yield from self._not_in(earlier, "new", words)
        yield from earlier._not_in(self, "gone", words)

    def _not_in(self, other: Snapshot, remark: str, words: Describer) -> Iterator[Change]:
        """Yield a remark on each object that the other lacks, or one on many of a class."""
        by_class: dict[type, list[object]] = {}
        for key, subject in self._subjects.items():
            if key not in other._subjects and not isinstance(subject, type | ModuleType | tuple):
                by_class.setdefault(type(subject), []).append(subject)
        for kind, objects in by_class.items():
            if len(objects) > _MOST_ITEMS_LISTED:
                yield Change(f"{len(objects)} {kind.__name__} objects", "", f"are {remark}")
            else:
                yield from (Change(words.describe(value), "", f"is {remark}") for value in objects)


def _default(subject: object, name: str) -> object:
    """Return the class attribute that stood in for a field until that was first set."""
    value = inspect.getattr_static(type(subject), name, _NOT_SET)
    return _NOT_SET if hasattr(type(value), "__get__") else value


def _copy(value: Any, depth: int = 2) -> object:
    """Copy a container, so that a later change inside it shows. Other values stay themselves."""
    if type(value) in (int, float, str, bool):  # Most are, so this saves time.
        return value
    value = plain(value)
    kind: Any = type(value)
    if kind not in (list, deque, dict, set):
        return value.copy if is_vector(value) else value
    if depth == 0 or len(value) > _LARGEST_COPIED:
        return value.copy()
    if kind is dict:
        return {key: _copy(item, depth - 1) for key, item in list(value.items())}
    return kind(_copy(item, depth - 1) for item in list(value))


def _compare(path: str, old: Any, new: Any, words: Describer) -> list[Change]:
    if old is new:
        return []
    before, after = words.describe(old), words.describe(new)
    if before != after:
        return [Change(path, before, after)]
    if isinstance(old, set | frozenset):
        is_same = set(map(words.describe, old)) == set(map(words.describe, new))
        return [] if is_same else [Change(path, "", "has other items")]
    if isinstance(old, list | tuple | deque | dict):
        inside = [
            change
            for step, old_item, new_item in _pairs(old, new, words)
            for change in _compare(path + step, old_item, new_item, words)
        ]
        if len(inside) > _MOST_ITEMS_LISTED:
            return [Change(path, "", f"changed in {len(inside)} places")]
        return inside
    is_a_value = isinstance(old, int | float | str | numpy.generic | MethodType) or is_vector(old)
    return [] if is_a_value else [Change(path, "", f"is another {after}")]


def _pairs(old: Any, new: Any, words: Describer) -> Iterator[tuple[str, object, object]]:
    """Yield the items that stand in the same place of two containers, and are not the same."""
    if isinstance(old, dict):
        places = [(key, old.get(key), item) for key, item in new.items()]
    else:
        places = list(zip(range(_LARGEST_COPIED), old, new, strict=False))
    names = getattr(type(old), "_fields", None)  # A NamedTuple has these.
    for key, old_item, new_item in places:
        if old_item is not new_item:
            yield f".{names[key]}" if names else f"[{words.describe(key)}]", old_item, new_item
