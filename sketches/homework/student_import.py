"""Import the student's package, and never an installed one of the same name.

One broken file must not take the others with it. So where a file will not import, the starter's
version stands in, and the reason is noted for the steps that are written in that file.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from sketches.homework.tutor import explain


class StudentImporter(Loader):
    """Finds and loads the modules at the top of one package."""

    def __init__(
        self,
        folder: Path,
        blank: dict[str, str],
        faults: dict[str, str],
        tell: Callable[..., None],
    ) -> None:
        self._folder = folder
        self._blank = blank
        self._faults = faults
        self._tell = tell

    def install(self) -> None:
        """Come before every other way to import."""
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim the package, and those of its modules that the starter has."""
        package, _, module = name.partition(".")
        file = f"{module or '__init__'}.py"
        if package != self._folder.name or file not in self._blank:
            return None
        inside = None if module else [str(self._folder)]
        return spec_from_file_location(
            name, self._folder / file, loader=self, submodule_search_locations=inside
        )

    def exec_module(self, module: ModuleType) -> None:
        """Run the student's file, or else the starter's."""
        path = Path(str(module.__file__))
        untouched = dict(vars(module))
        if path.name not in self._faults:
            self._tell("importing", file=path.name)
            fault = self._try(module, path)
            self._tell("imported", file=path.name, fault=fault)
            if fault is None:
                return
        vars(module).clear()
        vars(module).update(untouched)
        exec(
            compile(self._blank[path.name], f"<starter {path.name}>", "exec", dont_inherit=True),
            vars(module),
        )

    def _try(self, module: ModuleType, path: Path) -> str | None:
        if not path.exists():
            return f"{path.name} is missing."
        try:
            source = path.read_text(encoding="utf-8")
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            return f"{path.name} cannot be imported. {explain(error, self._folder)}"
        for node in ast.parse(self._blank[path.name]).body:
            if isinstance(node, ast.ClassDef) and not hasattr(module, node.name):
                return f"{path.name} has no class named {node.name}."
        return None
