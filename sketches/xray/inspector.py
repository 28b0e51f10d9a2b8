"""Find a sketch's objects, and the facts about one of them."""

from __future__ import annotations

import inspect
from collections import deque
from types import FunctionType
from typing import TYPE_CHECKING

from sketches.runtime import internals
from sketches.runtime.clock import FrameClock
from sketches.xray.values import CONTAINERS, Scope, describe, fields_of

if TYPE_CHECKING:
    import py5

MOST_OBJECTS = 1000
_MOST_VISITS = 5000


def find_objects(sketch: py5.Sketch, scope: Scope) -> list[object]:
    """Give the sketch, and then the objects of its own classes that it holds, nearest first."""
    found: dict[int, object] = {}
    waiting: deque[object] = deque([sketch])
    for _ in range(_MOST_VISITS):
        if not waiting or len(found) == MOST_OBJECTS:
            break
        value = waiting.popleft()
        if value is sketch or scope.has_object(value):
            if id(value) not in found:
                found[id(value)] = value
                waiting.extend(_own_fields(value, sketch).values())
        elif isinstance(value, CONTAINERS):
            items = tuple(value.values() if isinstance(value, dict) else value)[:MOST_OBJECTS]
            waiting.extend(item for item in items if not isinstance(item, int | float | str))
    return list(found.values())


def fields(value: object, sketch: py5.Sketch) -> dict[str, str]:
    """Describe each of an object's fields, as it is now."""
    return {name: describe(field) for name, field in _own_fields(value, sketch).items()}


def _own_fields(value: object, sketch: py5.Sketch) -> dict[str, object]:
    hidden = {*internals.own_field_names(), *FrameClock.METHODS} if value is sketch else ()
    return {name: field for name, field in fields_of(value).items() if name not in hidden}


def class_chain(value: object) -> list[type]:
    """Give the object's class and its parents, as far as py5.Sketch."""
    chain = []
    for owner in type(value).__mro__:
        if owner.__module__ not in ("builtins", "abc", "typing"):
            chain.append(owner)
        if owner.__module__.startswith("py5."):
            break
    return chain


def methods(value: object, sketch: py5.Sketch) -> dict[str, str]:
    """Say of each method whether it is new, overridden or inherited, and from where."""
    chain = [owner for owner in class_chain(value) if not owner.__module__.startswith("py5.")]
    owners: dict[str, list[type]] = {}
    for owner in chain:
        for name, member in vars(owner).items():
            is_method = isinstance(member, FunctionType | staticmethod | classmethod)
            if is_method and (name == "__init__" or not name.startswith("__")):
                owners.setdefault(name, []).append(owner)

    notes = {}
    for name, (owner, *hidden) in owners.items():
        if owner is not type(value):
            notes[name] = f"inherited from {owner.__name__}"
        elif hidden:
            is_abstract = getattr(vars(hidden[0])[name], "__isabstractmethod__", False)
            notes[name] = f"{'implements' if is_abstract else 'overrides'} {hidden[0].__name__}"
        elif value is sketch and name in internals.hook_arguments():
            notes[name] = "hook: Processing calls it"
        else:
            notes[name] = f"new in {owner.__name__}"
    return notes


def processing_note(value: object, sketch: py5.Sketch) -> str:
    """Say what the object's `processing` is, and where it is kept."""
    if value is sketch:
        return "This is the one shared sketch."
    processing = inspect.getattr_static(value, "processing", None)
    if processing is None:
        return "It has no processing."
    if processing is not sketch:
        return f"processing is NOT the running sketch: it is {describe(processing)}."
    if "processing" in fields_of(value):
        return "processing is the one shared sketch."
    owner = next(owner for owner in type(value).__mro__ if "processing" in vars(owner))
    return f"{owner.__name__}.processing is the one shared sketch."
