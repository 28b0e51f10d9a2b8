"""All that `grade` has found out about a class, kept in --out so that `review` checks nothing."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import cattrs

from sketches.errors import SketchError, problem
from sketches.homework.model import check_suite
from sketches.homework.model.check_suite import WINDOW, CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import checker
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Gradebook
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.cards import Card
from sketches.teacher.marking.history import Move
from sketches.teacher.marking.out_folder import KEPT, OutFolder
from sketches.teacher.marking.row import NO_WORK, Row

NAME = "class"

_FORMAT = 3
_ROW_FIELDS = ("stem", "finding", "remarks", "key", "work")
_SUITE, _EXPORT = f"{KEPT}/assignment", f"{KEPT}/gradebook.csv"


@dataclass
class GradedClass:
    """A class's results. The teacher's marks are read into the rows afterwards."""

    suite: CheckSuite
    download: Download
    gradebook: Gradebook | None
    rows: list[Row]
    cards: list[Card] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # Since the run of `grade` before the last.

    def store(self, out: OutFolder) -> None:
        """Keep the class, without the solution and the hidden checks."""
        pictures = {name: data for name, data in self.suite.pictures.items() if name == WINDOW}
        suite = replace(self.suite.for_students(), data={}, pictures=pictures)
        for name, content in check_suite.stored(suite).items():
            out.write(f"{_SUITE}/{name}", content)
        if self.gradebook is not None:
            out.write(_EXPORT, self.gradebook.export)
        rows = [
            {name: getattr(row, name) for name in _ROW_FIELDS}
            | {"student": vars(replace(row.student, attempts={}))}
            for row in self.rows
        ]
        gradebook = self.gradebook and {
            "column": self.gradebook.asked_column,
            # This changes with the export, so that a `review` that is running reads it again.
            "export": hashlib.sha256(self.gradebook.export).hexdigest(),
        }
        stored = {
            "format": _FORMAT,
            "layout": self.download.layout,
            "strays": self.download.strays,
            "gradebook": gradebook,
            "rows": rows,
            "cards": cattrs.unstructure(self.cards),
            "moves": self.moves,
        }
        out.store(NAME, stored)


def load(out: OutFolder) -> GradedClass:
    """Return the class as the last run of `grade` left it."""
    stored = out.stored(NAME)
    if not stored or stored["format"] != _FORMAT:
        raise _grade_again(out)
    try:
        suite = check_suite.load(out.path / _SUITE)
    except SketchError:
        raise _grade_again(out) from None
    rows = [_row(suite, row, out) for row in stored["rows"]]
    download = Download(stored["layout"], [row.student for row in rows], stored["strays"])
    gradebook = None
    if stored["gradebook"]:
        column = stored["gradebook"]["column"]
        gradebook = Gradebook(out.path / _EXPORT, column, suite.assignment, download)
    cards = cattrs.structure(stored["cards"], list[Card])
    moves = [Move(*move) for move in stored["moves"]]
    return GradedClass(suite, download, gradebook, rows, cards, moves)


def keep_source(out: OutFolder, row: Row, work: Files) -> None:
    """Keep a student's code where a teacher who tries things out in sources/ does not change it."""
    texts = {name: work[name].decode(errors="replace") for name in work if name.endswith(".py")}
    out.store(f"source-{row.work}", texts)


def source_of(suite: CheckSuite, row: Row, out: OutFolder) -> StudentSource:
    """Return the code that `keep_source` kept."""
    texts = (row.key and out.stored(f"source-{row.work}")) or {}
    return StudentSource(suite, {name: text.encode() for name, text in texts.items()})


def _row(suite: CheckSuite, stored: dict[str, Any], out: OutFolder) -> Row:
    student = Student(**stored["student"] | {"keys": tuple(stored["student"]["keys"])})
    row = Row(suite.assignment, student, **{name: stored[name] for name in _ROW_FIELDS})
    if row.finding == NO_WORK:
        row.outcome = checker.no_work(suite, row.remarks[0])
    elif row.key:
        if (outcome := out.kept(row.key)) is None:
            raise _grade_again(out)
        row.outcome = outcome.without_details()
    return row


def _grade_again(out: OutFolder) -> SketchError:
    cause = f"{out.path} is from an older release, or `grade` has not finished with it."
    return problem(cause, "run your `grade` command once more. It keeps the marks in marks.csv.")
