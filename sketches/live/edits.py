"""Compare two versions of a file. Three kinds of change can reach a sketch while it runs.

They are a function's new body, an added function, and a constant's new value. Each is named as in
"Wolf.action". For any other change there is one answer, which is NeedsRestartError.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field

from sketches.source.syntax import last_name

# These leave a function as it is. Another decorator might keep its results, or a copy of it.
PLAIN_DECORATORS = {"staticmethod", "classmethod", "override"}
_SEE_THROUGH = PLAIN_DECORATORS | {"property", "setter", "deleter", "abstractmethod"}
_LITERAL = (ast.Constant, ast.Tuple, ast.Load, ast.UnaryOp, ast.unaryop, ast.BinOp, ast.operator)


class NeedsRestartError(Exception):
    """The change cannot reach a running sketch. The message says why, as in "setup changed"."""


@dataclass
class Edit:
    """What differs between two versions of a file."""

    bodies: list[tuple[str, int]] = field(default_factory=list)  # With the old first line.
    added: dict[str, ast.FunctionDef] = field(default_factory=dict)
    constants: dict[str, ast.expr] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """All that has changed."""
        return [*(name for name, _ in self.bodies), *self.added, *self.constants]


def compare(old: ast.Module, new: ast.Module) -> Edit:
    """Return the edit that leads from one version to the other, or raise NeedsRestartError."""
    edit = Edit()
    _compare(old.body, new.body, "", edit)
    return edit


def first_line(function: ast.FunctionDef) -> int:
    """Return the line by which Python knows a function's code."""
    return min([function.lineno, *(node.lineno for node in function.decorator_list)])


def _compare(old: list[ast.stmt], new: list[ast.stmt], prefix: str, edit: Edit) -> None:
    """Compare the body of a module, or of the class that `prefix` names, statement by statement."""
    known = {_name(node) for node in old}
    kept = []
    for node in _code(new):
        if isinstance(node, ast.FunctionDef) and node.name not in known:
            edit.added[prefix + node.name] = node
            known.add(node.name)
        else:
            kept.append(node)
    old, kept_names = _code(old), {_name(node) for node in kept}
    if gone := [name for node in old if (name := _name(node)) and name not in kept_names]:
        raise NeedsRestartError(f"{prefix}{gone[0]} is gone")
    if fresh := [name for node in kept if (name := _name(node)) and name not in known]:
        raise NeedsRestartError(f"{prefix}{fresh[0]} is new")
    if [_name(node) for node in old] != [_name(node) for node in kept]:
        raise NeedsRestartError("a line outside any function came, went or moved")
    for before, after in zip(old, kept, strict=True):
        if _text(before) != _text(after):
            _compare_pair(before, after, prefix + _name(before), edit)


def _compare_pair(old: ast.stmt, new: ast.stmt, name: str, edit: Edit) -> None:
    is_definition = type(old) is type(new) and isinstance(old, ast.ClassDef | ast.FunctionDef)
    if is_definition and _text(old, without="body") != _text(new, without="body"):
        raise NeedsRestartError(f"the first line of {name} changed")
    match old, new:
        case ast.ClassDef(), ast.ClassDef():
            _compare(old.body, new.body, f"{name}.", edit)
        case ast.FunctionDef(), ast.FunctionDef():
            if not {last_name(decorator) for decorator in old.decorator_list} <= _SEE_THROUGH:
                raise NeedsRestartError(f"{name} changed, and it has a decorator")
            edit.bodies.append((name, first_line(old)))
        case _, ast.Assign(value=value) | ast.AnnAssign(value=value) if _name(old):
            is_plain = is_literal(getattr(old, "value", None)) and is_literal(value)
            if not (is_plain and value and _text(old, "value") == _text(new, "value")):
                raise NeedsRestartError(f"{name} changed, and it is not a plain constant")
            edit.constants[name] = value
        case _:
            raise NeedsRestartError("code outside any function changed")


def is_literal(value: ast.expr | None) -> bool:
    """Return whether a value is written out, and cannot change: numbers, texts, and tuples."""
    return value is not None and all(isinstance(node, _LITERAL) for node in ast.walk(value))


def _name(node: ast.stmt) -> str:
    """Return the one name that a statement defines, or ""."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _code(body: list[ast.stmt]) -> list[ast.stmt]:
    """Leave out docstrings and `pass`."""
    return [node for node in body if not _does_nothing(node)]


def _does_nothing(node: object) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)


def _text(node: object, without: str = "") -> object:
    """Return a form of some code in which comments, docstrings and layout play no part."""
    if isinstance(node, list):
        return [_text(item) for item in node if not _does_nothing(item)]
    if isinstance(node, ast.AST):
        parts = [_text(part) for name, part in ast.iter_fields(node) if name != without]
        return type(node), parts
    return repr(node)  # As text, 1, 1.0 and True differ.
