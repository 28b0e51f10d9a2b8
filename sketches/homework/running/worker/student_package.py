"""The package under test, as the checks get it: in a worker, or under a student's own pytest."""

import contextlib
import importlib
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from sketches.errors import problem
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.homework.check_items import step_of
from sketches.homework.checking.expectations import MismatchError
from sketches.homework.model.assignment import Assignment
from sketches.homework.model.results import Failure
from sketches.homework.running.worker import class_specs, fresh_program
from sketches.homework.running.worker.describing import FailureDescriber, encoded, is_blank
from sketches.homework.running.worker.student_import import StudentImporter
from sketches.runners.play import play
from sketches.runners.stage import Stage

__tracebackhide__ = True


class StudentPackage:
    """It is a pytest plugin, whose fixtures are `package` and `stage`."""

    def __init__(self, assignment: Assignment, importer: StudentImporter, checks: Path) -> None:
        self._assignment = assignment
        self._importer = importer
        self.first_checks: dict[str, str] = {}  # By a step's id.
        self.describer = FailureDescriber(importer.folder, checks)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """Note each step's first check."""
        self.first_checks.setdefault(step_of(item), item.nodeid)

    @pytest.fixture
    def package(self) -> ModuleType:
        """The package under test."""
        return importlib.import_module(self._assignment.package)

    @pytest.fixture
    def stage(self) -> Iterator[Stage[Any]]:
        """The assignment's sketch, just after its `setup`."""
        with self.play() as stage:
            yield stage

    @pytest.fixture(autouse=True)
    def _fresh_program(self) -> Iterator[None]:
        """No check leaves anything behind for the next."""
        with fresh_program.restored_afterwards(self._assignment.package):
            yield

    @pytest.fixture(autouse=True)
    def _classes_as_specified(self, request: pytest.FixtureRequest, _fresh_program: None) -> None:
        """A class that is not as specified fails its step, or the first check of a partial one."""
        for step in self._assignment.steps:
            if self.first_checks.get(step.id) == request.node.nodeid or (
                step.id == step_of(request.node) and not step.partial
            ):
                for spec in step.class_specs:
                    class_specs.require(spec, self._importer.find(spec.name))

    def import_files(self) -> None:
        """Import each file that has steps in it."""
        for file in sorted(self._assignment.student_files):
            if self._assignment.sketch != (file, ""):  # That one is run, and not imported.
                try:
                    self._importer.import_file(file)
                except BaseException as error:
                    self._importer.on_fault(file, error)

    def play(self) -> contextlib.AbstractContextManager[Stage[Any]]:
        """Put the assignment's sketch on a stage."""
        if not self._assignment.sketch:
            cause = "A check asks for `stage`, but the package has no one py5.Sketch class."
            raise problem(cause, 'name it in assignment.toml, as in sketch = "tank.py:Tank".')
        file, name = self._assignment.sketch
        target = (
            getattr(self._importer.import_file(file), name)
            if name
            else self._importer.folder / file
        )
        return play(target, warns=False)

    def add_details(self, failure: Failure, item: pytest.Function, error: BaseException) -> None:
        """Add the runtime's warnings about the sketch, and a picture if there is one to see."""
        picture = error.picture if isinstance(error, MismatchError) else None
        if (stage := _stage_of(item, error)) is not None:
            with contextlib.suppress(Exception):  # The student may have broken the sketch.
                for slip in likely_slips(stage.program):
                    if place := self.describer.place(slip.file, slip.line):
                        failure.warnings.append((place, slip.advice.replace("\nFix:", " Fix:")))
                if picture is None and failure.expected:
                    picture = stage.screenshot()
        if picture is not None and not is_blank(picture):
            failure.picture = encoded(picture)


def _stage_of(item: pytest.Function, error: BaseException) -> Stage[Any] | None:
    """Return the stage that a check was using, be it a fixture or a variable of its own."""
    values = list((item.funcargs or {}).values())
    for frame, _ in traceback.walk_tb(error.__traceback__):
        values += frame.f_locals.values()
    return next((value for value in reversed(values) if type(value) is Stage), None)
