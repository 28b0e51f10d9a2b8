"""Diagnose a user's name that has taken the place of a method, or of one of py5's values."""

import ast
import inspect
import re
from pathlib import Path
from types import ModuleType

from sketches.explain import user_files
from sketches.explain.crash import Crash, file_of, is_sketch
from sketches.runtime import internals, paths
from sketches.source import syntax
from sketches.source.slip import Slip


def hidden_method(crash: Crash) -> Slip | None:
    """A field has the name of a method, so a call finds the field's value."""
    name = crash.called_name
    if not (crash.message.endswith("object is not callable") and name) or crash.frames_below:
        return None
    assert isinstance(crash.node, ast.Call)
    called, files = crash.node.func, [file_of(step) for step in crash.steps]
    if isinstance(called, ast.Attribute):
        owner = crash.value_of(called.value)
        hidden = getattr(type(owner), name, None)
        files += user_files.files_of_class(type(owner))
        is_py5s = isinstance(owner, ModuleType) and owner.__name__ == "py5"
    else:
        hidden = crash.frame.f_builtins.get(name)
        is_py5s = False
    if isinstance(hidden, property) or (is_py5s and name in internals.changing_names()):
        cause = f"{ast.unparse(called)} is a value, not a method."
        return crash.slip(cause, "leave out the () after it.")
    if not (callable(hidden) or is_py5s):
        return None
    for file, node in syntax.nodes_in(user_files.with_neighbours(reversed(files))):
        if type(node) is type(called) and syntax.is_stored(node) and syntax.last_name(node) == name:
            where = f"line {crash.line}" + (
                "" if file == crash.file else f" of {Path(crash.file).name}"
            )
            cause = f"This assignment hides the method {name}(), so the call at {where} fails."
            return Slip(
                file, node.lineno, cause, f"give the variable another name, like my_{name}."
            )
    return None


def read_only_field(crash: Crash) -> Slip | None:
    """A field was given the name of one of py5's values, such as `width` or `key`."""
    match crash.node:
        case ast.Attribute(owner, name, ast.Store()) if "has no setter" in crash.message:
            if is_sketch(crash.value_of(owner)) and name in internals.public_names():
                fix = f"give your own field another name, like my_{name}."
                if name in ("width", "height"):
                    fix += " The window's size is set by size(), in settings()."
                return crash.slip(f"{name} is py5's own, and can only be read.", fix)
    return None


def wrong_method_form(crash: Crash) -> Slip | None:
    """A method has no `self`, or has taken the name of one of py5's."""
    found = re.match(
        r"(?:.*\.)?(\w+)\(\) takes (\d+) positional arguments? but (\d+)", crash.message
    )
    if not (
        found and isinstance(crash.node, ast.Call) and isinstance(crash.node.func, ast.Attribute)
    ):
        return None
    owner, name = crash.value_of(crash.node.func.value), found[1]
    code = getattr(inspect.getattr_static(owner, name, None), "__code__", None)
    if code is None or paths.is_machinery(code.co_filename) or isinstance(owner, ModuleType):
        return None
    place = code.co_filename, code.co_firstlineno
    if code.co_varnames[: min(1, code.co_argcount)] != ("self",):
        return Slip(*place, f"The method {name} has no `self`.", "make self its first parameter.")
    if is_sketch(owner) and name in internals.public_names():
        cause = f"This method hides py5's own {name}(), so the call at line {crash.line} fails."
        return Slip(*place, cause, "give your method another name.")
    return None
