"""All that it takes to check an assignment, and how a starter or an autograder stores that."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sketches.errors import problem
from sketches.homework.model import assignment as assignments
from sketches.homework.model.assignment import Assignment, ClassSpec, Step
from sketches.homework.model.files import Files
from sketches.source.definitions import Definition

FOLDER = "checks"  # In a starter, and in an autograder.
INDEX = "handed_out.json"
CHECKS = "checks.py"
HIDDEN_CHECKS = "hidden_checks.py"
HIDDEN_PREFIX = "hidden-"  # Of the pictures of hidden checks.
WINDOW = "window.png"  # The picture of the solution's demo.


@dataclass(frozen=True)
class CheckSuite:
    """An assignment, ready for checking."""

    assignment: Assignment
    blank: dict[str, str]  # The package's source as a student first sees it, by path inside it.
    data: Files  # Images and other files, by path from the folder that holds the package.
    checks: Files  # assignment.toml, the checks and their helpers.
    pictures: Files  # What the solution drew, as PNG files, and the file of its plays.
    hidden_count: int  # How many hidden checks there are, be they in this suite or not.
    passed_when_blank: frozenset[str] = frozenset()  # Checks that pass with their step not written.
    needs_a_main: bool = False  # Whether the sketch's file must start the sketch.
    # Only a grader has the rest.
    passed_by_constructors: frozenset[str] = frozenset()  # With the step's other methods blank.
    out_of_order: tuple[str, ...] = ()  # Why a step fails while the later ones are not written.
    solution: dict[str, str] | None = None  # Like `blank`.
    hidden_files: frozenset[str] = frozenset()  # The hidden checks, and what only they import.

    def for_students(self) -> "CheckSuite":
        """Return the suite with nothing secret in it."""
        return replace(
            self,
            checks={n: content for n, content in self.checks.items() if n not in self.hidden_files},
            pictures={
                n: content
                for n, content in self.pictures.items()
                if not n.startswith(HIDDEN_PREFIX)
            },
            passed_when_blank=frozenset(
                name for name in self.passed_when_blank if name.startswith(CHECKS)
            ),
            passed_by_constructors=frozenset(),
            out_of_order=(),
            solution=None,
            hidden_files=frozenset(),
        )

    @property
    def checks_package(self) -> Files:
        """The checks and their pictures, as the folder that a job imports."""
        pictures = {f"pictures/{name}": content for name, content in self.pictures.items()}
        return self.checks | pictures | {"__init__.py": b""}

    @property
    def files(self) -> set[str]:
        """The package's files, with those that the student is to create."""
        return self.blank.keys() | self.assignment.student_files

    @property
    def has_hidden_checks(self) -> bool:
        """Whether the hidden checks are in this suite."""
        return HIDDEN_CHECKS in self.checks


def stored(suite: CheckSuite) -> Files:
    """Return the files of a suite, for `load` to read."""
    index: dict[str, object] = {
        "format": 1,
        "hidden_count": suite.hidden_count,
        "sketch": suite.assignment.sketch,
        "data": sorted(suite.data),
        "checks": sorted(suite.checks),
        "pictures": sorted(suite.pictures),
        "blank": suite.blank,
        "needs_a_main": suite.needs_a_main,
        "steps": [[step.write, step.creates, step.class_specs] for step in suite.assignment.steps],
        "free_checks": sorted(suite.passed_when_blank),
    }
    if suite.solution is not None:
        index["solution"] = suite.solution
        index["passed_by_constructors"] = sorted(suite.passed_by_constructors)
    if suite.hidden_files:
        index["hidden_files"] = sorted(suite.hidden_files)
    files = suite.checks | {INDEX: json.dumps(index, indent=1).encode()}
    files |= {f"pictures/{name}": content for name, content in suite.pictures.items()}
    return {f"{FOLDER}/{name}": content for name, content in files.items()} | suite.data


def is_stored_in(root: Path) -> bool:
    """Return whether a folder is a starter or an autograder."""
    return (root / FOLDER / INDEX).is_file()


def load(root: Path) -> CheckSuite:
    """Return the suite in a starter or an autograder."""
    folder = root / FOLDER
    try:
        index = json.loads((folder / INDEX).read_bytes())
        sketch = index["sketch"] and Definition(*index["sketch"])
        assignment = replace(assignments.read(folder), sketch=sketch)
        if "steps" in index:  # Older starters have no whole classes, and so lack this.
            pairs = zip(assignment.steps, index["steps"], strict=True)
            assignment = replace(assignment, steps=tuple(_step(s, *rest) for s, rest in pairs))
        return CheckSuite(
            assignment=assignment,
            blank=index["blank"],
            data={name: (root / name).read_bytes() for name in index["data"]},
            checks={name: (folder / name).read_bytes() for name in index["checks"]},
            pictures={n: (folder / "pictures" / n).read_bytes() for n in index["pictures"]},
            hidden_count=index["hidden_count"],
            passed_when_blank=frozenset(index.get("free_checks", ())),
            needs_a_main=index.get("needs_a_main", False),
            passed_by_constructors=frozenset(index.get("passed_by_constructors", ())),
            solution=index.get("solution"),
            hidden_files=frozenset(index.get("hidden_files", ())),
        )
    except (OSError, ValueError, KeyError, ExceptionGroup) as error:
        what = error.filename if isinstance(error, OSError) else folder / INDEX
        cause = f"{what} came with the starter, and is missing or damaged."
        raise problem(cause, "copy it from a fresh starter.") from None


def _step(step: Step, write: list[Any], creates: list[Any], class_specs: list[Any]) -> Step:
    """Return a step with its whole classes spelt out, as `stored` wrote them."""
    import cattrs  # Not at the top: a worker has no use for it.

    return replace(
        step,
        write=cattrs.structure(write, tuple[Definition, ...]),
        creates=cattrs.structure(creates, tuple[Definition, ...]),
        class_specs=cattrs.structure(class_specs, tuple[ClassSpec, ...]),
    )
