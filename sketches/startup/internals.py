"""The private names of py5 and JPype that starting Java needs: what a new release might break."""

import ast
import contextlib
import importlib.metadata
import os
import platform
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


def run_py5s_platform_fixes(py5_folder: Path) -> None:
    """Run the lines of py5's `__init__.py` that py5 skips when Java is running already.

    On macOS they join the Dock and opt out of App Nap. On Windows they let a window take the focus.
    """
    file = py5_folder / "__init__.py"
    opening = file.read_text("utf-8").partition("\nimport py5_tools.colors")[0]  # The rest is long.
    for node in ast.walk(ast.parse(opening)):
        if isinstance(node, ast.If) and ast.unparse(node.test).startswith("platform.system() =="):
            code = compile(ast.Module([node], []), file, "exec")
            exec(code, {"platform": platform, "base_path": py5_folder})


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
