"""Find everything that holds a sketch's state: its objects, its classes and its modules."""

from __future__ import annotations

import enum
import functools
from collections import deque
from types import ModuleType
from typing import TYPE_CHECKING

from sketches.explain.crash import is_sketch
from sketches.runtime import internals
from sketches.xray.model.scope import Scope
from sketches.xray.model.values import CONTAINERS, container_kind, fields_of, items_of

if TYPE_CHECKING:
    import py5

MOST_OBJECTS = 1000
_MOST_VISITS = 5000
_PLAIN = (int, float, str, bool, type(None))


class Census:
    """One search, outwards from the sketch. Each list has the nearest first."""

    def __init__(self, sketch: py5.Sketch, scope: Scope) -> None:
        self.objects: list[object] = []  # The sketch, and the instances of its own classes.
        self.classes: list[type] = []
        self.modules: list[ModuleType] = []
        self._sketch = sketch
        self._search(scope)

    @property
    def subjects(self) -> list[object]:
        """Each object, and each module and class that has variables."""
        sketch, *others = self.objects
        modules = [module for module in self.modules if self._has_variables(module)]
        classes = [owner for owner in self.classes if self._has_variables(owner)]
        return [sketch, *modules, *others, *classes]

    def _search(self, scope: Scope) -> None:
        seen: set[int] = set()
        waiting: deque[object] = deque([self._sketch, *scope.hook_modules, *scope.kept.values()])
        for _ in range(_MOST_VISITS):
            if not waiting or len(self.objects) == MOST_OBJECTS:
                return
            value = waiting.popleft()
            if id(value) in seen:
                continue
            seen.add(id(value))
            is_own = not container_kind(value) and scope.has_object(value) and not is_sketch(value)
            if value is self._sketch or is_own:
                inside = self._count(value)
            elif isinstance(value, CONTAINERS):
                inside = [item for _, item in items_of(value, MOST_OBJECTS)]
            else:
                continue
            waiting.extend(
                item for item in inside if type(item) not in _PLAIN and id(item) not in seen
            )

    def _count(self, value: object) -> list[object]:
        """Add a value to its list, and return where to look next."""
        inside = [
            field
            for name, field in variables_of(value, self._sketch).items()
            if not (name.isupper() and isinstance(field, CONTAINERS))  # It is a table, not state.
        ]
        if isinstance(value, ModuleType):
            self.modules.append(value)
            return inside + [
                v for v in fields_of(value).values() if isinstance(v, type | ModuleType)
            ]
        if isinstance(value, type):
            self.classes.append(value)
            return [*inside, *value.__bases__]
        self.objects.append(value)
        return [*inside, type(value)]

    def _has_variables(self, holder: object) -> bool:
        return any(not name.isupper() for name in variables_of(holder, self._sketch))


def variables_of(subject: object, sketch: py5.Sketch) -> dict[str, object]:
    """Return an object's fields, a class's attributes or a module's globals, leaving out code."""
    fields = fields_of(subject)
    if subject is sketch:
        # Our tools stand before some of py5's methods, in this one sketch's own fields.
        own = {name: value for name, value in fields.items() if name not in _py5s_fields()}
        return {n: v for n, v in own.items() if not (callable(v) and hasattr(type(sketch), n))}
    if isinstance(subject, type) and issubclass(subject, tuple | enum.Enum):
        return {}
    if isinstance(subject, type | ModuleType):
        return {name: value for name, value in fields.items() if _is_variable(name, value)}
    return fields


def _is_variable(name: str, value: object) -> bool:
    if name.startswith(("__", "_abc_", "@")) or name in ("TYPE_CHECKING", "_is_protocol"):
        return False
    is_code = isinstance(value, ModuleType) or callable(value) or hasattr(type(value), "__get__")
    return not is_code and type(value).__module__ not in ("typing", "types", "__future__")


@functools.cache
def _py5s_fields() -> frozenset[str]:
    return frozenset(internals.own_field_names())
