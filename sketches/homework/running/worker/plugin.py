"""The worker's pytest plugin, which picks the checks and reports on each."""

from __future__ import annotations

import gc
import inspect
import itertools
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from sketches.errors import SketchError
from sketches.homework.check_items import did, step_of
from sketches.homework.checking.pictures import Examples
from sketches.homework.model.check_suite import HIDDEN_CHECKS
from sketches.homework.running import messages
from sketches.homework.running.worker.job import Job

_CHECKS_BETWEEN_COLLECTIONS = 5


class Plugin:
    """Runs the job's steps in its order. A failure ends a step, unless it is marked `partial`."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._partial = {step.id for step in job.request.assignment.steps if step.partial}
        self._numbers = itertools.count(1)
        self._failed_steps: set[str] = set()
        self._failed_checks: set[str] = set()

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
        self._job.tell(messages.Collected({item.nodeid: step_of(item) for item in own}))
        steps, done = self._job.request.steps, self._job.request.done
        chosen = [item for item in own if step_of(item) in steps and item.nodeid not in done]
        items[:] = sorted(chosen, key=lambda item: (steps.index(step_of(item)), _is_hidden(item)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item in session.items:
            assert isinstance(item, pytest.Function)
            if step_of(item) not in self._failed_steps - self._partial:
                self._run(item)
            if self._failed_steps and self._job.request.stop_at_first:
                break
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, object, object]:
        if call.excinfo is not None and item.nodeid not in self._failed_checks:
            self._failed_checks.add(item.nodeid)
            with self._job.overwrites.lifted():
                self._report(item, call.excinfo.value)
        if call.when == "call":
            call.excinfo = None  # pytest would take long over a report that nobody reads.
        return (yield)

    def _run(self, item: pytest.Function) -> None:
        job, is_hidden = self._job, _is_hidden(item)
        job.tell(messages.CheckStarted(item.nodeid, step_of(item), did(item), is_hidden))
        Examples.current = job.examples(item.nodeid.partition("::")[2], is_hidden=is_hidden)
        with job.fresh_start():
            job.calls.clear()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        if job.calls:
            job.tell(messages.CheckRan(sorted(job.calls)))
        if next(self._numbers) % _CHECKS_BETWEEN_COLLECTIONS == 0:
            gc.collect()  # Java frees a closed sketch's canvas only after Python has let go of it.

    def _report(self, item: pytest.Function, error: BaseException) -> None:
        job = self._job
        self._failed_steps.add(step_of(item))
        failure = job.describe(error)
        if job.request.details:
            job.package.add_details(failure, item, error)
        file, line = job.describer.checks_line(error) or (item.path, (item.location[1] or 0) + 1)
        job.tell(
            messages.CheckFailed(
                failure, f"{Path(file).relative_to(job.request.checks).as_posix()}:{line}"
            )
        )
        job.end_if_unsafe(error)


def _without_repeats(items: list[pytest.Function]) -> list[pytest.Function]:
    """Keep an imported check, but only once: hidden_checks.py may import those of checks.py."""
    first_seen_in: dict[tuple[Path, str], Path] = {}
    kept = []
    for item in items:
        function = inspect.unwrap(item.obj)
        home = Path(inspect.getfile(function))
        is_first = first_seen_in.setdefault((home, function.__qualname__), item.path) == item.path
        if is_first and (step_of(item) or home == item.path):
            kept.append(item)
    return kept


def _is_hidden(item: pytest.Item) -> bool:
    return item.path.name == HIDDEN_CHECKS
