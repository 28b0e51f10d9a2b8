"""Parse source, and ask small questions of its nodes."""

import ast
import functools
import linecache
from collections.abc import Iterable, Iterator


def tree_of(file: str) -> ast.Module:
    """Return a file's syntax tree, which is empty if the source is not to be had."""
    return parse("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=128)
def parse(source: str) -> ast.Module:
    """Return a file's syntax tree, which is empty if Python cannot read it. Do not change it."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def nodes_in(files: Iterable[str]) -> Iterator[tuple[str, ast.AST]]:
    """Yield each node of each file."""
    for file in files:
        for node in ast.walk(tree_of(file)):
            yield file, node


def is_stored(node: ast.AST) -> bool:
    """Return whether a node is the target of an assignment."""
    return isinstance(getattr(node, "ctx", None), ast.Store)


def last_name(node: ast.AST | None) -> str | None:
    """Return "x" for `x` and for `self.x`."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return None


def truth_tests(node: ast.AST) -> list[ast.expr]:
    """Return the parts of a node that count as true or false."""
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.Compare(test, [ast.Eq() | ast.Is()], [ast.Constant(bool())]):
            return [test]
        case ast.BoolOp(_, tests):
            return tests
    return []


def imported_packages(tree: ast.Module) -> set[str]:
    """Return the first part of each name that a file imports."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module or "")
    return {name.partition(".")[0] for name in names}


def names_bound_by(statement: ast.stmt) -> set[str]:
    """Return the names that a statement of a file or a class defines, assigns or imports."""
    if isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def names_used_by(node: ast.AST) -> set[str]:
    """Return each name that some code mentions: both `self` and `swim` for `self.swim()`."""
    return set(filter(None, map(last_name, ast.walk(node))))
