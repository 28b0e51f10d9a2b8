"""All that `grade` has found out about a class, kept so that `review` checks nothing."""

import json
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import cattrs

from sketches.errors import problem
from sketches.homework.model import check_suite, files
from sketches.homework.model.check_suite import WINDOW, CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Outcome
from sketches.homework.running import checker
from sketches.teacher.lms import names
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Gradebook
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.cards import Card
from sketches.teacher.marking.row import NO_WORK, Row
from sketches.teacher.marking.storage.store import Store

EXPORT = "gradebook.csv"

_ROW_FIELDS = ("stem", "finding", "remarks", "key", "work")


class Move(NamedTuple):
    """A grade that a regrade has changed."""

    name: str
    before: float
    after: float

    @property
    def is_up(self) -> bool:
        """Whether the grade has risen."""
        return self.after > self.before

    def __str__(self) -> str:
        return f"{self.name}, from {round(self.before, 2):g} to {round(self.after, 2):g}"


@dataclass
class GradedClass:
    """A class's results. The marks are read into the rows afterwards."""

    suite: CheckSuite
    download: Download
    gradebook: Gradebook | None
    rows: list[Row]
    cards: list[Card] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # Since the run of `grade` before the last.

    def __post_init__(self) -> None:
        students = [row.student for row in self.rows]
        namesakes = Counter(student.gradebook_name or student.name for student in students)
        for row, identity in zip(self.rows, identities(students), strict=True):
            row.identity, student = identity, row.student
            if namesakes[student.gradebook_name or student.name] > 1:
                student.mark_of_difference = student.id or row.stem

    def keep(self, store: Store) -> None:
        """Store the class, without the solution and the hidden checks."""
        pictures = {name: data for name, data in self.suite.pictures.items() if name == WINDOW}
        kept = check_suite.stored(replace(self.suite.for_students(), data={}, pictures=pictures))
        kept |= {EXPORT: self.gradebook.export} if self.gradebook else {}
        stored = {
            "files": {name: content.decode("latin_1") for name, content in kept.items()},
            "layout": self.download.layout,
            "strays": self.download.strays,
            "gradebook": self.gradebook and {"column": self.gradebook.asked_column},
            "rows": [
                {name: getattr(row, name) for name in _ROW_FIELDS}
                | {"student": vars(replace(row.student, attempts={}))}
                for row in self.rows
            ],
        }
        digest = files.digest({"": json.dumps(stored).encode()})
        store.put("class", stored | {"cards": cattrs.unstructure(self.cards), "moves": self.moves})
        store.put("run", [time.time(), digest])


def load(store: Store) -> GradedClass:
    """Return the class as the last run of `grade` left it."""
    if not (stored := store.get("class")):
        cause = "`grade` has not finished with this folder, or an older release wrote it."
        raise problem(cause, "run your `grade` command once more. It keeps all marks.")
    with tempfile.TemporaryDirectory() as folder:
        files.write(
            {n: text.encode("latin_1") for n, text in stored["files"].items()}, Path(folder)
        )
        suite = check_suite.load(Path(folder))
        rows = [_row(suite, row, store) for row in stored["rows"]]
        download = Download(stored["layout"], [row.student for row in rows], stored["strays"])
        gradebook = stored["gradebook"] and Gradebook(
            Path(folder, EXPORT), stored["gradebook"]["column"], suite.assignment, download
        )
    cards = cattrs.structure(stored["cards"], list[Card])
    return GradedClass(suite, download, gradebook, rows, cards, [Move(*m) for m in stored["moves"]])


def identities(students: list[Student]) -> list[str]:
    """Return what stays the same for each student from run to run. That is usually their id."""
    counts = Counter(names.key(student.id) for student in students)
    return [
        names.key(s.id) if s.id and counts[names.key(s.id)] == 1 else f"{s.name} {s.id}"
        for s in students
    ]


def outcome(store: Store, key: str) -> Outcome | None:
    """Return a stored outcome, with its pictures."""
    stored = store.get(f"outcome {key}")
    return cattrs.structure(stored, Outcome) if stored else None


def source(store: Store, work: str) -> Files:
    """Return the Python files of some work, as they were graded."""
    return {name: text.encode() for name, text in (store.get(f"source {work}") or {}).items()}


def lines_of(store: Store, work: str, file: str) -> list[str]:
    """Return the lines of a file, which is named by its path inside the package."""
    texts = [text for name, text in source(store, work).items() if name.partition("/")[2] == file]
    return [line.strip() for text in texts for line in re.split(r"\r\n?|\n", text.decode())]


def _row(suite: CheckSuite, stored: dict[str, Any], store: Store) -> Row:
    student = Student(**stored["student"] | {"keys": tuple(stored["student"]["keys"])})
    row = Row(suite.assignment, student, **{name: stored[name] for name in _ROW_FIELDS})
    if row.finding == NO_WORK:
        row.outcome = checker.no_work(suite, row.remarks[0])
    elif whole := outcome(store, row.key):
        row.outcome = whole.without_details()
    return row
