"""A sketch's objects as boxes and arrows, as a teacher would draw them on a whiteboard."""

from __future__ import annotations

import contextlib
import enum
import weakref
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any, NamedTuple

from sketches.xray.model.census import Census, variables_of
from sketches.xray.model.changes import Variable
from sketches.xray.model.inspector import is_the_sketch
from sketches.xray.model.values import (
    ValueFormatter,
    container_kind,
    fields_of,
    items_of,
    length_of,
)

MOST_OF_A_CLASS = 3
MOST_OBJECTS = 16
_MANY_CLASSES = 8  # With more, a class that has a crowd shows only one of it.
_MOST_CONTAINERS = 10
_MOST_NESTED = 2  # Of the containers in one container, to give a box.
_MOST_ITEMS = 1000  # Of one container, to look through.
_MOST_VALUES = 6  # Of one container, to write out.


class Kind(enum.Enum):
    """What a box stands for."""

    SKETCH = enum.auto()
    MODULE = enum.auto()
    CONTAINER = enum.auto()
    CLASS = enum.auto()
    OBJECT = enum.auto()
    CROWD = enum.auto()  # The objects of one class that have no box of their own.


class Field(NamedTuple):
    """A variable or an item. It has its value in words, or else an arrow to another box."""

    name: str
    text: str = ""
    target: object = None  # The key of a box.
    is_changed: bool = False


class ObjectBox(NamedTuple):
    """One box, as it was at one moment. It keeps nothing of the sketch's alive."""

    key: object
    kind: Kind
    title: str
    fields: tuple[Field, ...] = ()
    is_changed: bool = False
    find_subject: Callable[[], object] | None = None
    up: object = None  # The key of its class's box, or of its parent's.


class ObjectGraph:
    """Chooses what to show of a census. The sketch's box is the first of `boxes`."""

    def __init__(
        self, census: Census, formatter: ValueFormatter, changed: Collection[Variable]
    ) -> None:
        self._describer, self._changed = formatter, changed
        self._sketch: Any = census.objects[0]
        self._keys: dict[int, object] = {id(self._sketch): id(self._sketch)}  # By a value's id.
        objects, crowds = self._choose(census.objects[1:])
        holders = [holder for holder in (*census.modules, *census.classes) if self._fields(holder)]
        self._keys |= {id(holder): id(holder) for holder in holders if isinstance(holder, type)}
        for kind in dict.fromkeys(map(type, objects)):  # One with no variables is still on the way.
            way = [owner for owner in kind.__mro__ if self._box_above(owner) is not None]
            holders += [owner for owner in way if id(owner) not in self._keys]
            self._keys |= {id(owner): id(owner) for owner in way}
        subjects = [self._sketch, *holders, *objects]
        self._changed_containers: set[int] = set()
        containers = self._find_containers(subjects)
        self.boxes = [
            *(self._box(subject) for subject in subjects),
            *(self._container_box(container) for container in containers),
            *(
                ObjectBox(k, Kind.CROWD, f"{n:,} more of {k.__name__}", up=self._keys.get(id(k)))
                for k, n in crowds.items()
            ),
        ]
        self.boxes.sort(key=lambda box: box.kind.value)

    def _choose(self, found: list[object]) -> tuple[list[object], Counter[type]]:
        """Return the objects that get a box, and how many of each class are folded away."""
        by_class: dict[type, list[object]] = defaultdict(list)
        for value in found:
            if not isinstance(value, tuple | enum.Enum):  # These are values, and have no arrows.
                by_class[type(value)].append(value)
        changed = {key for key, _ in self._changed}
        chosen, crowds = set[int](), Counter[type]()
        for kind, values in by_class.items():
            room = min(MOST_OF_A_CLASS, MOST_OBJECTS - len(chosen))
            if len(values) > room:
                values.sort(key=lambda value: id(value) not in changed)
                room = max(0, room - 1) if len(by_class) <= _MANY_CLASSES else min(room, 1)
            chosen.update(map(id, values[:room]))
            if room and values[room:]:
                crowds[kind] = len(values) - room
                self._keys |= dict.fromkeys(map(id, values[room:]), kind)
        self._keys |= {key: key for key in chosen}
        return [value for value in found if id(value) in chosen], crowds

    def _fields(self, subject: object) -> dict[str, object]:
        variables = variables_of(subject, self._sketch)
        defaults = fields_of(subject).get("__dataclass_fields__")  # Each object has its own.
        left_out = defaults if isinstance(defaults, dict) else ()
        return {n: value for n, value in variables.items() if not n.isupper() and n not in left_out}

    def _find_containers(self, subjects: list[object]) -> list[object]:
        """Return those that are the sketch's own, or that hold objects, or that have two names."""
        fields = [(s, name, value) for s in subjects for name, value in self._fields(s).items()]
        names = Counter(id(value) for _, _, value in fields)
        waiting = []
        for subject, name, value in fields:
            if container_kind(value):
                is_main = subject is self._sketch or isinstance(subject, ModuleType)
                waiting.append((value, is_main))
                if (id(subject), name) in self._changed:
                    self._changed_containers.add(id(value))
        found: list[object] = []
        while waiting and len(found) < _MOST_CONTAINERS:
            value, is_main = waiting.pop(0)
            items = [item for _, item in items_of(value, _MOST_ITEMS)]
            names.update(id(item) for item in items if container_kind(item))
            can_change = container_kind(value) not in (tuple, frozenset)
            is_wanted = can_change and (is_main or names[id(value)] > 1)
            inner = [item for item in items if container_kind(item)][:_MOST_NESTED]
            deeper = [item for nested in inner for _, item in items_of(nested, _MOST_ITEMS)]
            has_objects = any(id(item) in self._keys for item in items + deeper)
            if id(value) not in self._keys and (is_wanted or has_objects):
                self._keys[id(value)] = id(value)
                found.append(value)
                waiting += [(item, False) for item in inner]
        return found

    def _box(self, subject: object) -> ObjectBox:
        kind, title = Kind.OBJECT, self._describer.describe(subject)
        if subject is self._sketch:
            kind, title = Kind.SKETCH, f"{title}: {type(subject).__name__}"
        elif isinstance(subject, ModuleType | type):
            kind = Kind.CLASS if isinstance(subject, type) else Kind.MODULE
        fields = [
            self._field(name, value, (id(subject), name) in self._changed)
            for name, value in self._fields(subject).items()
        ]
        box = ObjectBox(id(subject), kind, title, tuple(fields), (id(subject), "") in self._changed)
        owner = subject if isinstance(subject, type) else type(subject)
        own_box = None if owner is subject else self._keys.get(id(owner))
        box = box._replace(up=own_box or self._box_above(owner))
        with contextlib.suppress(TypeError):  # Not every object can be weakly referred to.
            box = box._replace(find_subject=weakref.ref(subject))
        return box

    def _box_above(self, owner: type) -> object:
        """Return the key of the first parent with a box. Python looks there next for a variable."""
        return next((id(parent) for parent in owner.__mro__[1:] if id(parent) in self._keys), None)

    def _container_box(self, container: object) -> ObjectBox:
        kind, length = container_kind(container) or tuple, length_of(container)
        fields, crowds, values, written = list[Field](), Counter[object](), 0, 0
        for key, item in items_of(container, _MOST_ITEMS):
            target = self._keys.get(id(item))
            if isinstance(target, type):
                crowds[target] += 1
            elif written < 2 * MOST_OBJECTS and (target is not None or values < _MOST_VALUES):
                name = "" if kind in (set, frozenset) else f"[{self._describer.describe(key)}]"
                fields.append(self._field(name, item, is_changed=False))
                written += 1
                if target is None:
                    values += 1
        fields += [Field(f"{count:,} more", target=target) for target, count in crowds.items()]
        if rest := length - written - crowds.total():
            fields.append(Field(f"and {rest:,} more"))
        is_changed, title = id(container) in self._changed_containers, kind.__name__
        return ObjectBox(
            id(container), Kind.CONTAINER, f"{title} of {length:,}", (*fields,), is_changed
        )

    def _field(self, name: str, value: object, is_changed: bool) -> Field:
        target = self._keys.get(id(self._sketch if is_the_sketch(value, self._sketch) else value))
        return Field(
            name, self._describer.describe(value) if target is None else "", target, is_changed
        )
