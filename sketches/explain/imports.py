"""Diagnose an import that is missing, goes in a circle, or asks for homework not yet written."""

import ast
import re
from pathlib import Path

from sketches.explain.crash import Crash, file_of
from sketches.runtime import unwritten
from sketches.source import syntax
from sketches.source.slip import Slip

_MODULES = ("csv", "json", "math", "os", "random", "sketches", "sys", "time")
_HOMES = {
    "abc": ("ABC", "abstractmethod"),
    "dataclasses": ("dataclass",),
    "enum": ("Enum",),
    "pathlib": ("Path",),
    "typing": ("ClassVar", "NamedTuple", "Protocol", "TYPE_CHECKING", "overload"),
    "typing_extensions": ("override",),
}


def circular_import(crash: Crash) -> Slip | None:
    """A file asks for a name of another, which is itself waiting for this file."""
    if isinstance(crash.error, ImportError):
        wanted = crash.error.name
    elif isinstance(crash.error, AttributeError):
        wanted = getattr(crash.error.obj, "__name__", None)
    else:
        return None
    for step in crash.steps:
        is_loading = step.tb_frame.f_code.co_name == "<module>"
        if is_loading and step.tb_frame.f_globals["__name__"] == wanted != "__main__":
            if file_of(step) == crash.file:
                return None
            cause = f"{Path(file_of(step)).name} and {Path(crash.file).name} import each other."
            return crash.slip(cause, "move one of the imports into the method that needs it.")
    return None


def unwritten_homework(crash: Crash) -> Slip | None:
    """A starter imports a file or a class that a later step creates."""
    if not (isinstance(crash.error, ImportError) and crash.error.name):
        return None
    _, _, module = crash.error.name.partition(".")
    name = re.match(r"cannot import name '(\w+)'", crash.message)
    file = f"{module.replace('.', '/')}.py"
    advice = unwritten.advice(Path(crash.file), file, name[1] if name else "")
    return crash.slip(*advice) if advice else None


def missing_import(crash: Crash) -> Slip | None:
    """A name belongs to a file beside this one, or to one of Python's own modules."""
    if type(crash.error) is not NameError or not (name := crash.error.name):
        return None
    cause = f"Python does not know the name {name}"
    if _is_in_type_hint(crash) and name[0].isupper() and not _library_import(crash, name):
        return crash.slip(f"{cause} yet.", f'put the type hint in quotes: "{name}".')
    if line := _library_import(crash, name):
        return crash.slip(f"{cause}.", f"add `{line}` at the top.")
    if name in dir(crash.frame.f_locals.get("self")):
        return None
    package = crash.frame.f_globals.get("__package__")
    for file in sorted(Path(crash.file).parent.glob("*.py")):
        if file != Path(crash.file) and file.stem.isidentifier() and _defines(file, name):
            module = f"{package}.{file.stem}" if package else file.stem
            cause = f"{name} is in {file.name}, and this file does not import it."
            return crash.slip(cause, f"add `from {module} import {name}` at the top.")
    return None


def _library_import(crash: Crash, name: str) -> str | None:
    if name in _MODULES and isinstance(crash.parent, ast.Attribute):
        return f"import {name}"
    return next((f"from {home} import {name}" for home in _HOMES if name in _HOMES[home]), None)


def _is_in_type_hint(crash: Crash) -> bool:
    for node in ast.walk(syntax.tree_of(crash.file)):
        hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if hint is not None and crash.node in list(ast.walk(hint)):
            return True
    return False


def _defines(file: Path, name: str) -> bool:
    """A folder may hold many unrelated sketches, so a variable such as `x` does not count."""
    for node in syntax.tree_of(str(file)).body:
        match node:
            case ast.ClassDef(defined) | ast.FunctionDef(defined) if defined == name:
                return True
            case ast.Assign([ast.Name(defined)]) if defined == name and name.isupper():
                return True
    return False
