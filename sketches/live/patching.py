"""Put an edit into a module that is in use. No code of the user's runs, and no object is replaced.

Each function here makes sure first, and raises NeedsRestartError where it cannot.
"""

from __future__ import annotations

import abc
import ast
import builtins
import gc
import sys
import traceback
from pathlib import Path
from types import CellType, CodeType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from sketches.live import edits
from sketches.live.edits import Edit, NeedsRestartError
from sketches.live.start_up import codes_inside, definitions_in
from sketches.runtime import imported_mode
from sketches.source.syntax import last_name

__tracebackhide__ = True

_LAUNCHES = {"run", "run_sketch", "__name__"}  # What stands below these has not run yet.
_INSIDE = ".<locals>."  # In a qualified name, this follows the function that holds the code.


def compile_for(module: ModuleType, tree: ast.Module) -> CodeType:
    """Compile a module's source, in its file's mode."""
    file = str(module.__file__)  # A Path would tidy `./`, and then match no function's file.
    if imported_mode.is_prepared(vars(module)):
        return imported_mode.compiled(tree.body, Path(file))
    return compile(tree, file, "exec", dont_inherit=True)


def replace_functions(module: ModuleType, edit: Edit, old: CodeType, source: str) -> CodeType:
    """Give each living function its new code, and make the added ones. Return the module's code.

    A function stays the same object, so this also reaches one that is stored as a button's action.
    One that has only moved gets its new line numbers.
    """
    tree = ast.parse(source)
    _keep_closures(tree.body, "", {code.co_qualname: code for code in codes_inside(old)})
    new = compile_for(module, ast.fix_missing_locations(tree))
    successors: dict[CodeType, CodeType] = {}
    _pair_up(old, new, edit, successors)
    living = [thing for thing in gc.get_objects() if type(thing) in (FunctionType, GeneratorType)]
    functions = [thing for thing in living if type(thing) is FunctionType]
    functions = [
        function for function in functions if function.__code__.co_filename == old.co_filename
    ]
    changed = {code: code.co_qualname for code in successors if _key(code) in edit.bodies}

    for code, name in changed.items():
        is_there = any(function.__code__ == code for function in functions)
        if not is_there or successors[code].co_freevars != code.co_freevars:
            raise NeedsRestartError(f"{name} changed, and cannot be replaced where it is")
    # These two go by name, since code that is running may be from before several saves.
    for function in functions:
        name, is_inner, _ = function.__code__.co_qualname.partition(_INSIDE)
        if is_inner and name in changed.values():
            raise NeedsRestartError(f"{name} changed, and a function that it made is still in use")
    frames = [
        generator.gi_frame
        for generator in living
        if type(generator) is GeneratorType and generator.gi_frame
    ]
    frames += [f for top in sys._current_frames().values() for f, _ in traceback.walk_stack(top)]
    for code in (frame.f_code for frame in frames if frame.f_code.co_filename == old.co_filename):
        if (name := code.co_qualname.partition(_INSIDE)[0]) in changed.values():
            raise NeedsRestartError(f"{name} changed while it was running")

    for function in functions:
        function.__code__ = successors.get(function.__code__, function.__code__)
    for name, node in edit.added.items():
        key = (name, edits.first_line(node))
        _add(
            module, name, node, next(code for code in codes_inside(new) if _key(code) == key), tree
        )
    return new


def holder_of(module: ModuleType, name: str) -> Any:
    """Return the module or the class in which "f" or "Wolf.f" belongs."""
    holder: Any = module
    for part in name.split(".")[:-1]:
        holder = vars(holder).get(part)
        # An Enum, a NamedTuple or a class with a decorator has been built from its members.
        is_plain = type(holder) in (type, abc.ABCMeta) and not issubclass(holder, tuple)
        if not is_plain or holder.__module__ != module.__name__:
            raise NeedsRestartError(f"{name} changed, and {part} is not a plain class")
    return holder


def _pair_up(
    old: CodeType, new: CodeType, edit: Edit, successors: dict[CodeType, CodeType]
) -> None:
    """Find each code's successor. What lies inside a changed function has none."""
    kept = [code for code in _children(new) if code.co_qualname not in edit.added]
    if [code.co_qualname for code in _children(old)] != [code.co_qualname for code in kept]:
        raise NeedsRestartError(f"{Path(old.co_filename).name} changed")
    for before, after in zip(_children(old), kept, strict=True):
        if _key(before) not in edit.bodies:
            _pair_up(before, after, edit, successors)
        successors[before] = after


def _keep_closures(body: list[ast.stmt], prefix: str, old: dict[str, CodeType]) -> None:
    """Let a method gain or lose `super()`, which Python serves from a closure that cannot change.

    One that had that closure names `super` at its end. One that had none gets super(Wolf, self).
    """
    for node in body:
        if isinstance(node, ast.ClassDef):
            _keep_closures(node.body, f"{prefix}{node.name}.", old)
        elif isinstance(node, ast.FunctionDef) and (code := old.get(prefix + node.name)):
            calls = [child for child in ast.walk(node) if isinstance(child, ast.Call)]
            calls = [c for c in calls if isinstance(c.func, ast.Name) and c.func.id == "super"]
            if "__class__" in code.co_freevars and not calls:
                node.body += ast.parse("if False: super").body
            elif "__class__" not in code.co_freevars and prefix and node.args.args:
                written = f"__import__('builtins').super({prefix[:-1]}, {node.args.args[0].arg})"
                for call in calls:
                    model: Any = ast.parse(written, mode="eval").body
                    for part in ast.walk(model):
                        ast.copy_location(part, call)
                    call.func, call.args = model.func, call.args or model.args


def _add(
    module: ModuleType, name: str, node: ast.FunctionDef, code: CodeType, tree: ast.Module
) -> None:
    holder, decorators = holder_of(module, name), [last_name(d) for d in node.decorator_list]
    is_plain = set(decorators) <= edits.PLAIN_DECORATORS and not node.name.startswith("__")
    is_plain &= all(map(edits.is_literal, node.args.defaults)) and not node.args.kwonlyargs
    if not is_plain or not _could_be_defined(module, node, tree):
        raise NeedsRestartError(f"{name} is new, and is more than a plain function")
    if _takes_a_place(holder, node.name):
        raise NeedsRestartError(f"{name} is new, and takes the place of something in use")
    defaults = tuple(value_of(default) for default in node.args.defaults)
    closure = tuple(CellType(holder) for _ in code.co_freevars)
    function: Any = FunctionType(code, vars(module), node.name, defaults or None, closure)
    for decorator in decorators:
        if decorator != "override":
            function = getattr(builtins, str(decorator))(function)
    setattr(holder, node.name, function)


def value_of(literal: ast.expr) -> object:
    """Return the value of a literal. One such as 1 / 0 fails again, and better, at a start."""
    try:
        return eval(compile(ast.Expression(literal), "<constant>", "eval"), {})
    except (ArithmeticError, TypeError, ValueError):
        raise NeedsRestartError(f"{ast.unparse(literal)} has no value") from None


def _could_be_defined(module: ModuleType, node: ast.FunctionDef, tree: ast.Module) -> bool:
    """Return whether a start would come to a function, and know the names in its first line."""
    above = [statement for statement in tree.body if (statement.end_lineno or 0) < node.lineno]
    lines = [
        statement
        for statement in above
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
    ]
    if any(last_name(part) in _LAUNCHES for line in lines for part in ast.walk(line)):
        return False
    heading: list[ast.AST] = [*node.decorator_list]
    if "annotations" not in vars(module):  # As after `from __future__ import annotations`.
        heading += filter(None, [node.args, node.returns])
    below = {definition.name for definition in definitions_in(tree.body[len(above) :])}
    known = (vars(module).keys() - below) | vars(builtins).keys()
    return all(n.id in known for part in heading for n in ast.walk(part) if isinstance(n, ast.Name))


def _takes_a_place(holder: Any, name: str) -> bool:
    """Return whether something that goes by this name would be left with the old meaning."""
    if name in vars(holder) or name in getattr(holder, "__abstractmethods__", ()):
        return True
    methods = (thing for thing in gc.get_objects() if type(thing) is MethodType)
    return isinstance(holder, type) and any(
        holder in type(method.__self__).__mro__ and getattr(method.__func__, "__name__", "") == name
        for method in methods
    )


def _key(code: CodeType) -> tuple[str, int]:
    return code.co_qualname, code.co_firstlineno


def _children(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]
