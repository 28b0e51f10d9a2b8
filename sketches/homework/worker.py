"""The process that runs a student's code: python -m sketches.homework.worker FOLDER

It runs the checks with pytest, and writes what happens to a file as it goes, because it may be
stopped at any moment. `checker.py` reads that file. What the student prints goes nowhere.
"""

from __future__ import annotations

import builtins
import faulthandler
import importlib
import inspect
import json
import os
import re
import sys
from collections.abc import Generator
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import pytest

from sketches.errors import SketchError
from sketches.homework.student_import import StudentImporter
from sketches.homework.tutor import MismatchError, explain
from sketches.startup import desktop

MEMORY_LIMIT = 1_000_000_000


class Checks:
    """A pytest plugin that hands the checks their package, and reports on each."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
        self.package_folder = folder / self.job["assignment"]
        self._events = (folder / "events.jsonl").open("a", encoding="utf-8")
        self._stuck = (folder / "stuck.txt").open("w", encoding="utf-8")
        self._failed: set[int] = set()

    def tell(self, event: str, **details: object) -> None:
        """Write one event, and note where the code is if no other follows in time."""
        print(json.dumps({"event": event, **details}), file=self._events, flush=True)
        faulthandler.dump_traceback_later(self.job["seconds"] * 0.8, file=self._stuck)

    @pytest.fixture
    def package(self) -> ModuleType:
        """The package under test."""
        return importlib.import_module(self.job["assignment"])

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = sorted((i for i in items if _step(i) in self.job["steps"]), key=_step)

    def pytest_runtest_protocol(self, item: pytest.Function) -> bool | None:
        """Announce a check, or pass over it if its step has failed already."""
        if _step(item) in self._failed:
            return True
        self.tell("check", step=_step(item), did=" ".join(str(inspect.getdoc(item.obj)).split()))
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, object, object]:
        if call.excinfo is not None and _step(item) not in self._failed:
            self._failed.add(_step(item))
            self._report(item, call.excinfo.value)
        return (yield)

    def _report(self, item: pytest.Function, error: BaseException) -> None:
        if not isinstance(error, MismatchError):
            self.tell("failed", happened=explain(error, self.package_folder))
            if isinstance(error, MemoryError):  # It may still hold it all.
                os._exit(0)
            return
        stage: Any = item.funcargs.get("stage")
        if stage is not None and self.job["screenshots"] and stage.is_running:
            stage.screenshot().save(self.folder / f"step-{_step(item)}.png")
        self.tell("failed", expected=error.expected, happened=error.happened, hint=error.hint)


def _step(item: pytest.Item) -> int:
    """A check's name says its step: test_04_a_drag_moves_it."""
    return int(item.name.split("_")[1])


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, but nobody types while the checks run")


def _limit_memory() -> None:
    """Make runaway memory a MemoryError. Only Linux can; elsewhere the time limit ends it."""
    if sys.platform == "linux":
        import resource

        used = int(re.findall(r"VmData:\s+(\d+)", Path("/proc/self/status").read_text())[0]) * 1024
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (used + MEMORY_LIMIT, most))


def main() -> NoReturn:
    """Run the job in the folder that the command line names."""
    checks = Checks(Path(sys.argv.pop()))
    try:  # A fault of this machine must not pass for the student's.
        desktop.check_fonts()
        importlib.import_module("py5")
    except SketchError as error:
        checks.tell("unfit", reason=str(error))
        os._exit(1)
    _limit_memory()
    builtins.input = _refuse_input
    job = checks.job
    StudentImporter(checks.package_folder, job["blank"], job["faults"], checks.tell).install()
    file = Path(__file__).parents[1] / "assignments" / job["assignment"] / "checks.py"
    options = "-s --tb=no --noconftest --assert=plain -p no:cacheprovider -p no:faulthandler"
    status = pytest.main([str(file), "-c", "pytest.ini", *options.split()], plugins=[checks])
    if status in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        checks.tell("finished")
    os._exit(0)  # Whatever threads the student has started.


if __name__ == "__main__":
    main()
