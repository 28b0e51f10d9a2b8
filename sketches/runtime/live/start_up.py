"""Know which code a sketch's start depends on. If that changes, only a new start shows it."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

from sketches.runtime import internals
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.live.edits import Edit, NeedsRestartError, last_name
from sketches.runtime.program import Program

__tracebackhide__ = True

_CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}


class StartUp(Observer):
    """Notes each function that `settings` and `setup` call."""

    hooks = ("settings", "setup")

    def attach(self, program: Program[Any]) -> None:
        self._ran: dict[int, CodeType] = {}

    def around(self, call: HookCall, proceed: Proceed) -> None:
        def note(frame: FrameType, event: str, value: object) -> None:
            self._ran[id(frame.f_code)] = frame.f_code

        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            proceed(call)
        finally:
            sys.setprofile(previous)

    def check(self, edit: Edit, trees: dict[str, ast.Module]) -> None:
        """Raise NeedsRestartError if the start used what an edit changes. `trees` are by file."""
        ran = [code for code in self._ran.values() if code.co_filename in trees]
        called, read = _used_outside_hooks(trees.values())
        called_by_hooks = {code.co_qualname for code in ran}
        read_by_hooks = {name for code in ran for name in code.co_names}
        for name in edit.names:
            own_name = name.rpartition(".")[2]
            if own_name in {*self.hooks, *_CONSTRUCTORS} and name not in edit.constants:
                raise NeedsRestartError(f"{name} changed")
            is_in_hooks = own_name in read_by_hooks
            if name in edit.constants:
                is_used = is_in_hooks or own_name in read
            elif name in edit.added:  # It may take the place of a parent's method.
                is_used = is_in_hooks or own_name in called
            else:
                is_used = name in called_by_hooks or own_name in called
            if is_used:
                raise NeedsRestartError(f"{name} changed, and the sketch used it to start")


def _used_outside_hooks(trees: Collection[ast.Module]) -> tuple[set[str], set[str]]:
    """Return the names that importing and constructors may call, and those that they may read.

    The imports were over before anything could watch them, so this goes by names in the source.
    """
    definitions = [node for tree in trees for node in definitions_in(tree.body)]
    top = [node for tree in trees for node in run_at_once(tree.body)]
    called, read = set(_CONSTRUCTORS), set[str]()
    for node in top:
        if isinstance(node, ast.Call):  # As in map(f, ...), what is handed over may be called.
            called |= {last_name(one) for one in (*node.args, *(k.value for k in node.keywords))}
        called |= {last_name(one) for one in getattr(node, "decorator_list", ())}
    waiting, followed = top, set[ast.AST]()
    while waiting:
        called |= {last_name(node.func) for node in waiting if isinstance(node, ast.Call)}
        read |= {last_name(n) for n in waiting if isinstance(getattr(n, "ctx", None), ast.Load)}
        for node in definitions:
            if isinstance(node, ast.ClassDef) and node.name in called:  # Its operators may run.
                called |= {n for m in node.body if (n := getattr(m, "name", "")).startswith("__")}
            elif "property" in map(last_name, node.decorator_list) and node.name in read:
                called.add(node.name)
        called -= internals.hook_arguments().keys()  # Many classes have a `draw`.
        reached = {node for node in definitions if node.name in called} - followed
        followed |= reached
        bodies = [node.body for node in reached if isinstance(node, ast.FunctionDef)]
        waiting = [node for body in bodies for line in body for node in ast.walk(line)]
        waiting += [node for node in reached if isinstance(node, ast.ClassDef)]
    return called, read


def definitions_in(body: list[ast.stmt]) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Yield a file's classes, methods and functions, but none from inside a function."""
    yield from (n for n in run_at_once(body) if isinstance(n, ast.FunctionDef | ast.ClassDef))


def run_at_once(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield each node that is outside the body of any function."""
    for node in nodes:
        yield node
        later = node.body if isinstance(node, ast.FunctionDef) else []
        yield from run_at_once(one for one in ast.iter_child_nodes(node) if one not in later)
