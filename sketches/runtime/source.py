"""Read a sketch's source, and tell which of py5's modes it is written in."""

import ast
import builtins
import contextlib
import enum
import importlib.util
import linecache
from pathlib import Path

from sketches.errors import problem
from sketches.runtime import internals

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
PORT_IT = "write it in Python, in a .py file. docs/from-java.md has the names side by side."


class Mode(enum.Enum):
    """How a file is run."""

    PYTHON = enum.auto()  # Class mode and module mode are ordinary Python.
    IMPORTED = enum.auto()  # It has `setup` or `draw`, and writes `rect` for `py5.rect`.
    STATIC = enum.auto()  # Likewise, but the whole file is one `setup`.


def decode_source(content: bytes) -> str:
    """Return source as Python reads it or, if Python would refuse it, as its editor saved it."""
    if b"\0" not in content:
        with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
            return importlib.util.decode_source(content)
    import charset_normalizer

    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    return str(match or "\0").replace("\r\n", "\n").replace("\r", "\n")


def read_source(path: Path) -> str:
    """Return a file's source, and keep its lines for tracebacks, whatever its encoding."""
    fix = "give a .py file with a py5 sketch, or a name from `python -m sketches list`."
    try:
        source = decode_source(path.read_bytes())
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", fix) from None
    if path.suffix.lower() in (".java", ".pde"):
        raise problem(f"{path} is Java, and py5 runs Python.", PORT_IT)
    if "\0" in source:
        raise problem(f"{path} is not a text file.", fix)
    lines = [f"{line}\n" for line in source.removesuffix("\n").split("\n")]
    linecache.cache[str(path)] = (len(source), None, lines, str(path))
    return source


def imported_packages(tree: ast.Module) -> set[str]:
    """Return the first part of each name that a file imports."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module or "")
    return {name.partition(".")[0] for name in names}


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
