"""Find hooks that py5 will never call: it passes over a misspelt one in silence."""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from sketches.explain import user_files
from sketches.runtime import internals
from sketches.runtime.program import Program, argument_count, own_methods
from sketches.source import spelling, syntax
from sketches.source.slip import Slip


def uncalled_hooks(program: Program[Any]) -> Iterator[Slip]:
    """Yield a slip for each function that is meant as a hook, but is misspelt or misdeclared."""
    allowed = internals.hook_arguments()
    is_class = program.functions is None
    for name, function in _functions(program).items():
        code = inspect.unwrap(function).__code__
        count = argument_count(function)
        if is_class and count is not None:
            count -= 1  # For `self`.
        if name in allowed and count not in allowed[name]:
            given = ", ".join(inspect.signature(function).parameters)
            cause = f"py5 will never call {name}({given}): the arguments are wrong."
            fix = _argument_fix(name, is_class=is_class)
        elif (hook := _meant_hook(program, name, count)) and not _is_used(program, name):
            cause = f"py5 will never call {name}(): the hook is named {hook}."
            fix = f"rename it to {hook}. If it is a helper, name it _{name}."
        else:
            continue
        yield Slip(code.co_filename, code.co_firstlineno, cause, fix)


def _functions(program: Program[Any]) -> dict[str, FunctionType]:
    if program.functions is None:  # Reversed, so that an override wins.
        return dict(reversed(list(own_methods(type(program.sketch)))))
    names = vars(program.module) if program.module else {}
    return {
        name: value
        for name, value in names.items()
        if isinstance(value, FunctionType) and value.__globals__ is names
    }


def _argument_fix(name: str, *, is_class: bool) -> str:
    owner = "self" if is_class else "py5"
    first = ["self"] if is_class else []
    forms = [first + ["event"] * count for count in internals.hook_arguments()[name]]
    fix = "write " + " or ".join(f"`def {name}({', '.join(form)}):`" for form in forms) + "."
    if name.startswith("mouse"):
        return f"{fix} The pointer is at {owner}.mouse_x, {owner}.mouse_y."
    return f"{fix} The key is {owner}.key." if name.startswith("key") else fix


def _meant_hook(program: Program[Any], name: str, count: int | None) -> str | None:
    """Return the hook that this name looks like an attempt at."""
    allowed = internals.hook_arguments()
    if name.startswith("_") or name in allowed or name in internals.public_names():
        return None
    hook = spelling.closest(name, allowed)
    if hook is None or "".join(spelling.words(name)) == hook.replace("_", ""):
        return hook
    is_longer_name = name.startswith(f"{hook}_") or name.endswith(f"_{hook}")
    is_beside_hook = program.hook(hook) is not None and "_" not in hook
    is_unlikely = is_longer_name or is_beside_hook or hook == "exiting"
    return hook if count in allowed[hook] and not is_unlikely else None


def _is_used(program: Program[Any], name: str) -> bool:
    """Return whether code outside functions of this name mentions it, which makes it a helper."""

    def mentions(node: ast.AST) -> bool:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return False
        return syntax.last_name(node) == name or any(map(mentions, ast.iter_child_nodes(node)))

    files = user_files.with_neighbours(user_files.files_of(program))
    return any(mentions(syntax.tree_of(file)) for file in files)
