"""Find the slips that raise no exception. They are only suspected, so the sketch still runs."""

import ast
from collections.abc import Iterator
from typing import Any

from sketches.explain import user_files
from sketches.explain.lint import common_slips, shadows
from sketches.explain.lint.hook_names import uncalled_hooks
from sketches.explain.user_files import FLAGS
from sketches.runtime import internals
from sketches.runtime.program import Program
from sketches.runtime.setup_split import SETTINGS_ONLY
from sketches.source import syntax
from sketches.source.slip import Slip

# On a sketch that never started, these do nothing and raise nothing.
_SILENT_CALLS = {"loop", "no_loop", "redraw"}


def likely_slips(program: Program[Any]) -> list[Slip]:
    """Return the likely slips of a program that is about to start."""
    slips = list(uncalled_hooks(program))
    files = user_files.files_of(program)
    if program.module is not None:
        slips += shadows.hidden_modules(str(program.module.__file__))
        files = user_files.with_neighbours(files)
    nodes = list(syntax.nodes_in(files))
    slips += common_slips.find(user_files.trees_around(files))
    slips += _hooks_used_as_flags(nodes)
    slips += _assignments_for_calls(program, nodes)
    if program.functions is None:
        slips += _other_sketch_used(nodes)
        slips += _size_read_too_early(program, nodes)
    return sorted(set(slips))


Nodes = list[tuple[str, ast.AST]]


def _hooks_used_as_flags(nodes: Nodes) -> Iterator[Slip]:
    """`if self.mouse_pressed:` is always true, because a method is never false."""
    for file, node in nodes:
        for test in syntax.truth_tests(node):
            name = syntax.last_name(test)
            if name in FLAGS and not any(_assigns(other, name) for _, other in nodes):
                written = ast.unparse(test)
                cause = f"{written} is the hook itself, so it always counts as true."
                fix = f"write {written.removesuffix(name)}{FLAGS[name]}."
                yield Slip(file, test.lineno, cause, fix)


def _assigns(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.arg):
        return node.arg == name
    return syntax.is_stored(node) and syntax.last_name(node) == name


def _assignments_for_calls(program: Program[Any], nodes: Nodes) -> Iterator[Slip]:
    """`self.frame_rate = 30` sets nothing. A field that is read somewhere is taken to be meant."""
    import py5

    for file, function, target in _sketch_assignments(program, nodes):
        name, written = str(syntax.last_name(target)), ast.unparse(target)
        if name not in internals.public_names() or not callable(getattr(py5.Sketch, name, None)):
            continue
        is_read = any(
            syntax.last_name(node) == name and not syntax.is_stored(node) for _, node in nodes
        )
        if not is_read or (function == "settings" and name in SETTINGS_ONLY):
            cause = f"This assignment hides py5's own {name}(), and does not call it."
            fix = f"call it, as in {written}(...). If you meant a variable, give it another name."
            yield Slip(file, target.lineno, cause, fix)


def _sketch_assignments(program: Program[Any], nodes: Nodes) -> Iterator[tuple[str, str, ast.expr]]:
    """Yield (file, function's name, target) for each assignment to one of the sketch's names."""
    prefix = user_files.prefix(program)
    for file, function in _sketch_functions(program, nodes):
        for node in ast.walk(function):
            match node:
                case ast.Attribute(ast.Name(name), _, ast.Store()) if f"{name}." == prefix:
                    yield file, function.name, node
                case ast.Name(_, ast.Store()) if not prefix and function.name == "setup":
                    yield file, function.name, node


def _sketch_functions(program: Program[Any], nodes: Nodes) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Yield the sketch's own methods or, if it has no class, the files' top-level functions."""
    classes = {owner.__name__ for owner in type(program.sketch).__mro__}
    for file, node in nodes:
        is_ours = isinstance(node, ast.ClassDef) and node.name in classes
        if is_ours or (isinstance(node, ast.Module) and program.functions is not None):
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.FunctionDef):
                    yield file, child


def _other_sketch_used(nodes: Nodes) -> Iterator[Slip]:
    """Inside a class sketch, `py5.mouse_x` belongs to module mode's sketch, and stays 0."""
    silent = (internals.changing_names() - {"np_random"}) | _SILENT_CALLS
    classes = [(file, node) for file, node in nodes if isinstance(node, ast.ClassDef)]
    seen: set[str] = set()
    for file, definition in classes:
        for node in ast.walk(definition):
            match node:
                case ast.Attribute(ast.Name("py5"), name) if name in silent - seen:
                    seen.add(name)
                    yield Slip(file, node.lineno, *other_sketch_advice(name))


def other_sketch_advice(name: str) -> tuple[str, str]:
    """Return the cause and the fix for `py5.NAME` in a sketch that is a class."""
    return (
        f"py5.{name} belongs to module mode's sketch, which is not the one that is running.",
        f"write self.{name}. In another class, keep the sketch and write self.processing.{name}.",
    )


def _size_read_too_early(program: Program[Any], nodes: Nodes) -> Iterator[Slip]:
    """In `__init__`, `self.width` is still Processing's default."""
    for file, function in _sketch_functions(program, nodes):
        if function.name == "__init__":
            for node in ast.walk(function):
                match node:
                    case ast.Attribute(ast.Name("self"), "width" | "height" as name, ast.Load()):
                        if isinstance(getattr(type(program.sketch), name), property):
                            cause = (
                                f"self.{name} is always 100 here: __init__ runs before settings()."
                            )
                            yield Slip(file, node.lineno, cause, "move this line to setup().")
                            return
