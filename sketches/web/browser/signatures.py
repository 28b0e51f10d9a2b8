"""Reject each call that py5 would reject. The export takes the forms of each method from py5."""

from collections.abc import Callable
from typing import Any

from sketches.web.browser import bridge

_KINDS: dict[str, tuple[type, ...]] = {
    "float": (int, float),
    "int": (int,),
    "colour": (int, str),
    "str": (str,),
    "chr": (str,),
    "bool": (bool,),
    "Sequence[chr]": (str, list, tuple),
}

Form = list[list[str]]  # Each parameter's name and kind.


def check_calls(owner: type, forms_by_name: dict[str, list[Form]]) -> None:
    """Put a check of the arguments before each method of a class that has forms."""
    for name, forms in forms_by_name.items():
        if callable(method := getattr(owner, name, None)):
            setattr(owner, name, _checked(name, getattr(method, "__wrapped__", method), forms))


def _checked(name: str, method: Callable[..., Any], forms: list[Form]) -> Callable[..., Any]:
    accepted: set[tuple[type, ...]] = set()

    def checked(self: object, *args: object) -> Any:
        kinds = tuple(map(type, args))
        if kinds not in accepted:
            if (plain := tuple(map(bridge.plain, args))) and tuple(map(type, plain)) != kinds:
                return checked(self, *plain)
            if not any(_fits(kinds, form) for form in forms):
                given = ", ".join(kind.__name__ for kind in kinds)
                ways = (", ".join(f"{n}: {kind}" for n, kind in form) for form in forms)
                listed = "".join(f"\n  {name}({way})" for way in ways)
                words = f"{name}() cannot take ({given}). Its forms are:{listed}"
                raise TypeError(bridge.opening + words)
            accepted.add(kinds)
        return method(self, *args)

    checked.__code__ = checked.__code__.replace(co_name=name)
    checked.__name__ = checked.__qualname__ = name
    vars(checked)["__wrapped__"] = method
    return checked


def _fits(kinds: tuple[type, ...], form: Form) -> bool:
    return len(kinds) == len(form) and all(
        issubclass(kind, _KINDS.get(wanted, ())) or wanted in (c.__name__ for c in kind.__mro__)
        for kind, (_, wanted) in zip(kinds, form, strict=True)
    )
