"""Make `import py5` start Java our way first.

Left alone, py5 needs JAVA_HOME and a display. It asks for neither if Java is already running.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from sketches.garbage import collector_paused


class _Py5Loader(SourceFileLoader):
    """Runs py5/__init__.py as usual, once Java is up."""

    def exec_module(self, module: ModuleType) -> None:
        with collector_paused():  # Collecting would only slow the import down.
            from sketches.startup import jvm, scratch

            jvm.start(Path(self.path).parent)
            with jvm.java_imports_paused(), scratch.used_by_python():
                super().exec_module(module)


class _Py5Finder:
    """Gives py5 that loader. Merely looking py5 up, as `find_spec` does, starts nothing."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "py5" else None
        if spec is not None and spec.origin is not None:
            spec.loader = _Py5Loader(name, spec.origin)
        return spec


def install() -> None:
    """Put the hook ahead of Python's own finders."""
    if _Py5Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Py5Finder)
