"""The pages: a student's feedback, and the teacher's review, report and projector."""

import base64
import functools
import hashlib
import re
from collections import defaultdict
from dataclasses import replace
from importlib import resources
from typing import NamedTuple

import jinja2

from sketches.homework.feedback import wording
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import WINDOW
from sketches.homework.model.results import Screenshot
from sketches.homework.model.student_source import StudentSource
from sketches.teacher.marking import graded_class, marks
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.marks import Comment
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.summary import Summary

_MOST_LINES = 3000  # Of one file, on a page.


class Listing(NamedTuple):
    """Some lines of a student's file, to show."""

    file: str
    first_line: int
    lines: list[str]
    marked: set[int]
    method: str = ""


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=jinja2.select_autoescape(),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
    )
    environment.filters["points"] = lambda number: (
        "\N{EN DASH}" if number is None else f"{round(number, 2):g}"
    )
    environment.filters["signed"] = lambda number: f"{number:+g}" if number else ""
    script = (resources.files(__package__) / "templates/review.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(feedback=wording, field_of=marks.field_of)
    environment.globals.update(script=script, script_hash=script_hash)
    return environment


def render(template: str, **values: object) -> bytes:
    """Return a page. In HTML, every value is escaped."""
    return _environment().get_template(template).render(**values).encode(errors="replace")


class StudentPages:
    """The pages about one student. Their code and results are read once."""

    def __init__(self, graded: GradedClass, row: Row, out: OutFolder) -> None:
        self._suite, self._row = graded.suite, row
        self._outcome = (out.kept(row.key) if row.key else None) or row.outcome
        self._source = graded_class.source_of(graded.suite, row, out)

    def feedback(self, template: str = "feedback.html") -> bytes:
        """Return the page for the student, which needs no other file."""
        excerpts = {
            result.step.id: [
                Listing(
                    excerpt.method.file,
                    excerpt.first_line,
                    excerpt.lines,
                    result.failure.marked_lines(excerpt.method.file),
                    excerpt.method.name,
                )
                for excerpt in self._source.excerpts(result.look_at)
                if excerpt.method in result.look_at
            ]
            for result in (self._outcome.results if self._outcome else [])
            if result.failure and "Look at" in wording.advice_parts(result)
        }
        pinned = [(comment, self._around(comment)) for comment in self._row.marks.comments]
        return self._render(template, excerpts=excerpts, pinned=pinned)

    def review(self, **surroundings: object) -> bytes:
        """Return the teacher's page. `surroundings` tell of the other students."""
        marked: dict[str, set[int]] = defaultdict(set)
        starts: dict[str, tuple[str, int]] = {}
        for result in self._outcome.results if self._outcome else []:
            if result.failure and result.needs_work:
                for file in self._source.texts:
                    marked[file] |= result.failure.marked_lines(file)
        for step in self._suite.assignment.steps:
            if (step.manual or self._row.has_failed(step)) and (start := self._start_of(step)):
                starts[step.id] = start
        listings = [
            Listing(file, 1, _lines(self._source, file)[:_MOST_LINES], marked[file])
            for file, text in sorted(self._source.texts.items())
            if text != self._suite.blank.get(file, "")
        ]
        return self._render(
            "review.html",
            listings=listings,
            starts=starts,
            has_window=WINDOW in self._suite.pictures,
            **surroundings,
        )

    def _start_of(self, step: Step) -> tuple[str, int] | None:
        """Return the file and line at which to begin reading a step's code."""
        result = self._outcome.result_of(step) if self._outcome else None
        if result and result.failure and result.failure.place:
            return result.failure.place[:2]
        excerpts = self._source.excerpts([*(result.look_at if result else []), *step.write][:1])
        return (excerpts[0].method.file, excerpts[0].first_line) if excerpts else None

    def _around(self, comment: Comment) -> Listing | None:
        """Return the line that a comment is pinned to, with the two before it."""
        lines = _lines(self._source, comment.file)
        if comment.file not in self._source.texts or not 0 < comment.line <= len(lines):
            return None
        first = max(1, comment.line - 2)
        return Listing(comment.file, first, lines[first - 1 : comment.line], {comment.line})

    def _render(self, template: str, **values: object) -> bytes:
        row = replace(self._row, outcome=self._outcome)
        return render(template, assignment=row.assignment, row=row, **values)


def class_page(template: str, graded: GradedClass, out: OutFolder, **more: object) -> bytes:
    """Return the report, or the projector's page, which holds no names and links to none."""

    def window_of(row: Row) -> Screenshot:
        return Screenshot(*(out.stored(row.key) or {}).get("window", ()))

    return render(
        template,
        assignment=graded.suite.assignment,
        summary=Summary(graded.suite.assignment, graded.rows),
        solution=base64.b64encode(graded.suite.pictures.get(WINDOW, b"")).decode(),
        window_of=window_of,
        **more,
    )


def _lines(source: StudentSource, file: str) -> list[str]:
    return re.split(r"\r\n?|\n", source.texts.get(file, "").rstrip())
