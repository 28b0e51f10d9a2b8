"""Make `import py5` start Java our way first.

Left alone, py5 needs JAVA_HOME and a display. It asks for neither if Java is already running.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from sketches.errors import SketchError, problem

# py5 imports these for downloads, for its code translators, and for its tracebacks.
_SLOW_LIBRARIES = ("requests", "autopep8", "stackprinter")


class _Py5Loader(SourceFileLoader):
    """Runs py5/__init__.py as usual, once Java is up."""

    then: Callable[[], None]

    def exec_module(self, module: ModuleType) -> None:
        was_collecting = gc.isenabled()
        gc.disable()  # The import makes many objects and little garbage.
        try:
            with _slow_imports_put_off():
                from sketches.startup import jvm, scratch

                jvm.start(Path(self.path).parent)
                with jvm.java_imports_paused(), scratch.used_by_python():
                    super().exec_module(module)
        finally:
            if not gc.get_freeze_count():  # This makes them old, or the collector would scan them.
                gc.freeze()
                gc.unfreeze()
            if was_collecting:
                gc.enable()
        self.then()


class _Py5Finder:
    """Gives py5 that loader. Merely looking py5 up, as `find_spec` does, starts nothing."""

    def __init__(self, then: Callable[[], None]) -> None:
        self._then = then

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "py5_tools.processing":
            _give_py5_a_folder()
        spec = PathFinder.find_spec(name, path) if name == "py5" else None
        if spec is not None and spec.origin is not None:
            if spec.submodule_search_locations is None:
                raise hides_py5(Path(spec.origin))
            spec.loader = loader = _Py5Loader(name, spec.origin)
            loader.then = self._then
        return spec


def _give_py5_a_folder() -> None:
    """py5 makes a folder for Java libraries as it is imported. A lab's home may be read-only."""
    from sketches.startup import scratch

    constants = vars(importlib.import_module("py5_tools.constants"))
    try:
        Path(constants["PY5_HOME"], "processing-libraries").mkdir(parents=True, exist_ok=True)
    except OSError:
        constants["PY5_HOME"] = scratch.folder()


def install(then: Callable[[], None]) -> None:
    """Put the hook ahead of Python's own finders. `then` is called once py5 is imported."""
    if hasattr(sys.modules.get("py5"), "Sketch"):
        then()
    else:
        sys.meta_path.insert(0, _Py5Finder(then))


def hides_py5(file: Path) -> SketchError:
    """Return the error for a user's file that is named py5.py."""
    cause = f"{file} has the library's name, so `import py5` finds that file and not py5."
    return problem(cause, "rename the file, for example to my_sketch.py.")


class _StandIn(ModuleType):
    """Imports the real module when it is first asked for a name."""

    def __getattr__(self, name: str) -> Any:
        _withdraw(self)
        return getattr(importlib.import_module(self.__name__), name)


@contextlib.contextmanager
def _slow_imports_put_off() -> Iterator[None]:
    """Give a stand-in to whatever imports a slow library in this block. Later imports are real."""
    stand_ins = [_StandIn(name) for name in _SLOW_LIBRARIES if name not in sys.modules]
    sys.modules.update({stand_in.__name__: stand_in for stand_in in stand_ins})
    try:
        yield
    finally:
        for stand_in in stand_ins:
            _withdraw(stand_in)


def _withdraw(stand_in: ModuleType) -> None:
    if sys.modules.get(stand_in.__name__) is stand_in:
        del sys.modules[stand_in.__name__]
