"""The classes and functions of a user's files, for finding slips without running them."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sketches.source import definitions


class Function(NamedTuple):
    """A function or a method, and where it is."""

    file: str
    owner: ast.ClassDef | None
    node: definitions.Function
    nodes: list[ast.AST]  # All that is inside it.


class Outline:
    """Names are matched as text, so a slip is reported only where a name has one meaning."""

    def __init__(self, trees: Mapping[str, ast.Module]) -> None:
        self.classes: dict[str, ast.ClassDef] = {}
        self.functions: list[Function] = []
        self.attributes: list[ast.Attribute] = []
        for file, tree in trees.items():
            classes = definitions.classes(tree)
            self.classes |= {owner.name: owner for owner in classes.values()}
            self.attributes += [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
            for name, node in definitions.functions(tree):
                owner = classes.get(name.rpartition(".")[0])
                self.functions.append(Function(file, owner, node, list(ast.walk(node))))
        self.read = {node.attr for node in self.attributes if isinstance(node.ctx, ast.Load)}
        self.fields = {node.attr for node in self.attributes if isinstance(node.ctx, ast.Store)}
        self.fields |= {name for owner in self.classes.values() for name in class_fields(owner)}

    def lineage(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """Return a class and those of its ancestors that are in these files."""
        return definitions.lineage(owner, self.classes)

    def inherited(self, method: Function) -> Function | None:
        """Return the method that this one overrides."""
        ancestors = self.lineage(method.owner)[1:] if method.owner else []
        found = [other for owner in ancestors for other in self.named(method.node.name, owner)]
        return found[0] if found else None

    def named(self, name: str, owner: ast.ClassDef | None = None) -> list[Function]:
        """Return the functions of this name, in one class or anywhere."""
        return [f for f in self.functions if f.node.name == name and owner in (None, f.owner)]

    def own_fields(self, owner: ast.ClassDef) -> set[str]:
        """Return the names that a class and its ancestors set through `self`."""
        lineage = self.lineage(owner)
        methods = (method for method in self.functions if method.owner in lineage)
        return {node.attr for method in methods for node in stores(method, "self")}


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
