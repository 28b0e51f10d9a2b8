"""Find the methods and functions in a file's source."""

import ast
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef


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


def parse(source: str) -> ast.Module:
    """Return a file's syntax tree, which is empty if Python cannot read the file."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
