"""Run code that writes `rect` for `py5.rect`: py5's imported mode and static mode."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from sketches.runtime import internals, paths, setup_split
from sketches.runtime.internals import Callback
from sketches.source.decoding import read_source

__tracebackhide__ = True


def prepare(module: ModuleType) -> None:
    """Give a module py5's names. They are built in, so its own globals stay its own."""
    vars(module)["__builtins__"] = vars(builtins) | internals.imported_mode_names()


def is_prepared(namespace: dict[str, object]) -> bool:
    """Return whether these are the globals of imported-mode code."""
    built_in = namespace.get("__builtins__")
    return isinstance(built_in, dict) and "mouse_x" in built_in


def compiled(statements: list[ast.stmt], file: Path) -> CodeType:
    """Compile imported-mode code."""
    tree = internals.for_imported_mode(ast.Module(statements, []))
    return compile(tree, file, "exec", dont_inherit=True)


def static_hooks(source: str, file: Path, module: ModuleType) -> dict[str, Callback]:
    """Return the `settings` and `setup` that a static-mode sketch stands for."""
    statements = ast.parse(source, file).body
    count = setup_split.count_static_settings(statements)
    settings, setup = compiled(statements[:count], file), compiled(statements[count:], file)
    return {
        "settings": lambda: exec(settings, vars(module)),
        "setup": lambda: exec(setup, vars(module)),
    }


class HelperFinder:
    """Imports the user's modules that are marked "# PY5 IMPORTED MODE CODE" in that mode."""

    def __init__(self) -> None:
        self._marked: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim a marked module, or any module of a marked package."""
        spec = PathFinder.find_spec(name, path)
        file = spec and spec.origin
        if not (spec and file and file.endswith(".py") and paths.is_users(file)):
            return None
        is_inside = name.partition(".")[0] in self._marked
        if not (is_inside or internals.is_marked_as_imported_mode(read_source(Path(file)))):
            return None
        self._marked.add(name)
        spec.loader = _HelperLoader(name, file)
        return spec


class _HelperLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        file = Path(self.path)
        prepare(module)
        exec(compiled(ast.parse(read_source(file), file).body, file), vars(module))
