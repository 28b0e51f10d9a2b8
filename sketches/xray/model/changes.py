"""Find which of a sketch's variables differ between two moments."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from types import MethodType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy

from sketches.xray.model.census import variables_of
from sketches.xray.model.values import (
    CONTAINERS,
    ValueFormatter,
    is_vector,
    items_of,
    length_of,
)

if TYPE_CHECKING:
    import py5

LARGEST_COPIED = 1000  # In a longer list, a change of an item beyond these goes unseen.
DEEPEST_COPIED = 3  # So does a change in a list that lies deeper within others.
_MOST_ITEMS_LISTED = 4
NOT_SET = "not set"
_MISSING = object()

Variable = tuple[int, str]  # The id of a subject, and the name of a variable or "" for all of it.


class Change(NamedTuple):
    """A variable's old and new value. If `old` is empty, `new` is a remark, such as "is gone"."""

    path: str
    old: str
    new: str
    place: Variable = (0, "")


class _Copy(NamedTuple):
    """A container as it was. A copy in its own kind would call the `__hash__` of its items."""

    original: object
    text: str
    items: list[tuple[object, object]]


class Snapshot:
    """The variables of some objects, classes and modules at one moment."""

    def __init__(
        self, subjects: list[object], sketch: py5.Sketch, formatter: ValueFormatter
    ) -> None:
        self._subjects = {id(subject): subject for subject in subjects}
        self._words: dict[int, dict[str, str]] = {}
        self._variables = {
            key: {name: _copy(v, formatter) for name, v in variables_of(subject, sketch).items()}
            for key, subject in self._subjects.items()
        }

    def changes_since(self, earlier: Snapshot, formatter: ValueFormatter) -> Iterator[Change]:
        """Yield what has changed, and which objects have come and gone."""
        for key in filter(earlier._subjects.__contains__, self._subjects):
            subject, before = self._subjects[key], earlier._variables[key]
            for name, new in self._variables[key].items():
                old = before[name] if name in before else _copy(_default(subject, name), formatter)
                if old is not new:
                    changes = _compare(f"{formatter.name(subject)}.{name}", old, new, formatter)
                    yield from (change._replace(place=(key, name)) for change in changes)
        yield from self._not_in(earlier, "new", formatter)
        yield from earlier._not_in(self, "gone", formatter)

    def in_words(self, subject: object, formatter: ValueFormatter) -> dict[str, str]:
        """Return a subject's variables, without its constants."""
        if id(subject) not in self._words:
            variables = self._variables[id(subject)].items()
            self._words[id(subject)] = {
                n: _text(v, formatter) for n, v in variables if not n.isupper()
            }
        return self._words[id(subject)]

    def _not_in(self, other: Snapshot, remark: str, formatter: ValueFormatter) -> Iterator[Change]:
        """Yield a remark on each object that the other lacks, or one on many of a class."""
        by_class: dict[type, list[object]] = {}
        for key, subject in self._subjects.items():
            if key not in other._subjects and not isinstance(subject, type | ModuleType | tuple):
                by_class.setdefault(type(subject), []).append(subject)
        for kind, objects in by_class.items():
            if len(objects) > _MOST_ITEMS_LISTED:
                yield Change(f"{len(objects)} {kind.__name__} objects", "", f"are {remark}")
            else:
                for value in objects:
                    yield Change(formatter.describe(value), "", f"is {remark}", (id(value), ""))


def _default(subject: object, name: str) -> object:
    """Return the class attribute that stood in for a field until that was first set."""
    value = inspect.getattr_static(type(subject), name, _MISSING)
    return _MISSING if hasattr(type(value), "__get__") else value


def _copy(value: Any, formatter: ValueFormatter, depth: int = DEEPEST_COPIED) -> object:
    """Copy a container, so that a later change inside it shows. Other values stay themselves."""
    if type(value) in (int, float, str, bool):  # Most are, so this saves time.
        return value
    if depth == 0 or not isinstance(value, CONTAINERS):
        return value.copy if is_vector(value) else value
    if length_of(value) > LARGEST_COPIED:
        depth = 1
    items = [
        (key, _copy(item, formatter, depth - 1)) for key, item in items_of(value, LARGEST_COPIED)
    ]
    return _Copy(value, formatter.describe(value), items)


def _text(value: object, formatter: ValueFormatter) -> str:
    if value is _MISSING:
        return NOT_SET
    return value.text if type(value) is _Copy else formatter.describe(value)


def _compare(path: str, old: Any, new: Any, formatter: ValueFormatter) -> list[Change]:
    if old is new:
        return []
    before, after = _text(old, formatter), _text(new, formatter)
    if before != after:
        return [Change(path, before, after)]
    if type(old) is not _Copy or type(new) is not _Copy:
        kinds = (int, float, str, tuple, numpy.generic, MethodType)
        is_a_value = isinstance(old, kinds) or is_vector(old)
        return [] if is_a_value else [Change(path, "", f"is another {after}")]
    if isinstance(old.original, set | frozenset):
        one, other = ({_text(item, formatter) for _, item in copy.items} for copy in (old, new))
        return [] if one == other else [Change(path, "", "has other items")]
    inside = [
        change
        for step, old_item, new_item in _pairs(old, new, formatter)
        for change in _compare(path + step, old_item, new_item, formatter)
    ]
    if len(inside) > _MOST_ITEMS_LISTED:
        return [Change(path, "", f"changed in {len(inside)} places")]
    return inside


def _pairs(
    old: _Copy, new: _Copy, formatter: ValueFormatter
) -> Iterator[tuple[str, object, object]]:
    """Yield the items that stand in the same place of two containers, and are not the same."""
    names = getattr(type(old.original), "_fields", None)  # A NamedTuple has these.
    earlier = {_identity(key): item for key, item in old.items}
    for key, item in new.items:
        if (old_item := earlier.get(_identity(key), _MISSING)) is not item:
            yield f".{names[key]}" if names else f"[{formatter.describe(key)}]", old_item, item


def _identity(key: object) -> object:
    """Return a stand-in for a key, whose hash runs none of the sketch's code."""
    if isinstance(key, tuple):
        return tuple(_identity(item) for _, item in items_of(key, LARGEST_COPIED))
    return key if type(key) in (int, float, str) else ("id", id(key))
