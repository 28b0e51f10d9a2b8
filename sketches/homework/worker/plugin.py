"""The pytest plugin that picks the checks, hands them the package, and reports on each."""

from __future__ import annotations

import contextlib
import gc
import importlib
import inspect
import traceback
from collections.abc import Generator, Iterator
from dataclasses import asdict
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

from sketches.errors import SketchError
from sketches.homework.examples import Examples
from sketches.homework.expectations import MismatchError
from sketches.homework.kit import HIDDEN_CHECKS
from sketches.homework.worker.describing import encoded
from sketches.runtime.slips.suspects import suspects
from sketches.runtime.stage import Stage

if TYPE_CHECKING:
    from sketches.homework.worker.job import Job


class Plugin:
    """Runs the job's steps in its order. A step's first failure is its last check."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._failed: set[str] = set()

    @pytest.fixture
    def package(self) -> ModuleType:
        """The package under test."""
        return importlib.import_module(self._job.package)

    @pytest.fixture
    def stage(self) -> Iterator[Stage[Any]]:
        """The assignment's sketch, just after its `setup`."""
        with self._job.play() as stage:
            yield stage

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # Then a plain assert shows its values in the files that the checks import, too.
        pytest.register_assert_rewrite(*(p.stem for p in session.config.rootpath.glob("*.py")))

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo is not None:
            error = call.excinfo.value
            self._job.report_unusable_checks(error.__cause__ or error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:  # Such as by importorskip. Its checks would count as passed.
            reason = f"{Path(report.nodeid).name} skips itself, so its checks would never run."
            self._job.report_unusable_checks(SketchError(reason))

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        own = _without_repeats(items)
        listed = [(item.path.name, item.name, _step_of(item)) for item in own]
        self._job.channel.tell("collected", checks=listed)
        steps = self._job.request["steps"]
        chosen = [item for item in own if _step_of(item) in steps]
        items[:] = sorted(chosen, key=lambda item: (steps.index(_step_of(item)), _is_hidden(item)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item in session.items:
            assert isinstance(item, pytest.Function)
            if _step_of(item) not in self._failed:
                self._run(item)
            if self._failed and self._job.request["stop_at_first"]:
                break
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, object, object]:
        if call.excinfo is not None and _step_of(item) not in self._failed:
            self._failed.add(_step_of(item))
            self._report(item, call.excinfo.value)
        return (yield)

    def _run(self, item: pytest.Function) -> None:
        job, is_hidden = self._job, _is_hidden(item)
        did = " ".join((inspect.getdoc(item.obj) or "").split())
        job.channel.tell("check", step=_step_of(item), name=item.name, did=did, hidden=is_hidden)
        Examples.current = job.examples(item.nodeid.partition("::")[2], is_hidden=is_hidden)
        with job.fresh_start():
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        gc.collect()  # Java frees a closed sketch's canvas only after Python has let go of it.

    def _report(self, item: pytest.Function, error: BaseException) -> None:
        job = self._job
        failure = job.describe(error)
        picture = error.picture if isinstance(error, MismatchError) else None
        if job.request["details"] and (stage := _stage_of(item, error)) is not None:
            with contextlib.suppress(Exception):  # The student may have broken the sketch.
                for slip in suspects(stage.program):
                    if place := job.describer.place(slip.file, slip.line):
                        failure.suspects.append((place, slip.advice.replace("\nFix:", " Fix:")))
                if picture is None and failure.expected:
                    picture = stage.screenshot()
        if picture is not None and job.request["details"]:
            failure.picture = encoded(picture)
        file, line = job.describer.checks_line(error) or (item.path, 0)
        job.channel.tell("failed", failure=asdict(failure), at=f"{Path(file).name}:{line}")
        job.end_if_unsafe(error)


def _without_repeats(items: list[pytest.Function]) -> list[pytest.Function]:
    """Keep an imported check, but only once: hidden_checks.py may import those of checks.py."""
    first_seen_in: dict[tuple[Path, str], Path] = {}
    kept = []
    for item in items:
        function = inspect.unwrap(item.obj)
        home = Path(inspect.getfile(function))
        is_first = first_seen_in.setdefault((home, function.__qualname__), item.path) == item.path
        if is_first and (_step_of(item) or home == item.path):
            kept.append(item)
    return kept


def _step_of(item: pytest.Function) -> str:
    return getattr(item.obj, "step_id", "")


def _is_hidden(item: pytest.Item) -> bool:
    return item.path.name == HIDDEN_CHECKS


def _stage_of(item: pytest.Function, error: BaseException) -> Stage[Any] | None:
    """Return the stage that a check was using, be it a fixture or a variable of its own."""
    values = list((item.funcargs or {}).values())
    for frame, _ in traceback.walk_tb(error.__traceback__):
        values += frame.f_locals.values()
    return next((value for value in reversed(values) if type(value) is Stage), None)
