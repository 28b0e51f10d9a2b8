"""Know which code a sketch's start depends on. If that changes, only a new start shows it."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

from sketches.live.edits import Edit, NeedsRestartError
from sketches.runtime import internals
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program
from sketches.source.syntax import last_name

__tracebackhide__ = True

_CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}


class StartUp(Observer):
    """Notes each function that `settings` and `setup` call."""

    hooks = ("settings", "setup")

    def attach(self, program: Program[Any]) -> None:
        self._ran: dict[int, CodeType] = {}
        self._sketch_class = type(program.sketch).__name__

    def around(self, call: HookCall, proceed: Proceed) -> None:
        def note(frame: FrameType, event: str, value: object) -> None:
            self._ran[id(frame.f_code)] = frame.f_code

        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            proceed(call)
        finally:
            sys.setprofile(previous)

    def check(self, edits: Iterable[Edit], trees: dict[str, ast.Module]) -> None:
        """Raise NeedsRestartError if the start used what edits change. `trees` are by file."""
        ran = [code for code in self._ran.values() if code.co_filename in trees]
        before = _BeforeHooks(trees.values(), self._sketch_class)
        read = before.read | {name for code in ran for name in code.co_names}
        called = {code.co_qualname for code in ran} | before.called
        for edit in edits:
            for name in edit.names:
                own_name = name.rpartition(".")[2]
                if own_name in {*self.hooks, *_CONSTRUCTORS} and name not in edit.constants:
                    raise NeedsRestartError(f"{name} changed")
                is_a_body = name not in edit.constants and name not in edit.added
                was_used = (name in called) if is_a_body else (own_name in read)
                if was_used:
                    raise NeedsRestartError(f"{name} changed, and the sketch used it to start")


class _BeforeHooks:
    """What the files may have called and read before `settings`, when nothing watched them yet.

    This goes by names in the source. Under `if __name__ == "__main__":` stand whole commands that
    never ran, so there a method counts only if it is called on `self` or on its class.
    """

    def __init__(self, trees: Collection[ast.Module], sketch_class: str) -> None:
        self.called: set[str] = set()
        self.read: set[str | None] = set()
        self._entered: set[ast.AST] = set()
        self._hooks = internals.hook_arguments()
        self._by_name: dict[str | None, list[tuple[str, ast.FunctionDef | ast.ClassDef]]] = {}
        for tree in trees:
            self._index(tree.body, "")
        lines = [line for tree in trees for line in tree.body]
        mains = [
            line for line in lines if "__name__" in ast.dump(getattr(line, "test", ast.Pass()))
        ]
        self._follow(run_at_once(line for line in lines if line not in mains), is_strict=False)
        self._follow(run_at_once(mains), is_strict=True)
        self._call(sketch_class, is_strict=True)

    def _index(self, body: list[ast.stmt], prefix: str) -> None:
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                self._by_name.setdefault(node.name, []).append((prefix + node.name, node))
            if isinstance(node, ast.ClassDef):
                self._index(node.body, f"{prefix}{node.name}.")

    def _follow(self, nodes: Iterable[ast.AST], *, is_strict: bool) -> None:
        for node in nodes:
            used = [*getattr(node, "decorator_list", ())]
            if isinstance(node, ast.Call):  # As in map(f, ...), what is handed over may be called.
                handed = [*node.args, *(keyword.value for keyword in node.keywords)]
                used += [node.func, *(child for child in handed if isinstance(child, ast.Name))]
            if isinstance(getattr(node, "ctx", None), ast.Load):
                self.read.add(name := last_name(node))
                if any(child.decorator_list for _, child in self._by_name.get(name, ())):
                    used.append(node)  # It may be a property.
            for child in used:
                owner = last_name(child.value) if isinstance(child, ast.Attribute) else "self"
                if not is_strict or owner == "self" or owner in self._by_name:
                    self._call(last_name(child), is_strict=is_strict)

    def _call(self, name: str | None, *, is_strict: bool) -> None:
        # A hook is left out, since many classes have a `draw`.
        is_meant = name and not name.startswith("__") and name not in self._hooks
        if is_meant:
            for full_name, node in self._by_name.get(name, ()):
                self._enter(full_name, node, is_strict=is_strict)

    def _enter(self, name: str, node: ast.FunctionDef | ast.ClassDef, *, is_strict: bool) -> None:
        if node in self._entered:
            return
        self.called.add(name)
        self._entered.add(node)
        if isinstance(node, ast.FunctionDef):
            self._follow(
                (child for line in node.body for child in ast.walk(line)), is_strict=is_strict
            )
            return
        for parent in node.bases:
            self._call(last_name(parent), is_strict=is_strict)
        for method in node.body:  # Python calls the constructor and the operators.
            if isinstance(method, ast.FunctionDef) and method.name.startswith("__"):
                self._enter(f"{name}.{method.name}", method, is_strict=is_strict)


def definitions_in(body: list[ast.stmt]) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Yield a file's classes, methods and functions, but none from inside a function."""
    yield from (n for n in run_at_once(body) if isinstance(n, ast.FunctionDef | ast.ClassDef))


def run_at_once(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield each node that is outside the body of any function."""
    for node in nodes:
        yield node
        later = node.body if isinstance(node, ast.FunctionDef) else []
        yield from run_at_once(child for child in ast.iter_child_nodes(node) if child not in later)
