"""Put a class or a file on a stage."""

from __future__ import annotations

import contextlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from sketches.errors import SketchWarning
from sketches.explain.exceptions import explained
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.runners.stage import Stage
from sketches.runtime import internals, overwritten
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program, SketchT, from_target
from sketches.runtime.script import Script

__tracebackhide__ = True

ObserverT = TypeVar("ObserverT", bound=Observer)


@dataclass
class Watcher(Generic[ObserverT]):
    """An observer of every play, with the latest stage. See `watched_by`."""

    observer: ObserverT
    stage: Stage[Any] | None = None
    unclosed: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)


_watchers: list[Watcher[Any]] = []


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
        if warns:
            for slip in likely_slips(program):
                warnings.warn_explicit(slip.advice, SketchWarning, slip.file, slip.line)
        watcher = _watchers[-1] if _watchers else None
        stage = Stage(program, [*observers, watcher.observer] if watcher else observers)
        if watcher:
            watcher.stage = stage
        stack.enter_context(stage)
        try:
            yield stage
        except BaseException:
            if watcher:
                watcher.unclosed.push(stack.pop_all())
            raise


@contextlib.contextmanager
def watched_by(observer: ObserverT) -> Iterator[Watcher[ObserverT]]:
    """Give an observer to each sketch that is played in a block, and let no exception close it."""
    _watchers.append(Watcher(observer))
    with _watchers[-1].unclosed:
        try:
            yield _watchers[-1]
        finally:
            _watchers.pop()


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
