"""Find the slips that py5 would pass over in silence, such as a misspelt hook."""

from __future__ import annotations

import ast
import difflib
import inspect
import itertools
import textwrap
from collections.abc import Iterator
from types import FunctionType
from typing import TYPE_CHECKING

from sketches import py5_internals
from sketches.errors import SketchError

if TYPE_CHECKING:
    import py5

_SETTINGS_ONLY = ("size", "full_screen", "smooth", "no_smooth", "pixel_density")
_ALIKE = 0.87  # Of difflib's ratio: key_press is like key_pressed, mouse_over unlike mouse_moved.
_NO_SUPER = ("__init__() does not call super().__init__().", "make that call its first line.")


def check_class(sketch_class: type[py5.Sketch]) -> None:
    """Raise a SketchError that gives the file, line and fix of each slip in a sketch's class."""
    slips = list(_check_init(sketch_class))
    for name, method in _own_methods(sketch_class):
        if name in py5_internals.hook_arguments():
            slips += _check_arguments(sketch_class, name, method)
            slips += _check_settings_calls(name, method)
        else:
            slips += _check_spelling(sketch_class, name, method)
    if slips:
        raise SketchError("\n".join(slips))


def check_instance(sketch: py5.Sketch) -> None:
    """Raise a SketchError if the chain of `__init__` methods stopped short of py5's."""
    if not py5_internals.is_initialised(sketch):
        inits = [method for name, method in _own_methods(type(sketch)) if name == "__init__"]
        culprit = next((init for init in inits if not _passes_on(init)), inits[0])
        raise SketchError(_slip(culprit, *_NO_SUPER))


def _own_methods(sketch_class: type[py5.Sketch]) -> Iterator[tuple[str, FunctionType]]:
    """Give the methods of the class and its parents, up to py5's own."""
    for owner in sketch_class.__mro__:
        if _is_py5s(owner):
            continue
        for name, value in vars(owner).items():
            if isinstance(value, FunctionType):
                yield name, value


def _check_init(sketch_class: type[py5.Sketch]) -> Iterator[str]:
    """Check the `__init__` that runs first. `check_instance` sees to the rest of the chain."""
    for owner in itertools.takewhile(lambda owner: not _is_py5s(owner), sketch_class.__mro__):
        method = vars(owner).get("__init__")
        if isinstance(method, FunctionType):
            if not _passes_on(method):
                yield _slip(method, *_NO_SUPER)
            return


def _passes_on(init: FunctionType) -> bool:
    return "__init__" in inspect.unwrap(init).__code__.co_names


def _check_arguments(sketch_class: type, name: str, method: FunctionType) -> Iterator[str]:
    allowed = py5_internals.hook_arguments()[name]
    if getattr(sketch_class, name) is method and _argument_count(method) not in allowed:
        forms = " or ".join(f"`def {name}(self{', event' * count}):`" for count in allowed)
        fix = f"write {forms}."
        if name.startswith("mouse"):
            fix += " The pointer is at self.mouse_x, self.mouse_y."
        elif name.startswith("key"):
            fix += " The key is self.key."
        given = ", ".join(inspect.signature(method).parameters)
        yield _slip(method, f"py5 will never call {name}({given}): the arguments are wrong.", fix)


def _check_settings_calls(name: str, method: FunctionType) -> Iterator[str]:
    if name == "settings":
        return
    for line, node in _nodes(method):
        match node:
            case ast.Call(ast.Attribute(ast.Name("self"), call)) if call in _SETTINGS_ONLY:
                cause = f"{call}() does not work in {name}(): the window is already open by then."
                yield _slip(method, cause, "move this line into `def settings(self):`.", line)


def _check_spelling(
    sketch_class: type[py5.Sketch], name: str, method: FunctionType
) -> Iterator[str]:
    import py5

    if name.startswith("_") or hasattr(py5.Sketch, name):
        return
    hook = _meant_hook(sketch_class, name, method)
    if hook is not None and not _is_used(sketch_class, name):
        cause = f"py5 will never call {name}(): the hook is named {hook}."
        fix = f"rename it to {hook}. If it is a helper, name it _{name}."
        yield _slip(method, cause, fix)


def _meant_hook(sketch_class: type, name: str, method: FunctionType) -> str | None:
    """Give the hook that this name looks like an attempt at."""
    hooks = {_letters(hook): hook for hook in py5_internals.hook_arguments()}
    letters = _letters(name)
    if letters in hooks:
        return hooks[letters]
    shuffled = [known for known in hooks if sorted(known) == sorted(letters)]
    for known in difflib.get_close_matches(letters, hooks, 1, _ALIKE) or shuffled:
        hook = hooks[known]
        is_longer_name = name.startswith(f"{hook}_") or name.endswith(f"_{hook}")
        is_other_word = letters[:2] != known[:2] and "_" not in hook and not shuffled
        is_beside_hook = hasattr(sketch_class, hook) and "_" not in hook
        fits = _argument_count(method) in py5_internals.hook_arguments()[hook]
        if fits and not (is_longer_name or is_other_word or is_beside_hook or hook == "exiting"):
            return hook
    return None


def _is_used(sketch_class: type[py5.Sketch], name: str) -> bool:
    """Say whether a method of another name mentions this one, which makes it a helper."""
    return any(
        isinstance(node, ast.Attribute) and node.attr == name
        for other_name, other in _own_methods(sketch_class)
        if other_name != name
        for _, node in _nodes(other)
    )


def _is_py5s(owner: type) -> bool:
    return owner.__module__.partition(".")[0] == "py5"


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _argument_count(method: FunctionType) -> int | None:
    """Count the arguments after `self`. py5 accepts no *args and no keyword-only ones."""
    parameters = inspect.signature(method).parameters.values()
    if any(parameter.kind > parameter.POSITIONAL_OR_KEYWORD for parameter in parameters):
        return None
    return len(parameters) - 1


def _nodes(method: FunctionType) -> Iterator[tuple[int, ast.AST]]:
    """Give each expression in a method with its line, or none if the source is not to be had."""
    try:
        lines, first = inspect.getsourcelines(method)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, SyntaxError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.expr):
            yield first + node.lineno - 1, node


def _slip(method: FunctionType, cause: str, fix: str, line: int | None = None) -> str:
    code = inspect.unwrap(method).__code__
    return f"{code.co_filename}:{line or code.co_firstlineno}: {cause}\nFix: {fix}"
