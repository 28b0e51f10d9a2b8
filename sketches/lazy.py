"""Imports that wait: for a sketch, which would start Java, and for extras that may be absent."""

import importlib.util
from collections.abc import Callable
from types import ModuleType


def on_first_use(package: str, **modules: str) -> Callable[[str], object]:
    """Make a package's `__getattr__`, which imports each name from its module when asked."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{modules[name]}"), name)

    return find


def extra_command(subpackage: str) -> ModuleType | None:
    """Give a subpackage's `command` module, or None where it is left out, as in a starter."""
    spec = importlib.util.find_spec(subpackage)
    if spec is None or spec.origin is None:  # A leftover __pycache__ makes a spec with no origin.
        return None
    return importlib.import_module(f"{subpackage}.command")
