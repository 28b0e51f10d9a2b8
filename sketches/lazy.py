"""Let a package export a sketch without starting Java whenever the package is imported."""

import importlib
from collections.abc import Callable


def on_first_use(package: str, **modules: str) -> Callable[[str], object]:
    """Make a package's `__getattr__`, which imports each name from its module when asked."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{modules[name]}"), name)

    return find
