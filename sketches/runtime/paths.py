"""Where a sketch's relative paths start, and which files are a user's own."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    import py5

PACKAGE = Path(__file__).absolute().parents[1]

# The folder that holds images/: this package in a wheel, and the project's root in a checkout.
ARTWORK_HOME = PACKAGE if (PACKAGE / "images").is_dir() else PACKAGE.parent

_MACHINERY = {"py5", "py5_tools", "jpype", "_pytest", "pluggy"}
# An import hook needs this, so it cannot come from sysconfig, which imports as it is asked.
_STANDARD_LIBRARY = Path(functools.__file__).parent
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}

_folders: WeakKeyDictionary[py5.Sketch, Path] = WeakKeyDictionary()


def set_folder(sketch: py5.Sketch, folder: Path) -> None:
    """Note where a sketch's relative paths start."""
    _folders[sketch] = folder


def folder_of(sketch: py5.Sketch) -> Path:
    """Return the folder where a sketch's relative paths start."""
    return _folders.get(sketch) or folder_of_class(type(sketch))


def folder_of_class(sketch_class: type) -> Path:
    """Return the folder beside a class's file, or beside its package."""
    file = getattr(sys.modules.get(sketch_class.__module__), "__file__", None)
    return Path.cwd() if file is None else folder_of_file(Path(file))


def folder_of_file(file: Path) -> Path:
    """Return the folder that holds a file, or that holds its package."""
    folder = import_root(file)
    is_installed_with_us = folder == PACKAGE.parent and not _LIBRARY_FOLDERS.isdisjoint(
        folder.parts
    )
    return ARTWORK_HOME if is_installed_with_us else folder


def import_root(file: Path) -> Path:
    """Return the nearest folder above a file that is not a Python package."""
    folder = file.absolute().parent
    while (folder / "__init__.py").exists() and folder != folder.parent:
        folder = folder.parent
    return folder


def forget_modules(is_meant: Callable[[object], bool], but: Collection[str] = ()) -> None:
    """Let some modules run anew when they are next imported."""
    for name, module in list(sys.modules.items()):
        if name not in but and is_meant(module):
            del sys.modules[name]


def file_of(module: object) -> str:
    """Return a module's file, or "". A lazy module is not woken by this."""
    return getattr(module, "__dict__", {}).get("__file__") or ""


@functools.cache
def is_machinery(file_name: str) -> bool:
    """Return whether a file is part of Python, py5 or this package. Explanations omit those."""
    file = Path(file_name)
    if file_name.startswith("<frozen") or file.suffix in (".java", ".cpp"):
        return True
    if file.is_relative_to(PACKAGE):
        return not file.is_relative_to(PACKAGE / "lessons")
    if _LIBRARY_FOLDERS.isdisjoint(file.parts):
        return file.is_relative_to(_STANDARD_LIBRARY)
    return not _MACHINERY.isdisjoint(file.parts)


@functools.cache
def is_users(file_name: str) -> bool:
    """Return whether a file is neither machinery nor part of an installed library."""
    if is_machinery(file_name):
        return False
    file = Path(file_name)
    return _LIBRARY_FOLDERS.isdisjoint(file.parts) or file.is_relative_to(PACKAGE)


def put_main_file_in_its_package() -> None:
    """Let the main file use relative imports. In homework, start relative paths as the checks do.

    IDLE and Thonny run a file in its own folder, where `open("data/words.txt")` would fail.
    """
    names = vars(sys.modules["__main__"])
    if not names.get("__file__") or names.get("__package__") or names.get("__spec__"):
        return
    file = Path(names["__file__"]).absolute()
    root = import_root(file)
    if root != file.parent:
        names.update(__file__=str(file), __package__=".".join(file.parent.relative_to(root).parts))
        if (root / "checks/assignment.toml").is_file() or (root / "assignment.toml").is_file():
            os.chdir(root)
