"""The HTML pages: a student's feedback, and the teacher's review, report and projector."""

import base64
import functools
from collections.abc import Iterator

import jinja2

from sketches.homework import feedback
from sketches.homework import kit as kits
from sketches.homework.kit import Kit
from sketches.homework.results import Window
from sketches.homework.student_source import StudentSource
from sketches.teacher.marking import anonymous
from sketches.teacher.marking.out_folder import OutFolder
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.summary import Group, Summary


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
    environment.globals["feedback"] = feedback
    return environment


def _pieces(template: str, **values: object) -> Iterator[bytes]:
    pieces = _environment().get_template(template).generate(**values)
    return (piece.encode(errors="replace") for piece in pieces)


def feedback_page(row: Row, source: StudentSource) -> bytes:
    """Return a student's page, which needs no other file."""
    return b"".join(_pieces("feedback.html", assignment=row.assignment, row=row, source=source))


def review_page(kit: Kit, row: Row, source: StudentSource, previous: Row, following: Row) -> bytes:
    """Return the teacher's page on one student: the two windows, the failures and the code."""
    changed = {file: text for file, text in source.texts.items() if text != kit.blank.get(file, "")}
    values = {"row": row, "source": source, "previous": previous, "following": following}
    has_window = kits.WINDOW in kit.pictures
    pieces = _pieces(
        "review.html", assignment=kit.assignment, has_window=has_window, files=changed, **values
    )
    return b"".join(pieces)


def report(
    kit: Kit, rows: list[Row], doubts: list[tuple[str, str]], out: OutFolder
) -> Iterator[bytes]:
    """Yield the report in pieces, with one student's picture in memory at a time."""
    return _class_page("report.html", kit, rows, out, doubts=doubts)


def projector(kit: Kit, rows: list[Row], out: OutFolder) -> Iterator[bytes]:
    """Yield a page on the class that holds no names, and links to none."""

    def example(group: Group) -> str:
        folder = out.path / "sources" / group.rows[0].stem
        work = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.py")}
        source = StudentSource(kit, work)
        return anonymous.code(kit, source, group.result.look_at, group.rows[0].student)

    return _class_page("projector.html", kit, rows, out, example=example)


def _class_page(
    template: str, kit: Kit, rows: list[Row], out: OutFolder, **more: object
) -> Iterator[bytes]:
    def window_of(row: Row) -> Window:
        outcome = out.kept(row.key, kit.assignment)
        return outcome.window if outcome else Window()

    return _pieces(
        template,
        assignment=kit.assignment,
        summary=Summary(kit.assignment, rows),
        solution=base64.b64encode(kit.pictures.get(kits.WINDOW, b"")).decode(),
        window_of=window_of,
        **more,
    )
