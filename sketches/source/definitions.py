"""Find the methods and functions in a file's source."""

import ast
from collections.abc import Iterator, Sequence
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


def functions(tree: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, Function]]:
    """Yield each function with its name, such as "Fish.swim". An @overload form is passed over."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from functions(node, f"{prefix}{node.name}.")
        elif isinstance(node, Function) and "overload" not in decorators(node):
            yield prefix + node.name, node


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
        found += [one for one in among if one.name.split(".")[-1] in used and one not in found]
    return found[len(methods) :]
