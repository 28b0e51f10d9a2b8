"""Catch a file's call of `run_sketch()`, so that the sketch can run our way and not py5's."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sketches.errors import problem

if TYPE_CHECKING:
    import py5

    from sketches.runtime.program import Program

__tracebackhide__ = True


class Options(NamedTuple):
    """What to open along with a sketch. Each field has a command-line flag of the same name."""

    xray: bool = False
    trace: bool = False
    watch: bool = False
    full_screen: bool = False

    def merged_with(self, other: Options) -> Options:
        """Return the options that are on in either."""
        return Options(*(mine or theirs for mine, theirs in zip(self, other, strict=True)))


class Launch(NamedTuple):
    """A request to open a sketch."""

    program: Program[Any]
    options: Options = Options()
    blocks: bool = True  # Whether the caller waits until the window has closed.
    hint: str = ""  # How to use the sketch, in a line for each thing.


Launcher = Callable[[Launch], None]

_launchers: list[Launcher] = []


@contextlib.contextmanager
def redirected(launcher: Launcher) -> Iterator[None]:
    """Hand each launch in this block to a launcher, be it by `run_sketch()` or `sketches.run()`."""
    _launchers.append(launcher)
    try:
        yield
    finally:
        _launchers.remove(launcher)


def current_launcher() -> Launcher | None:
    """Return the launcher of the innermost `redirected` block."""
    return _launchers[-1] if _launchers else None


def intercept() -> None:
    """Put our launch in the place of py5's. With no `redirected` block, py5's still runs."""
    import py5

    from sketches.runtime import internals, java_output, overwritten, paths, setup_split
    from sketches.runtime.program import from_target

    paths.put_main_file_in_its_package()
    overwritten.remember_originals()
    java_output.quieten_early_loads(py5.Sketch)
    internals.replace_setup_split(setup_split.cutoffs)
    internals.accept_names_of_colours()
    internals.replace_launch(_on_launch)
    run_sketch = py5.Sketch.run_sketch

    def checked(sketch: py5.Sketch, *args: Any, **kwargs: Any) -> None:
        if not internals.is_initialised(sketch):
            from_target(lambda: sketch)  # Its error names the `__init__` at fault.
        run_sketch(sketch, *args, **kwargs)

    py5.Sketch.run_sketch = functools.wraps(run_sketch)(checked)  # type: ignore


def _on_launch(
    as_usual: Callable[[dict[str, Callable[..., object]]], None],
    sketch: py5.Sketch,
    hooks: dict[str, Callable[..., object]],
    block: bool | None,
    py5_options: list[str] | None,
    sketch_args: list[str] | None,
) -> None:
    import py5

    from sketches.runtime import debugging, internals
    from sketches.runtime.program import Program, from_target

    launcher = current_launcher()
    # py5.render_frame() and its like draw with a sketch of py5's own.
    if launcher is None or type(sketch).__module__ == "py5.render_helper":
        _require_a_display()
        hooks = debugging.traceable(_keeping_the_keys(sketch, hooks))
        with debugging.unwatched():
            as_usual(hooks)
        return
    if sketch is py5.get_current_sketch():
        internals.name_split_hooks(hooks)
        program = Program(sketch, Path.cwd(), hooks)
    else:
        program = from_target(lambda: sketch)
    program.py5_options, program.sketch_args = py5_options or (), sketch_args or ()
    launcher(Launch(program, blocks=block is None or block))


def _keeping_the_keys(
    sketch: py5.Sketch, hooks: dict[str, Callable[..., object]]
) -> dict[str, Callable[..., object]]:
    """Return hooks that give the canvas the keys after `setup`, as a Window does."""
    from sketches.runtime.applet import Applet

    if "setup" not in hooks:
        return hooks

    def setup() -> None:
        hooks["setup"]()
        Applet(sketch).give_canvas_the_keys()

    return hooks | {"setup": setup}


def _require_a_display() -> None:
    """Left alone with no display, Processing ends the whole process without a word."""
    import jpype

    if jpype.JClass("java.awt.GraphicsEnvironment").isHeadless():
        raise problem(
            "run_sketch() was called, but no window can open here.",
            'put that call under `if __name__ == "__main__":`, so that importing the file opens '
            'nothing. Or give play() the file itself, as in play("ball.py").',
        )
