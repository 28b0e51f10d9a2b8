"""Run a sketch's file as `python FILE` would, and find the sketch in it."""

from __future__ import annotations

import ast
import contextlib
import importlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from sketches.errors import WORKING_FOLDER, problem
from sketches.runtime import imported_mode, internals, launches, namesakes, paths, unwritten
from sketches.runtime.launches import Launch, Launcher
from sketches.runtime.modes import Mode, mode_of
from sketches.runtime.program import Program, from_target
from sketches.source.decoding import read_source

__tracebackhide__ = True

_WRITE_A_SKETCH = (
    "write `class MySketch(py5.Sketch):` with settings, setup and draw as methods, or write setup "
    "and draw as functions."
)


class _Launched(BaseException):
    """Ends a file at its `run_sketch()`. An `except Exception` in the file does not stop it."""


class Script:
    """A sketch's file, in any of py5's four modes. It is run once, inside `importable()`."""

    def __init__(
        self,
        path: Path,
        arguments: Sequence[str] = (),
        class_name: str | None = None,
        working_folder: Path | None = None,
    ) -> None:
        self.file = path.absolute()
        if self.file.is_dir() and (self.file / "__main__.py").is_file():
            self.file /= "__main__.py"
        self.folder = paths.folder_of_file(self.file)
        self.working_folder = working_folder or self.folder
        self.class_name = class_name
        self._root = paths.import_root(self.file)
        in_package = "/".join(self.file.relative_to(self._root).parts[1:])
        if not self.file.exists() and (advice := unwritten.advice(self.file, in_package)):
            raise problem(*advice)
        self._source = read_source(self.file)
        self._tree = ast.parse(self._source, self.file)
        self.mode = mode_of(self._tree)
        package = ".".join(self.file.parent.relative_to(self._root).parts)
        # With --class the file is imported, as its own `__main__` block would pick a sketch.
        self.module = ModuleType(f"{self.file.stem}_sketch" if class_name else "__main__")
        self.module.__file__, self.module.__package__ = str(self.file), package
        self.compiler_flags = 0
        self.has_launched = False
        self._folder_now: Path | None = None
        self.lacks_a_main = False  # Whether `python FILE` would have ended with no window.
        self._argv = [str(self.file), *arguments]

    def afresh(self) -> Script:
        """Return the same command, to run once more, with the file as it is now."""
        return Script(self.file, self._argv[1:], self.class_name, self.working_folder)

    @contextlib.contextmanager
    def importable(self) -> Iterator[None]:
        """Let the file import the files beside it. At the end they are forgotten again."""
        if namesakes.hiding_files(self.file):
            with contextlib.chdir(self.working_folder):
                import py5  # noqa: F401  (First, so that py5 gets Python's own modules.)
        folders = [str(self._root)]
        if self.module.__package__ and self.file.stem != "__main__":
            folders.append(str(self.file.parent))
        finders = [] if self.mode is Mode.PYTHON else [imported_mode.HelperFinder()]
        known = set(sys.modules)
        sys.path[:0], sys.meta_path[:0] = folders, finders
        importlib.invalidate_caches()
        try:
            yield
        finally:
            for folder in folders:
                with contextlib.suppress(ValueError):
                    sys.path.remove(folder)
            for finder in finders:
                sys.meta_path.remove(finder)
            earlier = {name for name in sys.modules if name.partition(".")[0] in known}
            paths.forget_modules(self.owns, but=earlier | known)

    @contextlib.contextmanager
    def as_main(self) -> Iterator[None]:
        """Make this file the main program for a block: its folder, arguments and module."""
        name = self.module.__name__
        argv, previous = sys.argv, sys.modules.get(name)
        sys.argv, sys.modules[name] = self._argv, self.module
        try:
            with contextlib.chdir(self._folder_now or self.working_folder):
                try:
                    yield
                except FileNotFoundError as error:
                    setattr(error, WORKING_FOLDER, Path.cwd())  # It is explained after this block.
                    raise
                finally:
                    self._folder_now = Path.cwd()  # The file may have gone to another.
        finally:
            sys.argv = argv
            if previous is None:
                del sys.modules[name]
            else:
                sys.modules[name] = previous

    def run(self, launcher: Launcher) -> None:
        """Run the whole file, with its sketches going to the launcher."""

        def launch(request: Launch) -> None:
            self.has_launched = True
            request.program.folder, request.program.module = self.folder, self.module
            launcher(request)

        with launches.redirected(launch):
            if self.class_name is None:
                self._execute()
            else:
                with launches.redirected(lambda request: None), contextlib.suppress(SystemExit):
                    self._execute()
            if not self.has_launched:
                self.lacks_a_main = self.mode is Mode.PYTHON
                launch(Launch(self._find_program()))

    def load(self) -> Launch:
        """Run the file as far as its first launch, and return that."""
        caught: list[Launch] = []

        def catch(request: Launch) -> None:
            caught.append(request)
            raise _Launched

        with contextlib.suppress(_Launched):
            self.run(catch)
        return caught[0]

    def owns(self, module: object) -> bool:
        """Return whether a module is one of the user's, in this file's folder or package."""
        file = paths.file_of(module)
        return paths.is_users(file) and Path(file).is_relative_to(self._root)

    def _execute(self) -> None:
        if self.module.__package__:
            importlib.import_module(self.module.__package__)
        if self.mode is Mode.PYTHON:
            code = compile(self._tree, self.file, "exec", self.compiler_flags, dont_inherit=True)
            exec(code, vars(self.module))
            return
        imported_mode.prepare(self.module)
        # In these two modes the launch comes after the last line, whether the file asks or not.
        vars(self.module)["__builtins__"]["run_sketch"] = lambda *args, **kwargs: None
        if self.mode is Mode.IMPORTED:
            exec(imported_mode.compiled(self._tree.body, self.file), vars(self.module))

    def _find_program(self) -> Program[Any]:
        """Return the sketch of a file that launched none."""
        import py5

        if self.class_name is not None or self.mode is Mode.PYTHON:
            sketch_class = self._find_class()
            if sketch_class is not None:
                return from_target(sketch_class)
        if self.mode is Mode.STATIC:
            hooks = imported_mode.static_hooks(self._source, self.file, self.module)
        else:
            is_imported_mode = self.mode is Mode.IMPORTED
            hooks = internals.hooks_of(vars(self.module), is_imported_mode=is_imported_mode) or {}
            internals.name_split_hooks(hooks)
        if not hooks.keys() & {"settings", "setup", "draw"}:
            raise problem(f"{self.file} has no sketch that py5 can run.", _WRITE_A_SKETCH)
        return Program(py5.get_current_sketch(), self.folder, hooks)

    def _find_class(self) -> type[Any] | None:
        import py5

        classes = {
            name: value
            for name, value in vars(self.module).items()
            if isinstance(value, type)
            and issubclass(value, py5.Sketch)
            and value.__module__ == self.module.__name__
        }
        choose = f"choose one of {', '.join(classes)} with --class NAME."
        if self.class_name is not None:
            if self.class_name not in classes:
                cause = f"{self.file} has no sketch class named {self.class_name}."
                raise problem(cause, choose if classes else "leave out --class.")
            return classes[self.class_name]
        parents = {parent for value in classes.values() for parent in value.__mro__[1:]}
        youngest = set(classes.values()) - parents
        if len(youngest) > 1:
            raise problem(f"{self.file} defines several sketches.", choose)
        return youngest.pop() if youngest else None
