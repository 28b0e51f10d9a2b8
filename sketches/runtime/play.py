"""Put a class or a file on a stage."""

from __future__ import annotations

import contextlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, overload

from sketches.errors import SketchWarning
from sketches.runtime import internals, overwritten
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program, SketchT, from_target
from sketches.runtime.script import Script
from sketches.runtime.slips.explain import explained
from sketches.runtime.slips.suspects import suspects
from sketches.runtime.stage import Stage

__tracebackhide__ = True


@overload
def play(
    target: Callable[[], SketchT], *, observers: Sequence[Observer] = (), warns: bool = True
) -> contextlib.AbstractContextManager[Stage[SketchT]]: ...


@overload
def play(
    target: str | os.PathLike[str] | Script,
    *,
    observers: Sequence[Observer] = (),
    warns: bool = True,
) -> contextlib.AbstractContextManager[Stage[Any]]: ...


@contextlib.contextmanager
def play(
    target: Any, *, observers: Sequence[Observer] = (), warns: bool = True
) -> Iterator[Stage[Any]]:
    """Start a sketch, and stop after its `setup`.

    The target is a Sketch subclass, a function that returns a sketch, or a file in any mode.
    If it `warns`, each likely slip in the source is a SketchWarning.
    """
    with contextlib.ExitStack() as stack:
        stack.callback(overwritten.restore)
        try:
            if isinstance(target, str | os.PathLike | Script):
                script = target if isinstance(target, Script) else Script(Path(target))
                program = stack.enter_context(_loaded(script))
                observers = [*observers, _AsMain(script)]
            else:
                program = from_target(target)
        except Exception as error:
            raise explained(error) from error.__cause__
        for slip in suspects(program) if warns else ():
            warnings.warn_explicit(slip.advice, SketchWarning, slip.file, slip.line)
        yield stack.enter_context(Stage(program, observers))


@contextlib.contextmanager
def _loaded(script: Script) -> Iterator[Program[Any]]:
    """Load a file for a block. In module mode, it has a fresh `py5.get_current_sketch()`."""
    _renew_current_sketch()
    try:
        with script.importable():
            with script.as_main():
                program = script.load().program
            yield program
    finally:
        _renew_current_sketch()


def _renew_current_sketch() -> None:
    py5 = sys.modules.get("py5")
    if py5 is not None and not py5.get_current_sketch().is_ready:
        internals.set_current_sketch(py5.Sketch())


class _AsMain(Observer):
    """Makes a file the main program during its hooks. Between them, the test keeps its own."""

    def __init__(self, script: Script) -> None:
        self._script = script

    def attach(self, program: Program[Any]) -> None:
        self._program = program

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if self._program.functions is not None:  # Two such files may be on stage at once.
            internals.set_current_sketch(self._program.sketch)
        with self._script.as_main():
            proceed(call)
