"""Know which code a sketch's start depends on. If that changes, only a new start shows it."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Container, Iterable, Iterator
from types import CodeType

from sketches.live.edits import Edit, NeedsRestartError
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.source.syntax import last_name
from sketches.startup import call_log
from sketches.startup.call_log import CallLog

__tracebackhide__ = True

_CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}
# With one of these, code can read a variable without naming it.
_READS_ANY_NAME = {"getattr", "hasattr", "attrgetter", "getmembers", "__dict__"}
_READS_ANY_NAME |= {"vars", "globals", "dir", "eval", "exec"}


class StartUp(Observer):
    """Keeps a log of all that runs from the file's first line to the end of `setup`."""

    hooks = ("settings", "setup")

    def __init__(self) -> None:
        self.log = call_log.stop_early_log() or CallLog(is_late=True)

    def around(self, call: HookCall, proceed: Proceed) -> None:
        with self.log.watching():
            proceed(call)

    def check(self, edits: Iterable[Edit], trees: dict[str, ast.Module]) -> None:
        """Raise NeedsRestartError if the start used what edits change. `trees` are by file."""
        functions = _functions_among(list(self.log.ran.values()), trees)
        for code in _functions_among(self.log.may_have_run, trees):
            functions += [code, *codes_inside(code)]
        outside = run_at_once(line for tree in trees.values() for line in tree.body)
        read = {last_name(n) for n in outside if isinstance(getattr(n, "ctx", None), ast.Load)}
        read |= {name for code in functions for name in code.co_names}
        called = {code.co_qualname for code in functions}
        for edit in edits:
            for name in edit.names:
                own_name = name.rpartition(".")[2]
                if own_name in {*self.hooks, *_CONSTRUCTORS} and name not in edit.constants:
                    raise NeedsRestartError(f"{name} changed")
                is_a_body = name not in edit.constants and name not in edit.added
                if (name in called) if is_a_body else (own_name in read):
                    raise NeedsRestartError(f"{name} changed, and the sketch used it to start")
                if not is_a_body and (ways := _READS_ANY_NAME & read):
                    raise NeedsRestartError(f"{name} changed, and {min(ways)} may have read it")


def _functions_among(codes: list[CodeType], files: Container[str]) -> list[CodeType]:
    """The code of a module or a class also names what it assigns, so its source is read instead."""
    return [c for c in codes if c.co_filename in files and c.co_flags & inspect.CO_OPTIMIZED]


def codes_inside(code: CodeType) -> Iterator[CodeType]:
    """Yield the code of each function, class and comprehension within some code."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_inside(constant)


def definitions_in(body: list[ast.stmt]) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Yield a file's classes, methods and functions, but none from inside a function."""
    yield from (n for n in run_at_once(body) if isinstance(n, ast.FunctionDef | ast.ClassDef))


def run_at_once(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield each node that is outside the body of any function."""
    for node in nodes:
        yield node
        later = node.body if isinstance(node, ast.FunctionDef) else []
        yield from run_at_once(child for child in ast.iter_child_nodes(node) if child not in later)
