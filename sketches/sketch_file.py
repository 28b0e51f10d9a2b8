"""Find the sketch in a student's file."""

from __future__ import annotations

import contextlib
import importlib
import linecache
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import sketches
from sketches.artwork import import_root
from sketches.decoding import decode_source
from sketches.errors import problem

if TYPE_CHECKING:
    import py5

_WRITE_A_CLASS = "write `class MySketch(py5.Sketch):`, with settings, setup and draw as methods."


def load_sketch(path: Path, class_name: str | None = None) -> Callable[[], py5.Sketch]:
    """Run the file as an import would, and give the sketch that it defines."""
    source = _read(path)
    import py5

    with _launches_held_back(path) as launched:
        module = _execute(source, path.absolute())
    if launched and class_name is None:
        return launched[0]

    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, py5.Sketch)
        and value.__module__ == module.__name__
    }
    if not classes:
        raise problem(f"{path} defines no subclass of py5.Sketch.", _WRITE_A_CLASS)
    choose = f"choose one of {', '.join(classes)} with --class NAME."
    if class_name is not None:
        if class_name not in classes:
            raise problem(f"{path} has no sketch named {class_name}.", choose)
        return classes[class_name]
    parents = {parent for value in classes.values() for parent in value.__mro__[1:]}
    youngest = set(classes.values()) - parents
    if len(youngest) > 1:
        raise problem(f"{path} defines several sketches.", choose)
    return youngest.pop()


def _read(path: Path) -> str:
    fix = "give a .py file with a py5.Sketch subclass, or a name from `python -m sketches list`."
    try:
        content = path.read_bytes()
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", fix) from None
    source = decode_source(content)
    if "\0" in source:
        raise problem(f"{path} is not a text file.", fix)
    return source


def _execute(source: str, path: Path) -> ModuleType:
    root = import_root(path)
    sys.path.insert(0, str(root))  # So that it can import the files beside it.
    package = ".".join(path.parent.relative_to(root).parts)
    if package:
        importlib.import_module(package)
    name = f"{package}.{path.stem}" if package else path.stem
    if name in sys.modules:  # A file named random.py must not replace the real one.
        name += "_sketch"
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = str(path), package
    # Tracebacks and the hook check read lines from here, whatever the file's encoding.
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


@contextlib.contextmanager
def _launches_held_back(path: Path) -> Iterator[list[Callable[[], py5.Sketch]]]:
    """A file may end by opening its sketch. Note that call, so that our checks and flags apply."""
    import py5

    launched: list[Callable[[], py5.Sketch]] = []

    def note(sketch: py5.Sketch, *args: object, **kwargs: object) -> None:
        launched.append(lambda: sketch)

    def note_run(target: Callable[[], py5.Sketch], **flags: bool) -> None:
        if any(flags.values()):  # The file has asked for an X-ray itself.
            run(target, **flags)
        launched.append(target)

    def refuse(*args: object, **kwargs: object) -> None:
        raise problem(f"{path} is written with functions, not as a class.", _WRITE_A_CLASS)

    originals = py5.Sketch.run_sketch, py5.run_sketch
    py5.Sketch.run_sketch, py5.run_sketch = note, refuse  # type: ignore[method-assign,assignment]
    run, sketches.run = sketches.run, note_run  # type: ignore[assignment]
    try:
        yield launched
    finally:
        sketches.run = run
        py5.Sketch.run_sketch, py5.run_sketch = originals  # type: ignore[method-assign]
