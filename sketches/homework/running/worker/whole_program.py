"""Run the student's own file as an editor's Run does, and play the assignment's demo on it.

The checks import the work in a forgiving way. Here nothing stands in for a broken file, and a file
that is imported under two names really is there twice.
"""

import contextlib
import functools
import importlib
import inspect
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

from sketches.runners.play import play
from sketches.runners.stage import Stage
from sketches.runtime import paths
from sketches.runtime.script import Script

__tracebackhide__ = True

_FRAMES_WITH_NO_DEMO = 30


@functools.lru_cache(maxsize=64)
def _compiled(source: bytes, path: str, flags: int) -> object:
    """Each play imports the checks again, and they are long."""
    return compile(source, path, "exec", flags, dont_inherit=True)


class WholeProgram:
    """One run of a sketch's file."""

    def __init__(self, package: Path, file: str, compiler_flags: int) -> None:
        self._package, self._flags = package, compiler_flags
        self._file = package / file
        self.lacks_a_main = False
        self.imported_twice: list[str] = []  # Such as "rabbit", beside "carrotpatch.rabbit".

    @contextlib.contextmanager
    def started(self, checks: str) -> Iterator[tuple[Stage[Any], object, ModuleType]]:
        """Give the sketch after its setup, and the package and the checks as a demo sees them."""
        script = Script(self._file)
        script.compiler_flags = self._flags

        def compiled(
            loader: object, source: bytes, path: str, *more: object, **options: object
        ) -> object:
            flags = self._flags if Path(path).is_relative_to(self._package) else 0
            return _compiled(source, path, flags)

        with (
            mock.patch.object(SourceFileLoader, "source_to_code", compiled),
            mock.patch.object(sys, "dont_write_bytecode", True),
            play(script, warns=False) as stage,
        ):
            self.lacks_a_main = script.lacks_a_main
            prefix = f"{self._package.name}."
            # Where the program has imported a file by its bare name, the demo gets that copy.
            bare = {prefix + n: m for n, m in self._modules().items() if not n.startswith(prefix)}
            aliases = {name: module for name, module in bare.items() if name not in sys.modules}
            sys.modules.update(aliases)
            try:
                the_checks = importlib.import_module(checks)
            finally:
                for name in aliases:
                    del sys.modules[name]
            yield stage, _RunningPackage(self, script.module), the_checks
            modules = self._modules()
            self.imported_twice = sorted(name for name in modules if prefix + name in modules)

    def find(self, name: str, main: ModuleType) -> object:
        """Return the class or the file that the running program knows by a name."""
        modules = self._modules()
        for module in (main, *modules.values()):
            if isinstance(vars(module).get(name), type):
                return vars(module)[name]
        if name == self._file.stem:
            return main
        package = importlib.import_module(self._package.name)
        if name not in modules and hasattr(package, name):
            return getattr(package, name)
        return modules.get(name) or importlib.import_module(f"{package.__name__}.{name}")

    def _modules(self) -> dict[str, ModuleType]:
        inside = str(self._package)
        loaded = sys.modules.copy().items()
        return {name: module for name, module in loaded if paths.file_of(module).startswith(inside)}


class _RunningPackage:
    """What a demo gets as `package`."""

    def __init__(self, program: WholeProgram, main: ModuleType) -> None:
        self._program, self._main = program, main

    def __getattr__(self, name: str) -> object:
        return self._program.find(name, self._main)


def play_demo(stage: Stage[Any], package: object, checks: ModuleType) -> None:
    """Give a sketch the input of each @demo function, or else just let it draw for a while."""
    functions = filter(inspect.isfunction, vars(checks).values())
    demos = [function for function in functions if hasattr(function, "is_demo")]
    given = {"stage": stage, "package": package}
    for demo in demos:
        demo(**{name: given[name] for name in inspect.getfullargspec(demo).args})
    if not demos and stage.is_running:
        stage.step(_FRAMES_WITH_NO_DEMO)
