"""One run of the checks on one copy of the package. A worker may do many, one after another."""

import __future__

import contextlib
import gc
import hashlib
import importlib
import linecache
import os
import re
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from PIL import Image

from sketches.homework.checking import pictures, printing
from sketches.homework.checking.pictures import Examples
from sketches.homework.model import check_suite
from sketches.homework.model.plays import Play
from sketches.homework.model.results import Failure, Place, Screenshot
from sketches.homework.running import messages
from sketches.homework.running.messages import Request
from sketches.homework.running.worker import playing, random_seeds
from sketches.homework.running.worker.channel import Channel
from sketches.homework.running.worker.describing import encoded, is_blank, machines_fault
from sketches.homework.running.worker.overwrites import Overwrites
from sketches.homework.running.worker.student_import import StudentImporter
from sketches.homework.running.worker.student_package import StudentPackage
from sketches.homework.running.worker.whole_program import WholeProgram, play_demo
from sketches.runners.stage import Stage
from sketches.runtime import file_names, internals, paths

_UNUSED = (
    "cacheprovider",
    "debugging",
    "faulthandler",
    "warnings",
    "logging",
    "doctest",
    "junitxml",
    "unraisableexception",
)
PYTEST_OPTIONS = [
    "-s",
    "--tb=no",
    "--noconftest",
    "-c",
    os.devnull,
    *(f"-pno:{n}" for n in _UNUSED),
]
_NOTHING_TO_RUN = pytest.ExitCode.NO_TESTS_COLLECTED
_THUMBNAIL = (400, 400)


class Job:
    """Imports the package, runs the checks and the demo, and tells the supervisor of each."""

    def __init__(self, request: Request, channel: Channel) -> None:
        self.request = request
        self.channel = channel
        self._name = request.assignment.package
        self._folder = self._start_folder = request.folder
        self._checks = request.checks
        self._checks_module = f"{request.checks.name}.checks"
        self._printed = bytearray()
        self._refused_lines: set[tuple[str, int]] = set()
        self._importer = StudentImporter(
            request.folder,
            request.assignment,
            request.blank,
            self._report_broken_file,
            request.broken,
            self._importing,
        )
        self.overwrites = Overwrites("\n".join(self._importer.sources.values()))
        # Python 3.14 defers annotations, and the student may have that. So no check works them out.
        if request.is_grading or sys.version_info >= (3, 14):
            self._importer.compiler_flags = __future__.annotations.compiler_flag
        self.calls: set[str] = set()  # The student's functions that the current check has run.
        if request.details:
            self._importer.note_call = self.calls.add
        self.package = StudentPackage(request.assignment, self._importer, request.checks)
        self.describer = self.package.describer

    def run(self, plugin: object) -> None:
        """Do the whole job with a pytest plugin, and leave nothing of the package behind."""
        self.channel.describe_now = self._describe_now
        sys.argv[:] = [str(self._folder / self._name)]
        # The work's own folder is for a file that lies beside the package.
        folders = [str(self._checks), str(self._checks.parent), str(self._folder)]
        sys.path += folders
        sketch = self.request.assignment.sketch
        with contextlib.chdir(self._folder):
            if sketch and self.request.play:
                self._play(sketch.file, self.request.play)
            else:
                self._run_checks(plugin)
            self._forget_the_work()
            if sketch and self.request.demo:
                self._run_whole_program(sketch.file)
        linecache.clearcache()
        gc.collect()
        for folder in folders:
            sys.path.remove(folder)
        self.tell(messages.Finished())

    def _run_checks(self, plugin: object) -> None:
        files = [check_suite.CHECKS, *([check_suite.HIDDEN_CHECKS] if self.request.hidden else [])]
        with self._importer.installed():
            with self.fresh_start():
                self.package.import_files()
            self._start_folder = Path.cwd()  # The student's file may have gone to another.
            arguments = [*(str(self._checks / file) for file in files), *PYTEST_OPTIONS]
            arguments += ["--rootdir", str(self._checks), "--confcutdir", str(self._checks)]
            status = pytest.main(arguments, [plugin, self.package])
            if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, _NOTHING_TO_RUN):
                os._exit(1)  # Such as after a KeyboardInterrupt of the student's.
        self._start_folder = self._folder

    def _play(self, file: str, play: Play) -> None:
        """Run the student's own file, and tell of the sketch after each action."""
        program = WholeProgram(self._importer.folder, file, self._importer.compiler_flags)
        try:
            with self.fresh_start(play.seed), program.started(self._checks_module) as started:
                stage = started[0]
                if not play.is_drawn:
                    playing.skip_images(stage.sketch)
                if play.is_after_demo:
                    play_demo(*started)
                hooks = [name for name in internals.hook_arguments() if stage.program.hook(name)]
                for moment in playing.moments(stage, play):
                    self.tell(messages.Played(moment, hooks))
        except BaseException as error:
            self.tell(messages.DemoFailed(self.describe(error)))

    def tell(self, event: messages.Event) -> None:
        """Send an event to the supervisor."""
        with self.overwrites.lifted():
            self.channel.tell(event)

    def report_refusal(self, reason: str) -> None:
        """Tell of a refused call, once for each line. A search of ours is not the student's."""
        for frame, line in traceback.walk_stack(sys._getframe()):
            file = frame.f_code.co_filename
            is_a_search = file.startswith("<frozen importlib") or file == file_names.__file__
            if is_a_search or (file, line) in self._refused_lines:
                return
            if place := self.describer.place(file, line):
                self._refused_lines.add((file, line))
                self.tell(messages.Refused(f"{place}: {self.describer.tidy(reason)}"))
                return

    @contextlib.contextmanager
    def fresh_start(self, seed: int = 1) -> Iterator[None]:
        """Run a block with the usual random numbers and folder, and keep what it prints."""
        self.overwrites.undo()
        random_seeds.reseed(seed)
        with contextlib.suppress(OSError):
            os.chdir(self._start_folder)
        with (
            printing.transcript() as self._printed,
            contextlib.redirect_stdout(printing.new_stream()),
            contextlib.redirect_stderr(printing.new_stream()),
            warnings.catch_warnings(action="ignore"),
            self.overwrites.in_force(),
        ):
            yield

    def examples(self, check: str, *, is_hidden: bool) -> Examples:
        """Return the solution's pictures for a check."""
        record = self._record if self.request.record else None
        return Examples(self._checks / "pictures", check, is_hidden=is_hidden, record=record)

    def describe(self, error: BaseException) -> Failure:
        """Return the failure that an exception stands for, with what was printed before it."""
        if reason := machines_fault(error):
            self.tell(messages.Unfit(reason))
        failure = self.describer.failure(error)
        with contextlib.suppress(Exception):  # The student may have put another stream there.
            sys.stdout.flush()
        failure.printed = self.describer.tidy(printing.as_text(self._printed))
        return failure

    def end_if_unsafe(self, error: BaseException) -> None:
        """End this process if the student's code may still hold all of its memory."""
        if isinstance(error, MemoryError) or "OutOfMemoryError" in type(error).__name__:
            os._exit(1)

    def report_unusable_checks(self, error: BaseException) -> None:
        """Tell of an exception in importing the checks themselves."""
        failure = self.describe(error)
        name = str(error.name) if isinstance(error, ImportError) else ""
        line = self.describer.checks_line(error)
        at = f"{Path(line[0]).name}:{line[1]}" if line else check_suite.CHECKS
        is_students = bool(failure.places) or name.partition(".")[0] == self._name
        self.tell(messages.ChecksUnusable(failure, at, is_students))

    @contextlib.contextmanager
    def _importing(self, file: str) -> Iterator[None]:
        self.tell(messages.ImportStarted(file))
        try:
            yield
        finally:
            self.tell(messages.ImportEnded())

    def _report_broken_file(self, file: str, error: BaseException) -> None:
        with self.overwrites.lifted():
            self.tell(messages.FileBroken(file, self.describe(error)))
        self.end_if_unsafe(error)

    def _describe_now(self) -> Failure:
        """Return where the student's code is: in the check's thread, or else in Processing's."""
        frames = sys._current_frames()
        stacks = [frames.pop(threading.main_thread().ident or 0), *frames.values()]
        found = (self.describer.places(traceback.walk_stack(frame)) for frame in stacks)
        failure = Failure("", places=next(filter(None, found), []))
        failure.printed = self.describer.tidy(printing.as_text(self._printed[:2000]))
        return failure

    def _record(self, name: str, picture: Image.Image) -> None:
        self.tell(messages.PictureTaken(name, encoded(picture)))

    def _run_whole_program(self, file: str) -> None:
        """Tell whether the program works when it is run, and send its window after the demo."""
        self.tell(messages.DemoStarted())
        program = WholeProgram(self._importer.folder, file, self._importer.compiler_flags)
        picture, failure = self._demo(program.started(self._checks_module))
        if program.lacks_a_main:
            self.tell(messages.NothingLaunched())
        if program.imported_twice or (picture is None and self.request.window):
            with self._importer.installed():
                as_checked, _ = self._demo(self._started_as_checked())
            if program.imported_twice and not failure and as_checked != picture:
                failure = self._imported_twice(program.imported_twice)
            picture = picture or as_checked
        if failure is not None:
            self.tell(messages.DemoFailed(failure))
        if picture is not None and self.request.window:
            self._send_window(picture)

    def _demo(
        self, started: contextlib.AbstractContextManager[tuple[Stage[Any], object, ModuleType]]
    ) -> tuple[Image.Image | None, Failure | None]:
        """Return the window as it is after the demo, or as far as that got, and any failure."""
        picture, failure = None, None
        try:
            with self.fresh_start(), started as (stage, package, checks):
                try:
                    play_demo(stage, package, checks)
                finally:
                    picture = stage.screenshot()
        except BaseException as error:
            failure = self.describe(error)
        self._forget_the_work()
        return picture, failure

    @contextlib.contextmanager
    def _started_as_checked(self) -> Iterator[tuple[Stage[Any], object, ModuleType]]:
        self.package.import_files()
        checks = importlib.import_module(self._checks_module)
        with self.package.play() as stage:
            yield stage, importlib.import_module(self._name), checks

    def _imported_twice(self, names: list[str]) -> Failure:
        bare = re.compile(rf"\s*(?:from|import) +({'|'.join(map(re.escape, names))})\b")
        found = [
            (match[1], Place(file, number, code=line.strip()))
            for file, text in self._importer.sources.items()
            for number, line in enumerate(text.split("\n"), 1)
            if (match := bare.match(line))
        ]
        name = found[0][0] if found else names[0]
        return Failure(
            f"{name}.py is imported under two names, so there are two copies of its classes",
            hint=f"Import it as {self._name}.{name} in every file.",
            places=[place for _, place in found[:1]],
        )

    def _forget_the_work(self) -> None:
        self.overwrites.undo()
        paths.forget_modules(self._is_this_jobs)

    def _send_window(self, picture: Image.Image) -> None:
        if self.request.record:
            self._record(check_suite.WINDOW, picture)
            return
        expected = Image.open(self._checks / "pictures" / check_suite.WINDOW).convert("RGB")
        mask = pictures.exact_difference(expected, picture)
        if mask is not None and is_blank(picture):
            return
        window = Screenshot(
            hashlib.sha1(picture.tobytes()).hexdigest(), is_the_solutions=mask is None
        )
        if mask is not None:
            window = window._replace(whole=encoded(picture, "JPEG"), difference=encoded(mask))
        picture.thumbnail(_THUMBNAIL)
        self.tell(messages.DemoWindow(window._replace(small=encoded(picture, "JPEG"))))

    def _is_this_jobs(self, module: object) -> bool:
        name = getattr(module, "__dict__", {}).get("__name__")
        is_in_package = str(name).partition(".")[0] == self._name
        folders = (str(self._folder), str(self._checks))
        return is_in_package or paths.file_of(module).startswith(folders)
