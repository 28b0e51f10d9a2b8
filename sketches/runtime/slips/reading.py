"""Find a user's files, and read them as syntax trees."""

from __future__ import annotations

import ast
import functools
import linecache
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any

from sketches.runtime import imported_mode, paths

if TYPE_CHECKING:
    from sketches.runtime.program import Program

FLAGS = {"mouse_pressed": "is_mouse_pressed", "key_pressed": "is_key_pressed"}


def tree_of(file: str) -> ast.Module:
    """Return a file's syntax tree, which is empty if the source is not to be had."""
    return parse("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=128)
def parse(source: str) -> ast.Module:
    """Return a file's syntax tree, which is empty if Python cannot read it. Do not change it."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def nodes_in(files: Iterable[str]) -> Iterator[tuple[str, ast.AST]]:
    """Yield each node of each file."""
    for file in files:
        for node in ast.walk(tree_of(file)):
            yield file, node


def own_methods(owner: type) -> Iterator[tuple[str, FunctionType]]:
    """Yield the methods of a class and of its parents, leaving out py5's."""
    for parent in owner.__mro__:
        if parent.__module__.partition(".")[0] != "py5":
            for name, value in vars(parent).items():
                if isinstance(value, FunctionType):
                    yield name, value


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
    folders = tuple(str(Path(file).parent) for file in found)
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.startswith(folders) and paths.is_users(file):
            found[file] = None
    return list(found)


def trees_around(files: Iterable[str]) -> dict[str, ast.Module]:
    """Return the trees of these files and of their neighbours."""
    return {file: tree_of(file) for file in with_neighbours(files)}


def is_stored(node: ast.AST) -> bool:
    """Return whether a node is the target of an assignment."""
    return isinstance(getattr(node, "ctx", None), ast.Store)


def last_name(node: ast.AST | None) -> str | None:
    """Return "x" for `x` and for `self.x`."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return None


def truth_tests(node: ast.AST) -> list[ast.expr]:
    """Return the parts of a node that count as true or false."""
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.Compare(test, [ast.Eq() | ast.Is()], [ast.Constant(bool())]):
            return [test]
        case ast.BoolOp(_, tests):
            return tests
    return []


def prefix(program: Program[Any]) -> str:
    """Return what a program writes before py5's names: "self.", "py5." or nothing."""
    if program.functions is None:
        return "self."
    return "" if program.module and imported_mode.is_prepared(vars(program.module)) else "py5."
