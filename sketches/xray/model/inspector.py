"""The facts about one object, class or module: its classes, its methods and its `processing`."""

from __future__ import annotations

import inspect
import typing
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from sketches.runtime import internals
from sketches.xray.model.scope import is_py5s
from sketches.xray.model.values import ValueFormatter, fields_of

if TYPE_CHECKING:
    import py5

_HOOK = "is a hook"


def class_chain(owner: type) -> list[type]:
    """Return a class and its parents, as far as py5.Sketch."""
    chain = []
    for parent in owner.__mro__:
        if parent.__module__ not in ("builtins", "abc", "typing"):
            chain.append(parent)
        if is_py5s(parent):
            break
    return chain


def parents_of(owner: type) -> list[type]:
    """Return those classes of the chain that a class names as its own parents."""
    return [parent for parent in class_chain(owner) if parent in owner.__bases__]


def class_of(subject: object) -> type:
    """Return an object's class. A class stands for itself."""
    return subject if isinstance(subject, type) else type(subject)


class Method(NamedTuple):
    """One way to call a method or a function."""

    name: str
    parameters: list[str]
    note: str  # Such as "overrides Animal".
    owner: type | None = None  # The class that it comes from.
    needs_an_object: bool = False


def methods(subject: object, sketch: py5.Sketch) -> list[Method]:
    """Return each method that a call would find, from the subject's own class upwards."""
    if isinstance(subject, ModuleType):
        return _functions(subject)
    owners: dict[str, list[type]] = {}
    for owner in class_chain(class_of(subject)):
        for name, member in {} if is_py5s(owner) else fields_of(owner).items():
            is_method = isinstance(member, FunctionType | staticmethod | classmethod)
            if is_method and (name == "__init__" or not name.startswith("__")):
                owners.setdefault(name, []).append(owner)

    found = []
    for name, (owner, *hidden) in owners.items():
        note, member = "", vars(owner)[name]
        if hidden:
            is_abstract = getattr(vars(hidden[0])[name], "__isabstractmethod__", False)
            note = f"{'implements' if is_abstract else 'overrides'} {hidden[0].__name__}"
        elif subject is sketch and name in internals.hook_arguments():
            note = _HOOK
        forms = _forms(getattr(member, "__func__", member), not isinstance(member, staticmethod))
        found += [Method(name, form, note, owner, type(member) is FunctionType) for form in forms]
    return found


def constructor_parameters(owner: type) -> list[str]:
    """Return what a new object of a class needs."""
    constructor = inspect.getattr_static(owner, "__init__")
    return _forms(constructor, has_self=True)[0] if type(constructor) is FunctionType else []


def _forms(function: Any, has_self: bool) -> list[list[str]]:
    """Return the parameters that must be given, for each overload of a function."""
    forms = []
    for form in typing.get_overloads(function) or [function]:
        parameters = list(inspect.signature(form).parameters.values())[has_self:]
        needed = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
        forms.append([parameter.name for parameter in needed])
    return forms


def processing_note(subject: object, sketch: py5.Sketch, formatter: ValueFormatter) -> str:
    """Say what the subject's `processing` is, and where it is kept."""
    if subject is sketch:
        return "This is the one shared sketch."
    if isinstance(subject, ModuleType):
        return "Each global variable exists only once."
    processing = inspect.getattr_static(subject, "processing", None)
    if processing is None:
        return "It has no processing."
    if not is_the_sketch(processing, sketch):
        return f"processing is NOT the running sketch: it is {formatter.describe(processing)}."
    holders = [owner for owner in class_of(subject).__mro__ if "processing" in vars(owner)]
    if not holders or (not isinstance(subject, type) and "processing" in fields_of(subject)):
        return "processing is the one shared sketch."
    return f"{holders[0].__name__}.processing is the one shared sketch."


def is_the_sketch(value: object, sketch: py5.Sketch) -> bool:
    """Return whether a value draws on the sketch. In module mode, `py5` itself does."""
    if isinstance(value, ModuleType) and value.__name__ == "py5":
        value = value.get_current_sketch()
    return value is sketch


def _functions(module: ModuleType) -> list[Method]:
    return [
        Method(name, form, _HOOK if name in internals.hook_arguments() else "")
        for name, value in fields_of(module).items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
        for form in _forms(value, has_self=False)
    ]
