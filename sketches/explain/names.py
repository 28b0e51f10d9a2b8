"""Diagnose a name that is missing or misspelt."""

import ast
import inspect
import re
import sys
from collections.abc import Collection
from pathlib import Path
from types import ModuleType

import typing_extensions

from sketches.explain import user_files
from sketches.explain.crash import Crash, is_sketch
from sketches.explain.lint import shadows
from sketches.explain.user_files import FLAGS
from sketches.runtime import imported_mode, internals, paths
from sketches.source import spelling, syntax
from sketches.source.slip import Slip

# Processing's names that py5 does not merely spell in snake_case.
_RENAMED = FLAGS | {
    "exit": "exit_sketch",
    "map": "remap",
    "get": "get_pixels",
    "set": "set_pixels",
    "filter": "apply_filter",
    "pvector": "Py5Vector",
    "create_canvas": "size",
}


_SOUND_NAMES = ("load_sound", "loadSound", "SoundFile", "Minim")


def unknown_attribute(crash: Crash) -> Slip | None:
    """`self.mouseX`, `py5.noStroke`, or a field that is not set yet."""
    if not (isinstance(crash.error, AttributeError) and isinstance(crash.node, ast.Attribute)):
        return None
    owner, name, written = crash.error.obj, crash.node.attr, ast.unparse(crash.node.value)
    if crash.error.name != name or owner is None:
        return None
    if isinstance(owner, ModuleType) and owner.__name__ in sys.stdlib_module_names:
        file = Path(getattr(owner, "__file__", None) or "")
        return (
            crash.slip(*shadows.advice(file)) if file.name and paths.is_users(str(file)) else None
        )
    is_py5 = is_sketch(owner) or getattr(owner, "__name__", None) == "py5"
    if not (
        is_py5 or user_files.files_of_class(type(owner)) or type(owner).__module__.startswith("py5")
    ):
        return None
    set_it = f"give it a value in {'setup' if is_sketch(owner) else '__init__'}()."
    cause = f"{written} has nothing named {name}."
    if is_py5 and name in _SOUND_NAMES:
        return crash.slip(cause, _sound_advice(crash))
    known = set(dir(owner)) - set(internals.hook_arguments() if is_py5 else ())
    if _is_assigned_in(name, type(owner)):
        return crash.slip(f"{written}.{name} has no value yet.", set_it)
    if meant := _renamed(name, known) or _misspelt(crash, name, owner, known):
        return crash.slip(cause, f"write {written}.{meant}.")
    return crash.slip(cause, f"check its spelling. If it is your own, {set_it}")


def unmarked_helper(crash: Crash) -> Slip | None:
    """An imported-mode sketch has py5's names without asking. A file that it imports has not."""
    name = crash.error.name if isinstance(crash.error, NameError) else None
    is_prepared = [imported_mode.is_prepared(step.tb_frame.f_globals) for step in crash.steps]
    if name not in internals.public_names() or is_prepared[-1] or not any(is_prepared):
        return None
    if "py5" in crash.frame.f_globals or name in dir(crash.frame.f_locals.get("self")):
        return None
    cause = f"{Path(crash.file).name} does not get py5's names, such as {name}, as the sketch does."
    return crash.slip(cause, "put the line `# PY5 IMPORTED MODE CODE` at its top.")


def newer_typing_name(crash: Crash) -> Slip | None:
    """`typing` has `override` only from Python 3.12 on."""
    found = re.match(
        r"(?:cannot import name|module 'typing' has no attribute) '(\w+)'", crash.message
    )
    if not (found and "'typing'" in crash.message and found[1] in typing_extensions.__all__):
        return None
    cause = f"Python {sys.version_info.major}.{sys.version_info.minor} has no typing.{found[1]}."
    return crash.slip(cause, f"write `from typing_extensions import {found[1]}`.")


def unknown_name(crash: Crash) -> Slip | None:
    """A bare name that needs `self.` or `py5.` before it, or `global`."""
    found = re.search(r"'(\w+)'", crash.message)
    if not (isinstance(crash.error, NameError) and found):
        return None
    name, frame = found[1], crash.frame
    this = frame.f_locals.get("self")
    if isinstance(crash.error, UnboundLocalError):
        cause = f"{frame.f_code.co_name}() assigns to {name}, which makes it a local variable."
        if name in frame.f_globals or _is_global_elsewhere(name, crash.file):
            return crash.slip(cause, f"start the function with `global {name}`.")
        if name in getattr(this, "__dict__", ()):
            return crash.slip(cause, f"write self.{name} for the field.")
        return None
    cause = f"Python does not know the name {name}."
    if name in _SOUND_NAMES:
        return crash.slip(cause, _sound_advice(crash))
    if this is not None and name in dir(this) and name not in FLAGS:
        return crash.slip(cause, f"write self.{name}.")
    if name == "py5":
        is_helper = frame.f_globals.get("__name__") != "__main__"
        ending = "" if is_helper else ", and end the file with py5.run_sketch()"
        return crash.slip(cause, f"add `import py5` at the top{ending}.")
    own = [other for other in [*frame.f_locals, *frame.f_globals] if not other.startswith("__")]
    if meant := _renamed(name, own):
        return crash.slip(cause, f"write {meant}.")
    if "py5" in sys.modules and (meant := _renamed(name, internals.public_names())):
        return crash.slip(
            cause,
            f"write {'py5.' if meant.startswith('Py5') and crash.prefix else crash.prefix}{meant}.",
        )
    if _is_local_elsewhere(name, crash.file):
        where = (
            f"write self.{name} in both places"
            if this is not None
            else f"write `global {name}` where it is set"
        )
        return crash.slip(f"{name} is a local variable of another function.", f"{where}.")
    if meant := spelling.closest(name, [*own, *frame.f_builtins]):
        return crash.slip(cause, f"write {meant}.")
    return None


def _sound_advice(crash: Crash) -> str:
    sketch = crash.prefix.rstrip(".") or "get_current_sketch()"
    return (
        "py5 has no sound of its own. Write `from sketches import load_sound`, and then "
        f'`load_sound({sketch}, "hop.wav").play()`.'
    )


def _renamed(name: str, known: Collection[str]) -> str | None:
    """Return the known name that this one is in Java or Processing."""
    snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    return next((guess for guess in (name, _RENAMED.get(snake), snake) if guess in known), None)


def _misspelt(crash: Crash, name: str, owner: object, known: Collection[str]) -> str | None:
    """Return the method that a call misspells, or the field that any other use misspells."""
    is_called = isinstance(crash.parent, ast.Call) and crash.parent.func is crash.node
    fitting = [
        other
        for other in known
        if _is_callable(inspect.getattr_static(owner, other, None)) == is_called
        and not other.startswith("__")
    ]
    return spelling.closest(name, fitting)


def _is_callable(member: object) -> bool:
    return callable(member) or isinstance(member, classmethod)


def _is_assigned_in(name: str, owner: type) -> bool:
    return any(
        isinstance(node, ast.Attribute) and syntax.is_stored(node) and node.attr == name
        for _, node in syntax.nodes_in(user_files.files_of_class(owner))
    )


def _is_global_elsewhere(name: str, file: str) -> bool:
    return any(isinstance(n, ast.Global) and name in n.names for _, n in syntax.nodes_in([file]))


def _is_local_elsewhere(name: str, file: str) -> bool:
    if _is_global_elsewhere(name, file):
        return False
    functions = [n for _, n in syntax.nodes_in([file]) if isinstance(n, ast.FunctionDef)]
    return any(
        isinstance(node, ast.Name) and syntax.is_stored(node) and node.id == name
        for function in functions
        if function.name in ("settings", "setup", "__init__")
        for node in ast.walk(function)
    )
