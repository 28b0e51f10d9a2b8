"""Import the student's package, and never an installed one of the same name.

One broken file must not take the others with it. So where a file will not import, the starter's
version stands in, and the reason is noted for the steps that are written in that file. A class that
the student is to create is found in whichever file has it, and until then has a stand-in too.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import importlib
import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from sketches.errors import SketchError
from sketches.homework.model.assignment import Assignment
from sketches.homework.running.worker.class_specs import Missing, MissingNameError
from sketches.runtime import launches
from sketches.source import definitions, spelling
from sketches.source.decoding import decode_source, read_source

__tracebackhide__ = True


class MissingLibraryError(SketchError):
    """Even the starter's file needs a library that this machine lacks."""


class StudentImporter(Loader):
    """Finds and loads the modules of one package."""

    def __init__(
        self,
        root: Path,
        assignment: Assignment,
        blank: dict[str, str],
        on_fault: Callable[[str, BaseException], None],
        broken: Collection[str] = (),
        watch: Callable[[str], contextlib.AbstractContextManager[object]] = contextlib.nullcontext,
    ) -> None:
        self.folder = root / assignment.package
        self.on_fault = on_fault
        self.note_call: Callable[[str], object] | None = None  # Gets names such as "a.py:A.run".
        self.compiler_flags = 0
        self._blank = dict.fromkeys(assignment.student_files, "") | blank
        self._created = {part.name: part.file for step in assignment.steps for part in step.creates}
        self._written = [method for step in assignment.steps for method in step.write]
        self._broken = set(broken)
        self._watch = watch
        self._has_launched = False  # Whether the file that is being imported has run a sketch.

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """Come before every other way to import, for a block. No file opens a window in it."""
        by_bare_name = _BareNames(self.folder)
        sys.meta_path[:] = [self, *sys.meta_path, by_bare_name]
        try:
            with launches.redirected(self._note_launch):
                yield
        finally:
            sys.meta_path[:] = [
                finder for finder in sys.meta_path if finder not in (self, by_bare_name)
            ]

    def _note_launch(self, launch: launches.Launch) -> None:
        self._has_launched = True

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim the package and each of its modules."""
        package, *parts = name.split(".")
        if package != self.folder.name:
            return None
        place = self.folder.joinpath(*parts)
        if (place / "__init__.py").is_file():
            return spec_from_file_location(
                name, place / "__init__.py", loader=self, submodule_search_locations=[str(place)]
            )
        if parts and (place.with_suffix(".py").is_file() or f"{'/'.join(parts)}.py" in self._blank):
            return spec_from_file_location(name, place.with_suffix(".py"), loader=self)
        if (
            any(file.startswith(f"{'/'.join(parts)}/") for file in self._blank)
            and not place.exists()
        ):
            return ModuleSpec(name, None, is_package=True)  # A folder that the student is to make.
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Run the student's file, or else the starter's."""
        path = Path(str(module.__file__))
        file = path.relative_to(self.folder).as_posix()
        self._run(module, path, file)
        for name in (name for name, home in self._created.items() if home == file):
            if name not in vars(module):
                self._look_elsewhere(module, [name])
        if file == "__init__.py" and self._created:
            self._look_elsewhere(module, None)

    def find(self, name: str) -> Any:
        """Return a class from whichever file has it, a stand-in if it is to be created, or None."""
        home, sources = self._created.get(name, ""), self.sources
        for file in sorted(sources, key=lambda file: file != home):
            is_there = re.search(rf"^((class|def) +{name}\b|{name} *[:=])", sources[file], re.M)
            if is_there and name in vars(module := self.import_file(file)):
                # A file such as Wolf.py must not hide its class from `package.Wolf`.
                package = vars(sys.modules[self.folder.name])
                if isinstance(package.get(name), ModuleType):
                    del package[name]
                return getattr(module, name)
        if not home:
            return None
        words = f"{name} does not exist yet. Create it in {self.folder.name}/{home}."
        if home in self._broken and re.search(rf"^class +{name}\b", sources.get(home, ""), re.M):
            words = f"{name} cannot be used, because {home} cannot be imported."
        classes = {n for text in sources.values() for n in re.findall(r"^class +(\w+)", text, re.M)}
        known = {
            n for text in self._blank.values() for n in re.findall(r"^class +(\w+)", text, re.M)
        }
        if other := spelling.closest(name, classes - known - self._created.keys()):
            words = f"There is no class {name}, but there is a {other}. Rename it to {name}."
        return Missing.named(name, words)

    @functools.cached_property
    def sources(self) -> dict[str, str]:
        """The text of each of the package's files."""
        paths = sorted(self.folder.rglob("*.py"))
        return {p.relative_to(self.folder).as_posix(): decode_source(p.read_bytes()) for p in paths}

    def import_file(self, file: str) -> ModuleType:
        """Return the module of a file, given its path inside the package."""
        name = f"{self.folder.name}/{file}".removesuffix(".py").removesuffix("/__init__")
        return importlib.import_module(name.replace("/", "."))

    def _look_elsewhere(self, module: ModuleType, names: list[str] | None) -> None:
        """Have a module find these names when asked. With None, the checks may ask it for any."""
        earlier = vars(module).get("__getattr__")

        def find(name: str) -> object:
            asker = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
            is_checks = asker not in (self.folder.name, "importlib") and name[0] != "_"
            if is_checks if names is None else name in names:
                found = self.find(name)
                if found is not None:
                    return found
            if earlier is None:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return earlier(name)

        vars(module)["__getattr__"] = find

    def _run(self, module: ModuleType, path: Path, file: str) -> None:
        untouched = dict(vars(module))
        if file in self._blank and (file in self._broken or not path.exists()):
            self._stand_in(module, file)
            return
        try:
            with self._watch(file):
                self._execute(module, path, file)
        except BaseException as error:
            if file not in self._blank:
                raise
            vars(module).clear()
            vars(module).update(untouched)
            try:
                self._stand_in(module, file)
            except MissingLibraryError:
                raise
            except Exception:  # Then the fault is that of the file that imports this one.
                raise error from None
            self._broken.add(file)
            self.on_fault(file, error)

    def _execute(self, module: ModuleType, path: Path, file: str) -> None:
        self._has_launched = False
        try:
            tree = ast.parse(read_source(path), path)
            if self.note_call is not None:
                _report_calls(tree, file)
                vars(module)["__note_call__"] = self.note_call
            exec(compile(tree, path, "exec", self.compiler_flags, dont_inherit=True), vars(module))
        except SystemExit:
            if not self._has_launched:  # `sketches.run` ends a file this way.
                raise
        for name in (name for owner, name in self._written if owner == file):
            first, is_method, _ = name.partition(".")
            if first in self._created or hasattr(module, first):
                continue
            if is_method:
                raise MissingNameError(f"{file} has no class named {first}.")
            # The checks may import it at their top, and only the steps that call it must fail.
            setattr(module, name, Missing.named(name, f"{file} has no function named {name}."))

    def _stand_in(self, module: ModuleType, file: str) -> None:
        code = compile(self._blank[file], f"<starter {file}>", "exec", dont_inherit=True)
        try:
            with contextlib.suppress(SystemExit):
                exec(code, vars(module))
        except ModuleNotFoundError as error:
            if str(error.name).partition(".")[0] == self.folder.name:
                raise
            raise MissingLibraryError(
                f"The assignment's {file} needs {error.name}, which is not installed here.\n"
                "Fix: install it. The teacher lists it under `requires` in assignment.toml."
            ) from None


def _report_calls(tree: ast.Module, file: str) -> None:
    """Begin each function with a call that reports it. That works on Java's threads too."""
    for name, function in definitions.functions(tree):
        report = ast.parse(f"__note_call__({f'{file}:{name}'!r})").body[0]
        for node in ast.walk(report):
            ast.copy_location(node, function.body[0])
        function.body.insert(len(function.body) - len(definitions.statements(function)), report)


class _BareNames(Loader):
    """Lets `from fish import Fish` mean `from fishtank.fish import Fish`, as in a script."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_ours = path is None and (self._folder / f"{name}.py").is_file()
        return ModuleSpec(name, self) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        del sys.modules[name]  # So that a circular import comes back here for the real module.
        sys.modules[name] = importlib.import_module(f"{self._folder.name}.{name}")
