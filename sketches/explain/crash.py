"""An exception, with what there is to know about the user's line that raised it."""

from __future__ import annotations

import ast
import itertools
from types import FrameType, TracebackType
from typing import Any

from sketches.explain import line_values
from sketches.runtime import imported_mode, paths
from sketches.runtime.program import Program
from sketches.source import syntax
from sketches.source.slip import Slip


def steps_of(error: BaseException) -> list[TracebackType]:
    """Return each step of an exception's traceback, the outermost first."""
    steps, step = [], error.__traceback__
    while step is not None:
        steps.append(step)
        step = step.tb_next
    return steps


def users_steps(error: BaseException) -> list[TracebackType]:
    """Return the steps in the user's files. A program that is installed counts if no other does."""
    steps = [step for step in steps_of(error) if not paths.is_machinery(file_of(step))]
    return [step for step in steps if paths.is_users(file_of(step))] or steps


def file_of(step: TracebackType) -> str:
    """Return the file that a step is in."""
    return step.tb_frame.f_code.co_filename


class Crash:
    """What each diagnosis is handed. The exception must have passed through a user's file."""

    def __init__(self, error: BaseException, program: Program[Any] | None) -> None:
        self.error = error
        self.message = str(error)
        self.program = program
        self.steps = users_steps(error)
        self.frame: FrameType = self.steps[-1].tb_frame
        self.file, self.line = file_of(self.steps[-1]), self.steps[-1].tb_lineno
        below = steps_of(error)[steps_of(error).index(self.steps[-1]) + 1 :]
        self.frames_below = [step.tb_frame for step in below]  # Those inside py5, if any.
        self.node = self._find_node()

    def slip(self, cause: str, fix: str) -> Slip:
        """Return a slip at the line that raised the exception."""
        return Slip(self.file, self.line, cause, fix)

    @property
    def prefix(self) -> str:
        """What that line should write before py5's names: "self.", "py5." and so on."""
        if imported_mode.is_prepared(self.frame.f_globals):
            return ""
        this = self.frame.f_locals.get("self")
        if is_sketch(this):
            return "self."
        if self.program is not None and self.program.functions is None:
            return "self.processing."
        return "py5."

    @property
    def is_static(self) -> bool:
        """Whether the sketch is in static mode, where the file itself runs inside a hook."""
        outermost = self.steps[0].tb_frame
        is_in_hook = self.program is not None and outermost.f_code.co_name == "<module>"
        return is_in_hook and imported_mode.is_prepared(outermost.f_globals)

    @property
    def called_name(self) -> str | None:
        """The name of the function or method that the line was calling, if it was."""
        return syntax.last_name(self.node.func) if isinstance(self.node, ast.Call) else None

    @property
    def parent(self) -> ast.AST | None:
        """The node that holds the expression which failed."""
        nodes = ast.walk(syntax.tree_of(self.file))
        return next((node for node in nodes if self.node in [*ast.iter_child_nodes(node)]), None)

    def value_of(self, node: ast.AST) -> object:
        """Return the value of a name such as `self.processing`, running none of the user's code."""
        return line_values.value_of(node, self.frame)

    def _find_node(self) -> ast.expr | None:
        """Return the expression that was being worked out."""
        positions = self.frame.f_code.co_positions()
        _, line, _, column = next(itertools.islice(positions, self.steps[-1].tb_lasti // 2, None))
        ending_there = [
            node
            for node in ast.walk(syntax.tree_of(self.file))
            if isinstance(node, ast.expr)
            and (node.end_lineno, node.end_col_offset) == (line, column)
        ]
        return ending_there[-1] if ending_there else None


def is_sketch(value: object) -> bool:
    """Return whether a value is a sketch, without importing py5."""
    return any(owner.__module__ == "py5.sketch" for owner in type(value).__mro__)


def is_from_java(error: BaseException) -> bool:
    """Return whether an exception is Java's own, or is worded in Java's terms."""
    is_javas = any(owner.__name__ == "java.lang.Throwable" for owner in type(error).__mro__)
    return is_javas or str(error).startswith(("No matching overloads", "Ambiguous overloads"))


def receiver_of(frame: FrameType) -> Any:
    """Return the object that a method of py5's was called on. Its decorators say `self_`."""
    is_py5s = frame.f_globals.get("__name__", "").startswith("py5.")
    return frame.f_locals.get("self", frame.f_locals.get("self_")) if is_py5s else None
