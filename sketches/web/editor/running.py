"""Run the work as `python -m sketches run` does, and tell the editor of each line at fault."""

import contextlib
import importlib
import json
import linecache
import os
import random
import re
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sketches.explain import exceptions
from sketches.explain.crash import file_of, users_steps
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.homework.running.worker.overwrites import Overwrites
from sketches.runtime import internals, overwritten, paths
from sketches.runtime.audio import sound
from sketches.runtime.program import Program
from sketches.runtime.script import Script
from sketches.source.slip import SlipError
from sketches.web import assembly
from sketches.web.browser import bridge
from sketches.web.browser.sketch import FOLDER, Facts, Sketch
from sketches.web.editor.applet import ObservedPlayer
from sketches.web.editor.library_of_py5 import lack_in

ENDED = "The program has ended."


class _Run:
    """One run of a file. Closing it leaves nothing for the next."""

    def __init__(self) -> None:
        self.stack = contextlib.ExitStack()
        self.program: Program[Any] | None = None
        self.has_warned, self.turns = False, 0

    def load(self, file: Path, *, is_a_sketch: bool) -> None:
        source = "\n".join(path.read_text("utf-8") for path in Path(FOLDER).rglob("*.py"))
        words = set(re.findall(r"(?:\w+(?=\()|(?<=\.)\w+)", source))
        bridge.page.adopt(json.dumps(assembly.habits(words, ())))
        self.stack.callback(Overwrites(source).undo)
        self.stack.callback(overwritten.restore)
        self.stack.callback(paths.forget_modules, _is_the_works)
        internals.set_current_sketch(Sketch())  # type: ignore[arg-type]
        linecache.clearcache()
        random.seed()
        script = Script(file)
        self.stack.enter_context(script.importable())
        self.stack.enter_context(script.as_main())
        if not is_a_sketch:
            runpy.run_path(str(file), {"__package__": script.module.__package__}, "__main__")
            sys.exit()
        launch = script.load()
        bridge.page.tell("hint", launch.hint)
        self.program = launch.program
        self.stack.callback(sound.silence, self.program.sketch)
        self.player = ObservedPlayer(self.program)

    def tick(self, now: float, events: list[dict[str, Any]]) -> None:
        self.turns += 1
        if self.turns > 2:  # Reading the source can wait for setup and the first frame.
            self.warn()
        if not self.player.tick(now, events):
            sys.exit()

    def warn(self) -> None:
        if self.program is not None and not self.has_warned:
            self.has_warned = True
            for slip in likely_slips(self.program):
                _mark("warning", slip.as_warning(), slip.file, slip.line)


_run = _Run()


def warm_up() -> None:
    """Import what a first run would, while the student reads."""
    for name in ("importlib.metadata", "sketches.cli.options", "typing_extensions"):
        importlib.import_module(name)


def run(file: str, screen: list[int], is_a_sketch: bool) -> str:
    """Run a file as far as its launch. Return why it has ended, or ""."""
    global _run
    Facts.display_width, Facts.display_height = screen
    _run = _Run()
    return _attempt(lambda: _run.load(Path(FOLDER, file), is_a_sketch=is_a_sketch))


def tick(now: float, events: list[dict[str, Any]]) -> str:
    """Let the sketch have its turn. Return why it has ended, or ""."""
    return _attempt(lambda: _run.tick(now, events))


def _attempt(action: Callable[[], None]) -> str:
    try:
        action()
        return ""
    except SystemExit as request:
        ending = request.code if isinstance(request.code, str) else ENDED
    except BaseException as error:
        seconds, ending = bridge.page.stopTheClock(), "The program has stopped at an error."
        with contextlib.suppress(Exception):  # What it drew until then helps to find the slip.
            bridge.flush()
        _run.warn()
        _explain(error, seconds)
    bridge.page.stopTheClock()
    bridge.commands.clear()
    bridge.target = None
    _run.stack.close()
    os.chdir("/")
    return ending


def _explain(error: BaseException, seconds: int) -> None:
    file, line = "", 0
    if steps := users_steps(error):
        file, line = file_of(steps[-1]), steps[-1].tb_lineno
    if isinstance(error, KeyboardInterrupt):
        words = f"{file}:{line}: This was still running after {seconds} seconds."
        words += "\nFix: look for an endless loop."
    elif lack := lack_in(error):
        words = f"{file}:{line}: {lack}\nFix: do without it, or run your work in the real py5."
    else:
        words = exceptions.explanation(error, _run.program)
        slip = error.slip_at if isinstance(error, SlipError) else None
        if slip := slip or exceptions.diagnose(error, _run.program):
            file, line = slip.file, slip.line
        elif isinstance(error, SyntaxError):
            file, line = error.filename or "", error.lineno or 1
    _mark("error", words, file, line)


def _mark(kind: str, words: str, file: str, line: int) -> None:
    inside = f"{FOLDER}/"
    bridge.page.tell("mark", kind, words.replace(inside, ""), file.removeprefix(inside), line)


def _is_the_works(module: object) -> bool:
    folders = [
        paths.file_of(module),
        *map(str, getattr(module, "__dict__", {}).get("__path__", ())),
    ]
    return any(folder.startswith(f"{FOLDER}/") for folder in folders)
