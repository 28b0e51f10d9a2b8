"""A sketch that is ready to start, however it was written."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sketches.errors import problem
from sketches.runtime import internals, paths
from sketches.runtime.internals import Callback
from sketches.source.slip import Slip

if TYPE_CHECKING:
    import py5

SketchT = TypeVar("SketchT", bound="py5.Sketch")


@dataclass(eq=False)
class Program(Generic[SketchT]):
    """A sketch, its hooks, and where it came from."""

    sketch: SketchT
    folder: Path  # Where relative paths start.
    functions: dict[str, Callback] | None = None  # The hooks, if they are not methods.
    module: ModuleType | None = None  # The file that was run, if one was.
    py5_options: Sequence[str] = ()
    sketch_args: Sequence[str] = ()

    def hook(self, name: str) -> Callback | None:
        """Return what to call for a hook now, or None if the sketch has nothing for it."""
        if self.functions is not None:
            return self.functions.get(name)
        if name not in self.sketch.__dict__:
            # py5 is slow to say that a sketch lacks a name, so its class is asked first.
            is_method = callable(getattr(type(self.sketch), name, None))
            return getattr(self.sketch, name) if is_method else None
        if callable(own := self.sketch.__dict__[name]):
            return own  # type: ignore[no-any-return]
        # A field may have a hook's name, as in `self.key_pressed = True`. py5 still calls the hook.
        method = getattr(type(self.sketch), name, None)
        return method.__get__(self.sketch) if callable(method) else None


def argument_count(function: Callable[..., Any]) -> int | None:
    """Count a function's arguments as py5 does. It accepts no *args and no keyword-only ones."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # It is a method with no `self`.
        return None
    if any(parameter.kind > parameter.POSITIONAL_OR_KEYWORD for parameter in parameters):
        return None
    return len(parameters)


def from_target(target: Callable[[], SketchT]) -> Program[SketchT]:
    """Make a program from a Sketch subclass, or from a function that returns a sketch."""
    import py5

    fix = "pass a subclass of py5.Sketch, or a function that returns a new sketch."
    if not callable(target):
        raise problem(f"An object of type {type(target).__name__} cannot make a sketch.", fix)
    sketch = target()
    if not isinstance(sketch, py5.Sketch):
        raise problem(f"An object of type {type(sketch).__name__} is not a sketch.", fix)
    if not internals.is_initialised(sketch):
        raise missing_super(type(sketch)).as_error()
    if not sketch.is_ready:
        raise problem("This sketch has run already, and a sketch runs only once.", fix)
    return Program(sketch, paths.folder_of_class(type(sketch)))


def own_methods(owner: type) -> Iterator[tuple[str, FunctionType]]:
    """Yield the methods of a class and of its parents, leaving out py5's."""
    for parent in owner.__mro__:
        if parent.__module__.partition(".")[0] != "py5":
            for name, value in vars(parent).items():
                if isinstance(value, FunctionType):
                    yield name, value


def missing_super(sketch_class: type) -> Slip:
    """Return the slip of the first `__init__` that does not pass the call on to py5's."""
    inits = [method for name, method in own_methods(sketch_class) if name == "__init__"]
    codes = [inspect.unwrap(init).__code__ for init in inits]
    code = next((code for code in codes if "__init__" not in code.co_names), codes[-1])
    cause = "__init__() does not call super().__init__()."
    return Slip(code.co_filename, code.co_firstlineno, cause, "make that call its first line.")
