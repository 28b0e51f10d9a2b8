"""Hold a class that the student has created against what the handout says of it."""

import ast
import inspect
from abc import ABCMeta
from typing import Any, NoReturn

import py5

from sketches.homework.checking.expectations import expect, fail
from sketches.homework.model.assignment import ClassSpec, Signature
from sketches.runtime import internals
from sketches.source import spelling

__tracebackhide__ = True


class MissingNameError(ImportError):
    """A class or a function that the student is to write does not exist. `name` is its name."""


class Missing(ABCMeta):
    """The type of a stand-in for such a name. It can be imported, and fails when it is used."""

    _missing: tuple[str, str]

    @staticmethod
    def named(name: str, words: str) -> "Missing":
        """Return a stand-in, whose error has these words."""
        return Missing(name, (), {"_missing": (name, words)})

    def __bool__(cls) -> bool:
        return False

    def __call__(cls, *args: object, **kwargs: object) -> NoReturn:
        name, words = cls._missing
        raise MissingNameError(words, name=name)

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_") or name == "step_id":  # Python and pytest look for such names.
            raise AttributeError(name)
        cls()


def require(spec: ClassSpec, found: Any) -> None:
    """Fail the check at the first way in which a class is not as its spec says."""
    if isinstance(found, Missing):
        found()
    if not isinstance(found, type):
        fail(f"{spec.name} to be a class", "It was not", f"Begin it with `class {spec.name}`.")
    ancestors = [parent.__name__ for parent in found.__mro__[1:]]
    ancestors += ["ABC"] if isinstance(found, ABCMeta) else []
    bases = [parent.__name__ for parent in found.__bases__ if parent is not object]
    if set(spec.parents) - set(ancestors) or set(spec.not_parents) & set(bases):
        parents = [{"Sketch": "py5.Sketch"}.get(name, name) for name in spec.parents]
        wanted, given = (" and ".join(names) or "nothing" for names in (parents, bases))
        line = f"class {spec.name}({', '.join(parents)}):".replace("()", "")
        fail(f"{spec.name} to extend {wanted}", f"It extends {given}", f"Write `{line}`")
    for method in spec.methods:
        _require_method(spec, found, method)
    for name, value in spec.constants.items():
        if not hasattr(found, name):
            hint = _rename(found, name, spec) or "Set it in the class's body, outside any method."
            fail(f"the class {spec.name} to have the field {name}", "It has none", hint)
        if value:
            expect(f"{spec.name}.{name}", getattr(found, name), ast.literal_eval(value))


def _require_method(spec: ClassSpec, found: type, method: Signature) -> None:
    member = inspect.getattr_static(found, method.name, None)
    if member is None or (method.counts and getattr(member, "__isabstractmethod__", False)):
        hint = _rename(found, method.name, spec) or f"Add it to {spec.name}, as the handout says."
        fail(f"{spec.name} to have the method {method.text}", "It has none", hint)
    if method.text == method.name and inspect.isfunction(member):
        hint = "Write @property above it."
        fail(f"{spec.name}.{method.name} to be a property", "It is a plain method", hint)
    function = getattr(found, method.name)
    if not inspect.isroutine(function) or not hasattr(function, "__code__"):
        return
    signature = inspect.signature(function)
    forms = internals.hook_arguments().get(method.name, []) if issubclass(found, py5.Sketch) else []
    if len(signature.parameters) - 1 in forms:
        return  # py5 calls a hook with its event or without, as the hook asks.
    for_self = 1 if method.has_self and inspect.isfunction(member) else 0
    for count in method.counts:
        try:
            signature.bind(*[None] * (for_self + count))
        except TypeError:
            owner = function.__qualname__.rpartition(".")[0]
            theirs = f"{method.name}({', '.join(signature.parameters)})"
            happened = f"It is {theirs}" if owner == spec.name else f"It inherits {owner}.{theirs}"
            hint = "" if method.has_self else "It is a @staticmethod, and so it has no self."
            hint = _rename(found, method.name, spec) or hint or "The number of parameters differs."
            fail(f"{spec.name} to have the method {method.text}", happened, hint)


def _rename(found: type, name: str, spec: ClassSpec) -> str:
    """Return the hint for a member that has nearly the right name, if there is one."""
    asked = {*spec.constants, *(method.name for method in spec.methods)}
    inherited = {member for parent in found.__mro__[1:] for member in vars(parent)}
    other = spelling.closest(name, vars(found).keys() - asked - inherited)
    return f"There is a {other}. Rename it to {name}." if other else ""
