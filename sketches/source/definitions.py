"""Find the classes, methods and functions in a file's source."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sketches.source.syntax import names_used_by

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    """A method, function or class in one of the package's files."""

    file: str
    name: str  # Such as "Fish.swim".

    @property
    def outermost(self) -> "Definition":
        """A method's class, or else this itself."""
        return Definition(self.file, self.name.partition(".")[0])


def walk(
    tree: ast.Module | ast.ClassDef, prefix: str = ""
) -> Iterator[tuple[str, ast.ClassDef | Function]]:
    """Yield each class and function with its name, such as "Fish.swim", in the file's order."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef | Function):
            yield prefix + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from walk(node, f"{prefix}{node.name}.")


def functions(tree: ast.Module | ast.ClassDef) -> Iterator[tuple[str, Function]]:
    """Yield each function with its name. An @overload form is passed over."""
    for name, node in walk(tree):
        if isinstance(node, Function) and "overload" not in decorators(node):
            yield name, node


def classes(tree: ast.Module) -> dict[str, ast.ClassDef]:
    """Return a file's classes by name. Of two with one name the later counts, as in Python."""
    return {name: node for name, node in walk(tree) if isinstance(node, ast.ClassDef)}


def parents(owner: ast.ClassDef) -> list[str]:
    """Return the last part of each parent's name: "Sketch" for `py5.Sketch`."""
    return [ast.unparse(base).split(".")[-1] for base in owner.bases]


def lineage(owner: ast.ClassDef, known: Mapping[str, ast.ClassDef]) -> list[ast.ClassDef]:
    """Return a class, and those of its ancestors that are known."""
    found = [owner]
    for ancestor in found:
        above = (known.get(name) for name in parents(ancestor))
        found += [parent for parent in above if parent and parent not in found]
    return found


def decorators(function: Function) -> list[str]:
    """Return the last part of each decorator's name: "step" for `@checks.step("swim")`."""
    marks = (mark.func if isinstance(mark, ast.Call) else mark for mark in function.decorator_list)
    return [ast.unparse(mark).rpartition(".")[2] for mark in marks]


def statements(function: Function) -> list[ast.stmt]:
    """Return a function's body without its docstring."""
    return function.body if ast.get_docstring(function) is None else function.body[1:]


def is_public(name: str) -> bool:
    """Return whether a name is part of what a class promises. A student may rename the others."""
    return not name.rpartition(".")[2].startswith("_") or name.endswith("__")


def called_from(
    methods: Sequence[Definition], among: Sequence[Definition], nodes: dict[Definition, Function]
) -> list[Definition]:
    """Return those of some functions that the methods use, be it through each other."""
    found = list(methods)
    for method in found:
        used = names_used_by(nodes[method])
        found += [
            helper for helper in among if helper.name.split(".")[-1] in used and helper not in found
        ]
    return found[len(methods) :]
