"""The HTML pages: a student's feedback, and the teacher's review, report and projector."""

import ast
import base64
import copy
import functools
import re
from collections.abc import Iterator

import jinja2

from sketches.homework.feedback import wording
from sketches.homework.model import check_suite
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.results import Screenshot
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions
from sketches.source.definitions import Definition
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.summary import Group, Summary

_MOST_METHODS = 3


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["points"] = lambda number: (
        "\u2013" if number is None else f"{round(number, 2):g}"
    )
    environment.globals["feedback"] = wording
    return environment


def _pieces(template: str, **values: object) -> Iterator[bytes]:
    pieces = _environment().get_template(template).generate(**values)
    return (piece.encode(errors="replace") for piece in pieces)


def feedback_page(row: Row, source: StudentSource) -> bytes:
    """Return a student's page, which needs no other file."""
    return b"".join(_pieces("feedback.html", assignment=row.assignment, row=row, source=source))


def review_page(
    suite: CheckSuite, row: Row, source: StudentSource, previous: Row, following: Row
) -> bytes:
    """Return the teacher's page on one student: the two windows, the failures and the code."""
    changed = {
        file: text for file, text in source.texts.items() if text != suite.blank.get(file, "")
    }
    values = {"row": row, "source": source, "previous": previous, "following": following}
    has_window = check_suite.WINDOW in suite.pictures
    pieces = _pieces(
        "review.html", assignment=suite.assignment, has_window=has_window, files=changed, **values
    )
    return b"".join(pieces)


def report(
    suite: CheckSuite, rows: list[Row], warnings: list[tuple[str, str]], out: OutFolder
) -> Iterator[bytes]:
    """Yield the report in pieces, with one student's picture in memory at a time."""
    return _class_page("report.html", suite, rows, out, warnings=warnings)


def projector(suite: CheckSuite, rows: list[Row], out: OutFolder) -> Iterator[bytes]:
    """Yield a page on the class that holds no names, and links to none."""

    def example(group: Group) -> str:
        folder = out.path / "sources" / group.rows[0].stem
        work = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.py")}
        source = StudentSource(suite, work)
        return _anonymous_code(suite, source, group.result.look_at, group.rows[0].student)

    return _class_page("projector.html", suite, rows, out, example=example)


def _class_page(
    template: str, suite: CheckSuite, rows: list[Row], out: OutFolder, **more: object
) -> Iterator[bytes]:
    def window_of(row: Row) -> Screenshot:
        outcome = out.kept(row.key)
        return outcome.window if outcome else Screenshot()

    return _pieces(
        template,
        assignment=suite.assignment,
        summary=Summary(suite.assignment, rows),
        solution=base64.b64encode(suite.pictures.get(check_suite.WINDOW, b"")).decode(),
        window_of=window_of,
        **more,
    )


def _anonymous_code(
    suite: CheckSuite, source: StudentSource, methods: list[Definition], student: Student
) -> str:
    """Return some methods without comments, docstrings, or any text that is the student's own."""
    given = " ".join([*(suite.solution or {}).values(), *suite.blank.values()]).casefold()
    words, name = set(re.findall(r"[^\W_]+", given)), names.letters(student.name)

    def is_personal(word: str) -> bool:
        return len(word) > 2 and word.casefold() not in words and names.letters(word) in name

    shown = []
    for method in source.with_helpers(methods)[:_MOST_METHODS]:
        function = copy.deepcopy(source.functions[method])
        function.body = definitions.statements(function) or [ast.Pass()]
        for node in ast.walk(function):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                node.value = node.value if node.value.casefold() in given else "…"
        shown.append(ast.unparse(function))
    return re.sub(
        r"[^\W\d_][a-z]*", lambda w: "x" if is_personal(w[0]) else w[0], "\n\n".join(shown)
    )
