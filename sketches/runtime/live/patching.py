"""Change a module that is in use. Its classes stay the same, so objects keep their fields."""

from __future__ import annotations

import abc
import ast
import contextlib
import copy
import gc
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sketches.runtime import imported_mode, internals
from sketches.runtime.live.edits import REOPEN, Edit
from sketches.runtime.program import Program

__tracebackhide__ = True

Namespace = dict[str, Any]


def compile_for(module: ModuleType, statements: list[ast.stmt]) -> CodeType:
    """Compile statements as part of a module's file, in that file's mode."""
    file = str(module.__file__)  # A Path would tidy `./`, and then match no function's file.
    tree = ast.fix_missing_locations(ast.Module(statements, []))
    if imported_mode.is_prepared(vars(module)):
        return imported_mode.compiled(copy.deepcopy(tree).body, Path(file))
    return compile(tree, file, "exec", dont_inherit=True)


def apply(edit: Edit, module: ModuleType) -> Namespace:
    """Run an edit in a module. Return the former values of the names that it replaced."""
    namespace = vars(module)
    before = dict(namespace)
    namespace[REOPEN] = _Reopened
    try:
        exec(compile_for(module, edit.statements), namespace)
    finally:
        del namespace[REOPEN]
    return {name: old for name, old in before.items() if namespace.get(name, old) is not old}


def swap_code(old: CodeType, new: CodeType) -> None:
    """Give each living function of a file the code that stands in its place in the new version.

    This reaches a function that was stored somewhere, as a button's action may be. It also corrects
    the line numbers of the functions that only moved.
    """
    before, after = _by_name(old), _by_name(new)
    successors: dict[tuple[str, int], list[CodeType]] = {}
    for name, codes in before.items():
        if len(codes) == len(after.get(name, [])):  # Otherwise we cannot tell which is which.
            for code, successor in zip(codes, after[name], strict=True):
                successors.setdefault((name, code.co_firstlineno), []).append(successor)

    for function in gc.get_objects():
        if type(function) is FunctionType and function.__code__.co_filename == old.co_filename:
            code = function.__code__
            match successors.get((code.co_qualname, code.co_firstlineno)):
                case [successor] if _fits(successor, code):
                    function.__code__ = successor


def update_imports(
    importer: ModuleType, tree: ast.Module, changed: ModuleType, replaced: Namespace
) -> None:
    """Bring up to date the names that a module has copied with `from changed import name`."""
    for name, local_name in _from_imports(tree, changed, replaced):
        if name in replaced and vars(importer).get(local_name) is replaced[name]:
            vars(importer)[local_name] = vars(changed)[name]


@contextlib.contextmanager
def hook_functions_renewed(program: Program[Any]) -> Iterator[None]:
    """If the hooks are a file's functions, follow what this block does to them."""
    namespace = vars(program.module) if program.module else {}
    before = dict(namespace)
    yield
    if program.functions is not None:
        for name in internals.hook_arguments():
            if namespace.get(name) is not before.get(name):
                program.functions.pop(name, None)
                if callable(namespace.get(name)):
                    program.functions[name] = namespace[name]


class _Reopened:
    """A stand-in for a metaclass. It makes no class, but adds the body to one that exists."""

    def __init__(self, existing: type) -> None:
        self._existing = existing

    def __prepare__(self, name: str, bases: tuple[type, ...]) -> Namespace:
        return dict(vars(self._existing))

    def __call__(self, name: str, bases: tuple[type, ...], body: Namespace) -> type:
        existing, before = self._existing, dict(vars(self._existing))
        if "__classcell__" in body:  # This is where super() finds the class.
            body["__classcell__"].cell_contents = existing
        for gone in before.keys() - body.keys():
            delattr(existing, gone)
        for member, value in body.items():
            is_compilers = member in ("__classcell__", "__classdictcell__", "__qualname__")
            if not is_compilers and (member not in before or before[member] is not value):
                setattr(existing, member, value)
                if hasattr(type(value), "__set_name__"):
                    value.__set_name__(existing, member)
        abc.update_abstractmethods(existing)
        return existing


def _by_name(module_code: CodeType) -> dict[str, list[CodeType]]:
    """Return the code of each function in a file, at any depth, by its qualified name."""
    found: dict[str, list[CodeType]] = {}
    waiting = [module_code]
    while waiting:
        code = waiting.pop()
        found.setdefault(code.co_qualname, []).append(code)
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return found


def _fits(new: CodeType, old: CodeType) -> bool:
    """Return whether the old function's closure and default arguments suit the new code."""
    return (new.co_freevars, new.co_argcount) == (old.co_freevars, old.co_argcount)


def _from_imports(
    tree: ast.Module, source: ModuleType, all_names: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Yield (its name there, its name here) for what a file imports from a module."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and source.__name__.endswith(node.module or ""):
            for alias in node.names:
                if alias.name == "*":
                    yield from ((name, name) for name in all_names)
                else:
                    yield alias.name, alias.asname or alias.name
