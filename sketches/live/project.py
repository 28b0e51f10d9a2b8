"""The user's files behind a running sketch: what they said when they ran, and what they say now."""

from __future__ import annotations

import ast
import contextlib
import functools
import importlib.util
import linecache
import re
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import py5

from sketches.errors import SketchError, problem
from sketches.live import constants, edits, patching
from sketches.live.edits import NeedsRestartError
from sketches.live.file_watcher import FileWatcher
from sketches.live.start_up import StartUp
from sketches.runtime import overwritten, paths
from sketches.runtime.modes import mode_of
from sketches.runtime.program import Program
from sketches.runtime.script import Script
from sketches.source.decoding import read_source
from sketches.startup.call_log import CallLog

__tracebackhide__ = True

_parsed = functools.lru_cache(maxsize=128)(ast.parse)  # Nothing may change these trees.


def main_script(program: Program[Any]) -> Script | None:
    """Return the file that started a program, or None if there is none, as under `python -c`."""
    # An installed command is only a launcher for the `__main__.py` of its package.
    package = type(program.sketch).__module__.partition(".")[0]
    main = sys.modules.get(f"{package}.__main__", sys.modules["__main__"])
    file = Path(getattr(main, "__file__", ""))
    return Script(file, sys.argv[1:], working_folder=Path.cwd()) if file.is_file() else None


class Project:
    """A script, and the modules that it has imported from its own folder or package."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.start_up = StartUp()
        self._watcher = FileWatcher()
        self._running: dict[Path, str] = {}  # The source of the code that is in use.
        self._code: dict[Path, CodeType] = {}  # The same, compiled, once it has been patched.
        self._waiting: set[Path] = set()  # These were saved, but have not been taken in.
        self._images: set[Path] = set()
        self._module_count = 0
        self._contexts = contextlib.ExitStack()
        self._watch_imports()

    def has_news(self) -> bool:
        """Return whether a file has just been saved."""
        if len(sys.modules) != self._module_count:
            self._watch_imports()
        saved = self._watcher.saved_files()
        for file in saved:
            # Python goes by size and whole seconds, so it might take the cached copy for current.
            with contextlib.suppress(OSError):
                Path(importlib.util.cache_from_source(str(file))).unlink()
        self._waiting.update(saved)
        return bool(saved)

    def watch_image(self, file: Path) -> None:
        """Take a save of this file as news too, unless the sketch may save images itself."""
        if not any(re.search(r"\bsave(_frame)?\(", text) for text in self._running.values()):
            self._images.add(file)
            self._watcher.add(file)

    def has_unread_save(self) -> bool:
        """Return whether `has_news` has yet to tell of a save. Any thread may ask."""
        return self._watcher.has_changed()

    def check_syntax(self) -> None:
        """Raise the error of any saved file that Python could not run."""
        for file in filter(Path.exists, self._waiting - self._images):
            compile(read_source(file), file, "exec", dont_inherit=True)

    def show_running_source(self) -> None:
        """Let tracebacks quote the code that is in use, and not a version that was turned down."""
        for file in self._waiting & self._running.keys():
            source = self._running[file]
            linecache.cache[str(file)] = (len(source), None, source.splitlines(True), str(file))

    def patch(self) -> list[str]:
        """Take the saved files into the running modules, and return the names of what changed.

        Raise NeedsRestartError unless that is certain to give the code of a fresh start.
        """
        for image in self._waiting & self._images:
            raise NeedsRestartError(f"{image.name} changed")
        modules = self._modules()
        saved = {file: read_source(file) for file in modules if file in self._waiting}
        trees = {m: _parsed(saved.get(f, self._running.get(f, ""))) for f, m in modules.items()}
        changes = {f: edits.compare(_parsed(self._running[f]), trees[modules[f]]) for f in saved}
        by_file = {str(module.__file__): tree for module, tree in trees.items()}
        self.start_up.check(changes.values(), by_file)
        main = trees.get(self.script.module)
        if self.script.file in saved and main and mode_of(main) is not self.script.mode:
            raise NeedsRestartError(f"{self.script.file.name} is in another mode now")

        for file, edit in changes.items():
            module = modules[file]
            for name in edit.added:
                if "." not in name and any(constants.copies_of(module, name, trees)):
                    raise NeedsRestartError(f"{name} is new, and another file imports it")
            for name, literal in edit.constants.items():
                constants.replace(module, name, literal, trees)
            old = self._code.get(file) or patching.compile_for(
                module, ast.parse(self._running[file])
            )
            self._code[file] = patching.replace_functions(module, edit, old, saved[file])
            self._running[file] = saved[file]
            linecache.checkcache(module.__file__)
        self._waiting.clear()
        return [name for edit in changes.values() for name in edit.names]

    def load(self) -> Program[Any]:
        """Forget the user's modules, and run the script anew as far as its launch."""
        self.close()
        paths.forget_modules(self.script.owns, but=("__main__", self.script.module.__name__))
        for file in self._waiting:
            linecache.cache.pop(str(file), None)
        self._running.clear()
        self._code.clear()
        self._waiting.clear()
        overwritten.restore()
        py5.reset_py5()
        self.script = self.script.afresh()
        self._contexts.enter_context(self.script.importable())
        self._contexts.enter_context(self.script.as_main())
        self.start_up.log = CallLog(is_late=False)
        try:
            with self.start_up.log.watching():
                return self.script.load().program
        except SystemExit as request:
            cause = request.code if isinstance(request.code, str) else "The program ended."
            raise problem(cause, "make it reach its sketch, and save again.") from None
        finally:
            self._watch_imports()

    def watch_files_in(self, error: BaseException) -> None:
        """Watch the files that an error names. One that failed to import is in no module."""
        files = [step.filename for step in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            files.append(error.filename)
        for file in filter(paths.is_users, files):
            self._watcher.add(Path(file))

    def close(self) -> None:
        """Undo what `load` did to Python's search path and main program."""
        self._contexts.close()

    def _modules(self) -> dict[Path, ModuleType]:
        """Return the module of each file."""
        modules = [module for module in list(sys.modules.values()) if self.script.owns(module)]
        found = {Path(str(module.__file__)): module for module in modules}
        if self.script.module in modules:  # An earlier main module may live on under an alias.
            found[self.script.file] = self.script.module
        return {file: module for file, module in found.items() if file.suffix in (".py", ".pyw")}

    def _watch_imports(self) -> None:
        self._module_count = len(sys.modules)
        for file in self._modules().keys() - self._running.keys():
            self._watcher.add(file)
            self._running[file] = ""
            with contextlib.suppress(SketchError):  # It may have been removed since it ran.
                self._running[file] = read_source(file)
