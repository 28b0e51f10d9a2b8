"""The pages: a student's feedback, and the teacher's review, report and projector."""

import base64
import functools
import hashlib
import html
from collections import defaultdict
from dataclasses import replace
from importlib import resources
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from sketches.homework.feedback import wording
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import WINDOW
from sketches.homework.model.results import Screenshot
from sketches.homework.model.student_source import StudentSource
from sketches.teacher.marking import colouring, graded_class, marks
from sketches.teacher.marking.anonymiser import Anonymiser
from sketches.teacher.marking.colouring import Line, coloured
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.marks import Pin
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage.store import Store
from sketches.teacher.marking.summary import Summary


class Listing(NamedTuple):
    """Some lines of a student's file, to show."""

    file: str
    first_line: int
    lines: list[Line]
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
    environment.filters["coloured"] = _as_html
    script = (resources.files(__package__) / "templates/review.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(feedback=wording, field_of=marks.field_of)
    environment.globals.update(script=script, script_hash=script_hash)
    return environment


def _as_html(line: Line) -> Markup:
    pieces = ((html.escape(name), html.escape(text, quote=False)) for name, text in line if text)
    return Markup("".join(f'<b class="{n}">{text}</b>' if n else text for n, text in pieces))


def render(template: str, **values: object) -> bytes:
    """Return a page. In HTML, every value is escaped."""
    return _environment().get_template(template).render(**values).encode(errors="replace")


class StudentPages:
    """The pages about one student. Their code and results are read once."""

    def __init__(self, graded: GradedClass, row: Row, store: Store) -> None:
        self._suite, self._row, self._store = graded.suite, row, store
        self._outcome = graded_class.outcome(store, row.key) or row.outcome
        self._source = StudentSource(graded.suite, graded_class.source(store, row.work))

    def feedback(self, suffix: str) -> bytes:
        """Return the page for the student, which needs no other file, as .html or as .txt."""
        excerpts = {
            result.step.id: [
                Listing(
                    excerpt.method.file,
                    excerpt.first_line,
                    coloured("\n".join(excerpt.lines)),
                    result.failure.marked_lines(excerpt.method.file),
                    excerpt.method.name,
                )
                for excerpt in self._source.excerpts(result.look_at)
                if excerpt.method in result.look_at
            ]
            for result in (self._outcome.results if self._outcome else [])
            if result.failure and "Look at" in wording.advice_parts(result)
        }
        pinned = [
            (c, list(filter(None, map(self._around, c.pins)))) for c in self._row.marks.comments
        ]
        row = replace(self._row, outcome=self._outcome)
        first = None
        if row.key and row.outcome:
            left = [
                result
                for result in row.outcome.results
                if row.marks.points.get(result.step.id) != result.step.points
            ]
            first = wording.first_to_fix(replace(row.outcome, results=left))
        values = {"excerpts": excerpts, "pinned": pinned, "first": first}
        return render(f"feedback{suffix}", assignment=row.assignment, row=row, **values)

    def review(self, disguised: Row | None = None, **surroundings: object) -> bytes:
        """Return the teacher's page. `surroundings` tell of the other students.

        If there is a `disguised` row, the page has its name, and no trace of the real one.
        """
        row = replace(disguised or self._row, outcome=self._outcome)
        texts = colouring.changed_files(self._source, self._suite)
        kept = self._store.get(f"colours {row.work}") or {}
        if disguised:
            anonymiser = Anonymiser(self._suite, self._row.student, self._source)
            row.hide, kept = anonymiser.message, {}
            texts = {
                file: anonymiser.code(text, leaves_traces=True) for file, text in texts.items()
            }
        marked: dict[str, set[int]] = defaultdict(set)
        starts: dict[str, tuple[str, int]] = {}
        for result in self._outcome.results if self._outcome else []:
            if result.failure and result.needs_work:
                for file in self._source.texts:
                    marked[file] |= result.failure.marked_lines(file)
        for step in self._suite.assignment.steps:
            if (step.manual or self._row.has_failed(step)) and (start := self._start_of(step)):
                starts[step.id] = start
        listings = [Listing(f, 1, kept.get(f) or coloured(texts[f]), marked[f]) for f in texts]
        return render(
            "review.html",
            assignment=row.assignment,
            row=row,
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

    def _around(self, pin: Pin) -> Listing | None:
        """Return the line that a comment is pinned to, with the two before it."""
        lines, first = coloured(self._source.texts.get(pin.file, "")), max(1, pin.line - 2)
        if pin.file not in self._source.texts or not 0 < pin.line <= len(lines):
            return None
        return Listing(pin.file, first, lines[first - 1 : pin.line], {pin.line})


def class_page(template: str, graded: GradedClass, store: Store, **more: object) -> bytes:
    """Return the report, or the projector's page, which holds no names and links to none."""

    def window_of(row: Row) -> Screenshot:
        return Screenshot(*(store.get(f"outcome {row.key}") or {}).get("window", ()))

    return render(
        template,
        assignment=graded.suite.assignment,
        summary=Summary(graded.suite.assignment, graded.rows),
        solution=base64.b64encode(graded.suite.pictures.get(WINDOW, b"")).decode(),
        window_of=window_of,
        **more,
    )
