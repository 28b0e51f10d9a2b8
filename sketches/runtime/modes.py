"""Tell which of py5's modes a sketch's file is written in."""

import ast
import builtins
import enum

from sketches.runtime import internals
from sketches.source.syntax import imported_packages


class Mode(enum.Enum):
    """How a file is run."""

    PYTHON = enum.auto()  # Class mode and module mode are ordinary Python.
    IMPORTED = enum.auto()  # It has `setup` or `draw`, and writes `rect` for `py5.rect`.
    STATIC = enum.auto()  # Likewise, but the whole file is one `setup`.


def mode_of(tree: ast.Module) -> Mode:
    """Return a file's mode. One that uses py5 without importing it is imported or static."""
    if "py5" in imported_packages(tree):
        return Mode.PYTHON
    functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    if functions & {"settings", "setup", "draw"}:
        return Mode.IMPORTED
    called = {
        node.func.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    unknown = called - _bound_names(tree) - set(vars(builtins))
    return Mode.STATIC if unknown and unknown & internals.public_names() else Mode.PYTHON


def _bound_names(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                names.add(name)
            case ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name)
    return names
