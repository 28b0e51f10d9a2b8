"""The private names of py5 and JPype that starting Java needs: what a new release might break."""

import contextlib
import importlib.metadata
import os
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import jpype
import py5_tools


def java_arguments(py5_folder: Path) -> tuple[list[Path], list[str]]:
    """Return the jars and options that py5 would start Java with, a user's additions included."""
    folders = [py5_folder / "jars", py5_tools.processing.library_storage_dir(), Path("jars")]
    if extra := os.environ.get("PY5_JARS"):
        folders.append(Path(extra))
    for extension in importlib.metadata.entry_points(group="py5_extension_jars"):
        folders.extend(extension.load()())
    for folder in folders:
        py5_tools.add_jars(folder)
    return list(dict.fromkeys(py5_tools.jvm._classpath)), list(py5_tools.jvm._options)


def jpype_jar() -> Path:
    """Return the jar that JPype adds to the class path."""
    return Path(jpype._core.__file__).resolve().parent.parent / "org.jpype.jar"


@contextlib.contextmanager
def jpype_jar_at(jar: Path) -> Iterator[None]:
    """Make JPype use this path for its jar.

    It looks two levels above `Path(__file__).resolve()`, which would also undo a short name.
    """
    source = jar.parent / "jpype" / "_core.py"
    jpype._core.Path = lambda name: SimpleNamespace(resolve=lambda: source)
    try:
        yield
    finally:
        jpype._core.Path = Path


def stop_reference_queue() -> None:
    """Stop the Java thread that frees Python objects. It aborts a Python that is shutting down."""
    jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()
