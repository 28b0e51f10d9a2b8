"""Every use of a private name of py5, JPype or Processing: what a new release might break."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import py5

Callback = Callable[..., object]


def java_arguments(py5_folder: Path) -> tuple[list[Path], list[str]]:
    """Give the jars and options that py5 would start Java with, a user's additions included."""
    import importlib.metadata

    import py5_tools

    folders = [py5_folder / "jars", py5_tools.processing.library_storage_dir(), Path("jars")]
    if extra := os.environ.get("PY5_JARS"):
        folders.append(Path(extra))
    for extension in importlib.metadata.entry_points(group="py5_extension_jars"):
        folders.extend(extension.load()())
    for folder in folders:
        py5_tools.add_jars(folder)
    return list(dict.fromkeys(py5_tools.jvm._classpath)), list(py5_tools.jvm._options)


def jpype_jar() -> Path:
    """Give the jar that JPype adds to the class path."""
    import jpype

    return Path(jpype._core.__file__).resolve().parent.parent / "org.jpype.jar"


@contextlib.contextmanager
def jpype_jar_at(jar: Path) -> Iterator[None]:
    """Make JPype use a copy of its jar. It looks for it two levels above its own source."""
    import jpype

    original = jpype._core.__file__
    jpype._core.__file__ = str(jar.parent / "jpype" / "_core.py")
    try:
        yield
    finally:
        jpype._core.__file__ = original


def stop_reference_queue() -> None:
    """Stop the Java thread that frees Python objects. It aborts a Python that is shutting down."""
    import jpype

    jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()


def hook_arguments() -> Mapping[str, list[int]]:
    """Give each hook that py5 calls, and how many arguments it may take after `self`."""
    from py5 import reference

    return dict(reference.METHODS)


def is_initialised(sketch: py5.Sketch) -> bool:
    """Say whether `py5.Sketch.__init__` has run."""
    return "_instance" in vars(sketch)


def own_field_names() -> set[str]:
    """Give the names of the fields that py5 keeps in a sketch, as against a subclass's."""
    import py5

    added_while_running = {
        "_environ",
        "_println_stream",
        "_shutdown_initiated",
        "_shutdown_complete",
    }
    return set(vars(py5.get_current_sketch())) | added_while_running


def applet(sketch: py5.Sketch) -> Any:
    """Give the Java PApplet behind a sketch."""
    return sketch._instance


def java_image(image: py5.Py5Image) -> Any:
    """Give the Java PImage behind an image."""
    return image._instance


def applet_field(name: str) -> Any:
    """Give one of PApplet's private fields, opened for reading and writing."""
    import jpype

    field = jpype.JClass("processing.core.PApplet").class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def start(
    sketch: py5.Sketch,
    callbacks: dict[str, Callback],
    options: list[str],
    *,
    owns_event_loop: bool,
) -> None:
    """Do what `run_sketch(block=False)` does, but with these callbacks in the hooks' place.

    On macOS, the sketch that owns the event loop runs it here, and this never returns.
    """
    from py5 import bridge

    functions, counts = bridge._extract_py5_user_function_data(callbacks)
    sketch._run_sketch(
        functions,
        counts,
        False,
        py5_options=options,
        _caller_locals={},
        _caller_globals={},
        _osx_alt_run_method=owns_event_loop,
    )
