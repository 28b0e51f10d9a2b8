"""Compare two versions of a file, and work out what must run to get from one to the other.

The answer is itself a small Python program. It has the definitions that are new or changed, and a
`del` for each that is gone. An assignment that has not changed is left out, so variables keep their
values.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable

REOPEN = "__reopen__"  # The metaclass that adds a body to an existing class. See patching.py.

_RUN_ONCE = ("settings", "setup", "__init__", "__post_init__")
_BASES_THAT_READ_FIELDS = ("NamedTuple", "Enum", "Flag", "TypedDict")

Names = tuple[str, ...]


class NeedsRestartError(Exception):
    """The change cannot reach a running sketch. The message says why, as in "setup changed"."""


class Edit:
    """The difference between two versions of a file. Making one may raise NeedsRestartError."""

    def __init__(self, old: ast.Module, new: ast.Module) -> None:
        self.names: list[str] = []  # What changed, such as "Wolf.action".
        self._new_values: set[str] = set()
        self.statements = self._compare(old.body, new.body, prefix="")
        for node in ast.walk(new):
            is_run_once = isinstance(node, ast.FunctionDef) and node.name in _RUN_ONCE
            if is_run_once and (used := _names_read([node]) & self._new_values):
                raise NeedsRestartError(f"{min(used)} changed")

    def _compare(self, old: list[ast.stmt], new: list[ast.stmt], prefix: str) -> list[ast.stmt]:
        """Return what to run in a module's body, or in that of the class that `prefix` names."""
        before, after = _by_names(old), _by_names(new)
        if _text(before.pop((), [])) != _text(after.pop((), [])):
            raise NeedsRestartError("code outside any function changed")

        imported = {ast.dump(node) for node in old if _is_import(node) and not _is_future(node)}
        to_run = [node for node in new if _is_import(node) and ast.dump(node) not in imported]
        for names, statements in after.items():
            earlier = before.get(names, [])
            match earlier, statements:
                case [ast.ClassDef() as old_class], [ast.ClassDef() as new_class]:
                    to_run += self._compare_classes(old_class, new_class, prefix)
                case _ if _text(earlier) != _text(statements) or self._is_stale(statements):
                    self._note(names, statements, prefix)
                    to_run += statements
        to_run.sort(key=lambda node: node.lineno)

        still_there = {name for names in after for name in names} | _imported_names(new)
        for names, statements in before.items():
            if gone := tuple(name for name in names if name not in still_there):
                self._note(gone, statements, prefix)
                to_run.append(ast.Delete([ast.Name(name, ast.Del()) for name in gone]))
        return to_run

    def _compare_classes(self, old: ast.ClassDef, new: ast.ClassDef, prefix: str) -> list[ast.stmt]:
        if _heading(old) != _heading(new):
            raise NeedsRestartError(f"the first line of class {new.name} changed")
        if _reads_fields(new) and _text(_fields(old)) != _text(_fields(new)):
            raise NeedsRestartError(f"the fields of {new.name} changed")
        body = self._compare(old.body, new.body, f"{prefix}{new.name}.")
        if not body:
            return []
        (reopened,) = ast.parse(f"class {new.name}(metaclass={REOPEN}({new.name})): pass").body
        assert isinstance(reopened, ast.ClassDef)
        reopened.body = body
        return [ast.copy_location(reopened, new)]

    def _is_stale(self, statements: list[ast.stmt]) -> bool:
        """Return whether a value was worked out from one that has changed, as HALF from SIZE."""
        evaluated = [
            node.args if isinstance(node, ast.FunctionDef) else node for node in statements
        ]
        return bool(_names_read(evaluated) & self._new_values)

    def _note(self, names: Names, statements: list[ast.stmt], prefix: str) -> None:
        for name in names:
            if name in _RUN_ONCE or name == "__slots__":
                raise NeedsRestartError(f"{prefix}{name} changed")
            self.names.append(prefix + name)
        if isinstance(statements[0], ast.Assign | ast.AnnAssign):
            self._new_values.update(names)


def _by_names(body: list[ast.stmt]) -> dict[Names, list[ast.stmt]]:
    """Group statements by the names that they define. Those that define none come under ()."""
    groups: dict[Names, list[ast.stmt]] = {}
    for node in body:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
                continue
            case ast.AnnAssign(value=None):
                continue
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names: Names = (name,)
            case ast.AnnAssign(target):
                names = _names_assigned([target])
            case ast.Assign(targets):
                names = _names_assigned(targets)
            case _:
                names = ()
        groups.setdefault(names, []).append(node)
    return groups


def _names_assigned(targets: Iterable[ast.expr]) -> Names:
    names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    return tuple(name.id for name in names if isinstance(name.ctx, ast.Store))


def _names_read(trees: Iterable[ast.AST]) -> set[str]:
    """Return "x" for each `x` and each `something.x` that is read."""
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
    }


def _imported_names(body: list[ast.stmt]) -> set[str]:
    imports = (node for node in body if isinstance(node, ast.Import | ast.ImportFrom))
    return {alias.asname or alias.name for node in imports for alias in node.names}


def _text(nodes: Iterable[ast.AST]) -> list[str]:
    """Return a form of some code in which comments, spacing and line numbers play no part."""
    return [ast.dump(node) for node in nodes]


def _heading(node: ast.ClassDef) -> list[str]:
    return _text([*node.decorator_list, *node.bases, *node.keywords])


def _reads_fields(node: ast.ClassDef) -> bool:
    """Return whether a class is built from its fields, as a dataclass is."""
    bases = (ast.unparse(base) for base in node.bases)
    return bool(node.decorator_list) or any(b.endswith(_BASES_THAT_READ_FIELDS) for b in bases)


def _fields(node: ast.ClassDef) -> list[ast.stmt]:
    return [child for child in node.body if isinstance(child, ast.Assign | ast.AnnAssign)]


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_future(node: ast.stmt) -> bool:
    """Return whether this import tells the compiler something, and so must always be there."""
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"
