"""The HTML pages: one of feedback for each student, and the report on the class."""

import base64
import functools
import statistics
from collections.abc import Iterator
from typing import NamedTuple

import jinja2

from sketches.homework import feedback
from sketches.homework import kit as kits
from sketches.homework.assignment import Step
from sketches.homework.files import Files
from sketches.homework.kit import Kit
from sketches.homework.results import Failure
from sketches.homework.student_source import StudentSource
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row

_BANDS = 10


class Group(NamedTuple):
    """The students who fail one step in the same way."""

    step: Step
    failure: Failure  # The first student's.
    rows: list[Row]


@functools.cache
def _template(name: str) -> jinja2.Template:
    loader = jinja2.PackageLoader(__package__)
    options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": jinja2.StrictUndefined}
    environment = jinja2.Environment(loader=loader, autoescape=True, **options)  # type: ignore[arg-type]
    environment.filters["points"] = lambda number: f"{round(number, 2):g}"
    return environment.get_template(name)


def feedback_page(kit: Kit, row: Row, work: Files) -> bytes:
    """Return a student's page, which needs no other file."""
    source = StudentSource(kit, work)
    page = _template("feedback.html").render(
        assignment=kit.assignment, row=row, feedback=feedback, excerpts=source.excerpts
    )
    return page.encode(errors="replace")


def report(
    kit: Kit, rows: list[Row], doubts: list[tuple[str, str]], out: OutFolder
) -> Iterator[bytes]:
    """Yield the report in pieces, with one student's picture in memory at a time."""
    graded = [row for row in rows if row.outcome is not None]
    totals = [row.total or 0 for row in graded]
    outcomes = [row.outcome for row in graded if row.outcome is not None]
    steps = kit.assignment.steps

    def window_of(row: Row) -> str:
        outcome = out.kept(row.key, kit.assignment)
        return outcome.window if outcome else ""

    pieces = _template("report.html").generate(
        assignment=kit.assignment,
        rows=rows,
        totals=totals,
        median=statistics.median(totals) if totals else None,
        bands=_bands(totals, kit.assignment.points),
        passes=[
            (s, sum(not one.results[s.number - 1].needs_work for one in outcomes)) for s in steps
        ],
        groups=_groups(graded),
        doubts=doubts,
        solution=base64.b64encode(kit.pictures.get(kits.WINDOW, b"")).decode(),
        # An order by name would give the names away when they are hidden.
        gallery=sorted((row for row in graded if row.key), key=lambda row: (row.total, row.key)),
        window_of=window_of,
    )
    return (piece.encode(errors="replace") for piece in pieces)


def _bands(totals: list[float], most: float) -> list[tuple[float, int]]:
    """Return the lowest score and the count of each tenth of the marks, and then of full marks."""
    counts = [0] * (_BANDS + 1)
    for total in totals:
        counts[int(round(total * _BANDS / (most or 1), 6))] += 1
    return [(most * band / _BANDS, count) for band, count in enumerate(counts)]


def _groups(rows: list[Row]) -> list[Group]:
    """Group each step's own failures, whatever their lines, with the largest group first."""
    found: dict[tuple[int, str, str], Group] = {}
    for row in rows:
        for result in row.outcome.results if row.outcome and row.key else ():
            if result.failure is not None and not feedback.pointer(result):
                alike = (result.step.number, result.failure.expected, result.failure.happened)
                found.setdefault(alike, Group(result.step, result.failure, [])).rows.append(row)
    return sorted(found.values(), key=lambda group: (-len(group.rows), group.step.number))
