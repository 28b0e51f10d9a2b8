"""The classes and functions of a user's files, for finding slips without running them."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Function(NamedTuple):
    """A function or a method, and where it is."""

    file: str
    owner: ast.ClassDef | None
    node: ast.FunctionDef
    nodes: list[ast.AST]  # All that is inside it.


class Outline:
    """Names are matched as text, so a slip is reported only where a name has one meaning."""

    def __init__(self, trees: Mapping[str, ast.Module]) -> None:
        self.classes: dict[str, ast.ClassDef] = {}
        self.functions: list[Function] = []
        self.constants: dict[str, ast.expr] = {}
        self.attributes: list[ast.Attribute] = []
        for file, tree in trees.items():
            self._read(file, None, tree.body)
        self.read = {node.attr for node in self.attributes if isinstance(node.ctx, ast.Load)}
        self.fields = {node.attr for node in self.attributes if isinstance(node.ctx, ast.Store)}
        self.fields |= {name for owner in self.classes.values() for name in class_fields(owner)}

    def lineage(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """Return a class and those of its ancestors that are in these files."""
        found = [owner]
        for one in found:
            parents = (self.classes.get(ast.unparse(base).split(".")[-1]) for base in one.bases)
            found += [parent for parent in parents if parent and parent not in found]
        return found

    def inherited(self, method: Function) -> Function | None:
        """Return the method that this one overrides."""
        ancestors = self.lineage(method.owner)[1:] if method.owner else []
        found = [one for owner in ancestors for one in self.named(method.node.name, owner)]
        return next((one for one in found if not _is_overload(one.node)), None)

    def named(self, name: str, owner: ast.ClassDef | None = None) -> list[Function]:
        """Return the functions of this name, in one class or anywhere."""
        return [f for f in self.functions if f.node.name == name and owner in (None, f.owner)]

    def own_fields(self, owner: ast.ClassDef) -> set[str]:
        """Return the names that a class and its ancestors set through `self`."""
        lineage = self.lineage(owner)
        methods = (one for one in self.functions if one.owner in lineage)
        return {node.attr for method in methods for node in stores(method, "self")}

    def _read(self, file: str, owner: ast.ClassDef | None, body: list[ast.stmt]) -> None:
        for node in body:
            if isinstance(node, ast.ClassDef):
                self.classes[node.name] = node
                self._read(file, node, node.body)
                continue
            nodes = list(ast.walk(node))
            self.attributes += [one for one in nodes if isinstance(one, ast.Attribute)]
            match node:
                case ast.FunctionDef():
                    self.functions.append(Function(file, owner, node, nodes))
                case ast.Assign([ast.Name(name)], value) if owner is None:
                    self.constants[name] = value


def class_fields(owner: ast.ClassDef) -> dict[str, ast.Assign | ast.AnnAssign]:
    """Return the fields that a class's own body names."""
    fields: dict[str, ast.Assign | ast.AnnAssign] = {}
    for node in owner.body:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                fields[name] = node
    return fields


def stores(function: Function, holder: str) -> Iterator[ast.Attribute]:
    """Yield each `holder.name` that a function assigns to."""
    for node in function.nodes:
        match node:
            case ast.Attribute(ast.Name(name), _, ast.Store()) if name == holder:
                yield node


def _is_overload(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(mark).endswith("overload") for mark in node.decorator_list)
