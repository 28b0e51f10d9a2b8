"""Run a starter's checks under plain pytest, so that an editor can run one and debug it.

The starter's pytest.ini names this plugin. The checks run in pytest's own process, with no limits.
"""

import contextlib
import os
import sys
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from sketches.errors import SketchError
from sketches.homework.check_items import did, step_of
from sketches.homework.checking.pictures import Examples
from sketches.homework.feedback import blame, near_misses, wording
from sketches.homework.model import check_suite
from sketches.source.decoding import decode_source
from sketches.startup import desktop


def pytest_configure(config: pytest.Config) -> None:
    """Start Java, and import the student's files."""
    os.environ[desktop.HEADLESS_VARIABLE] = "1"
    stack = contextlib.ExitStack()
    config.add_cleanup(stack.close)
    try:
        StarterChecks(config, stack)
    except SketchError as error:
        raise pytest.UsageError(str(error)) from None


class StarterChecks:
    """Gives each check what a worker would, and reports a failure as `check` does."""

    def __init__(self, config: pytest.Config, stack: contextlib.ExitStack) -> None:
        from sketches.homework.running.worker import (
            one_font,  # These imports start Java.
            random_seeds,
        )
        from sketches.homework.running.worker.student_import import StudentImporter
        from sketches.homework.running.worker.student_package import StudentPackage

        self._root, self._checks = config.rootpath, config.rootpath / check_suite.FOLDER
        self._suite = suite = check_suite.load(self._root)
        sources = (self._root / suite.assignment.package).rglob("*.py")
        self._work = {
            path.relative_to(self._root).as_posix(): decode_source(path.read_bytes()).encode()
            for path in sources
        }
        self._broken = near_misses.missing_files(suite, self._work)
        importer = StudentImporter(
            self._root, suite.assignment, suite.blank, self._note_broken_file
        )
        self._package = StudentPackage(suite.assignment, importer, self._checks)
        self._rewind = random_seeds.reseed
        random_seeds.install()
        one_font.install()
        sys.path.append(str(self._checks))
        pytest.register_assert_rewrite(*(path.stem for path in self._checks.glob("*.py")))
        stack.enter_context(importer.installed())
        with contextlib.chdir(self._root):
            self._package.import_files()
            self._start_folder = Path.cwd()  # The student's file may have gone to another.
        config.pluginmanager.register(self)
        config.pluginmanager.register(self._package)

    @pytest.fixture(autouse=True)
    def _as_in_a_worker(self, request: pytest.FixtureRequest) -> Iterator[None]:
        name = request.node.nodeid.partition("::")[2]
        Examples.current = Examples(self._checks / "pictures", name, is_hidden=False, record=None)
        self._rewind()
        with contextlib.chdir(self._start_folder):
            yield

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        steps = [step for step in self._suite.assignment.steps if step.id == step_of(item)]
        if steps and report.failed and call.excinfo is not None:
            failure = replace(self._package.describer.failure(call.excinfo.value), did=did(item))
            self._package.add_details(failure, item, call.excinfo.value)
            verdicts = {steps[0].id: blame.Verdict([failure], points=0)}
            outcome = blame.outcome(self._suite, steps, self._work, verdicts, self._broken, ran={})
            [result] = outcome.results
            folder = self._root / wording.PICTURES
            picture = wording.save_picture(result, folder)
            heading = f"Step {result.step.number}, {result.step.title}"
            report.longrepr = f"{heading}\n{wording.advice(result, picture)}"
        return report

    def _note_broken_file(self, file: str, error: BaseException) -> None:
        self._broken.setdefault(file, self._package.describer.failure(error))
