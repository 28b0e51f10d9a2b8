"""Show a line that failed with what its names stood for, running none of the student's code."""

import ast
import inspect
import linecache
import numbers
import reprlib
from types import FrameType

from sketches.source import syntax

_MOST_VALUES = 6
_UNKNOWN = object()


class _Brief(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        if value is None or isinstance(value, numbers.Real):
            return str(value)
        if isinstance(value, tuple):
            return self.repr_tuple(value, level)
        if inspect.isroutine(value):
            return "the method itself"
        return f"<{type(value).__name__}>"


def code_at(file: str, line: int) -> str:
    """Return a line of source. Above a `raise` stands the `if` that led to it."""
    lines = [linecache.getline(file, line).strip()[:200]]
    if guard := _guard_of(file, line):
        lines = [f"if {ast.unparse(guard)[:200]}:", f"    {lines[0]}"]
    return "\n".join(lines)


def values_at(frame: FrameType, line: int) -> str:
    """Return the variables and fields that `code_at` shows, as in "x = 3, self.y = 4"."""
    file = frame.f_code.co_filename
    guard = _guard_of(file, line)
    nodes = list(ast.walk(guard or syntax.tree_of(file)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    shown = {}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) if name != "self" and name in frame.f_locals:
                pass
            case ast.Attribute(ast.Name("self"), _, ast.Load()):
                pass
            case _:
                continue
        value = value_of(node, frame, _UNKNOWN)
        is_computed = hasattr(type(value), "__get__") and not inspect.isfunction(value)
        is_known = value is not _UNKNOWN and not is_computed and node not in called
        if is_known and (guard or node.lineno == line):
            shown[node.lineno, node.col_offset] = f"{ast.unparse(node)} = {_Brief().repr(value)}"
    return ", ".join(list(dict.fromkeys(shown[place] for place in sorted(shown)))[:_MOST_VALUES])


def value_of(node: ast.AST, frame: FrameType, default: object = None) -> object:
    """Return the value of a name such as `self.processing`."""
    match node:
        case ast.Name(name):
            return (frame.f_globals | dict(frame.f_locals)).get(name, default)
        case ast.Attribute(owner, name):
            return inspect.getattr_static(value_of(owner, frame), name, default)
    return default


def _guard_of(file: str, line: int) -> ast.expr | None:
    for node in ast.walk(syntax.tree_of(file)):
        match node:
            case ast.If(test, [ast.Raise() as first]) if first.lineno == line != node.lineno:
                return test
    return None
