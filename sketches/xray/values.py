"""Describe a sketch's values without running any of its code, which could change its state."""

import contextlib
import functools
import sys
import sysconfig
from collections import deque
from types import FunctionType, MethodType, ModuleType

CONTAINERS = (list, tuple, set, frozenset, deque, dict)
_LIBRARIES = sysconfig.get_path("purelib")
_LONGEST = 48


class Scope:
    """Tells a sketch's own code from that of Python, py5 and other libraries."""

    def __init__(self, sketch_class: type) -> None:
        packages = {owner.__module__.partition(".")[0] for owner in sketch_class.__mro__}
        self._packages = packages - {"py5", "builtins"} | {"__main__"}
        self.has_module = functools.cache(self._has_module)

    def _has_module(self, name: str) -> bool:
        package = name.partition(".")[0]
        if package == "sketches":
            is_shown = name.startswith(("sketches.lessons.", "sketches.widgets."))
            return is_shown and name != "sketches.widgets.paint"
        if package in self._packages:
            return True
        file = getattr(sys.modules.get(name), "__file__", None) or _LIBRARIES
        return package not in sys.stdlib_module_names and not file.startswith(_LIBRARIES)

    def has_object(self, value: object) -> bool:
        """Say whether this is an instance of one of the sketch's own classes."""
        return self.has_module(type(value).__module__)


def fields_of(value: object) -> dict[str, object]:
    """Give a copy of an object's own fields, whether they are in a dict or in slots."""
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


def describe(value: object, depth: int = 2) -> str:
    """Give a short text for a value, such as `False`, `(0, 145, 270)` or `Rabbit R1`."""
    text = _describe(value, depth)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


def _describe(value: object, depth: int) -> str:
    kind = type(value).__name__
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, int):
        return int.__repr__(value) if value.bit_length() < 999 else "a huge int"
    if isinstance(value, float):
        return repr(round(float(value), 2))
    if isinstance(value, str):
        return repr(value[:_LONGEST])
    if isinstance(value, FunctionType | MethodType | ModuleType | type):
        return f"{kind} {value.__name__}"
    if type(value) in CONTAINERS:
        assert isinstance(value, CONTAINERS)
        if isinstance(value, dict) or len(value) > 4 or depth == 0:
            return f"{kind} of {len(value)}"
        items = ", ".join(describe(item, depth - 1) for item in tuple(value))
        return {"list": f"[{items}]", "tuple": f"({items})"}.get(kind, f"{{{items}}}")
    label = fields_of(value).get("label")
    return f"{kind} {label}" if isinstance(label, str) and 0 < len(label) <= 6 else kind
