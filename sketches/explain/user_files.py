"""Find the files that a user's program is written in."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sketches.runtime import imported_mode, paths
from sketches.runtime.program import Program, own_methods
from sketches.source.syntax import tree_of

FLAGS = {"mouse_pressed": "is_mouse_pressed", "key_pressed": "is_key_pressed"}


def files_of_class(owner: type) -> list[str]:
    """Return the user's files that a class's methods are written in."""
    files = (method.__code__.co_filename for _, method in own_methods(owner))
    return [file for file in dict.fromkeys(files) if not paths.is_machinery(file)]


def files_of(program: Program[Any]) -> list[str]:
    """Return the files that hold a program's hooks, and the file that was run."""
    files = files_of_class(type(program.sketch))
    if program.module is not None:
        files.append(str(program.module.__file__))
    return list(dict.fromkeys(files))


def with_neighbours(files: Iterable[str]) -> list[str]:
    """Return these files, and each imported module of the user's in their folders or below."""
    found = dict.fromkeys(files)
    folders = tuple(f"{Path(file).parent}{os.sep}" for file in found)
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.startswith(folders) and paths.is_users(file):
            found[file] = None
    return list(found)


def trees_around(files: Iterable[str]) -> dict[str, ast.Module]:
    """Return the trees of these files and of their neighbours."""
    return {file: tree_of(file) for file in with_neighbours(files)}


def prefix(program: Program[Any]) -> str:
    """Return what a program writes before py5's names: "self.", "py5." or nothing."""
    if program.functions is None:
        return "self."
    return "" if program.module and imported_mode.is_prepared(vars(program.module)) else "py5."
