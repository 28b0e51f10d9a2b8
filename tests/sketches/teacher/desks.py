"""A class that is graded in this process with made-up outcomes, so that no Java is started."""

import csv
import io
import re
from dataclasses import asdict

from sketches.homework.model.files import digest
from sketches.homework.model.results import Failure, Outcome, Result
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Gradebook
from sketches.teacher.lms.student import Student
from sketches.teacher.marking.desk import Desk
from sketches.teacher.marking.graded_class import GradedClass
from sketches.teacher.marking.row import OK, Row
from sketches.teacher.review.actions import Request
from sketches.teacher.review.sitting import Sitting
from tests.sketches.teacher.classes import RIGHT

# The checks give Ann 100, Bob 60 and Cy 40.
CLASS = {"Ann": ("", RIGHT), "Bob": ("swim", RIGHT), "Cy": ("draw", RIGHT)}
IDS = {"Ann": "101", "Bob": "102", "Cy": "103", "Di": "104"}
SWIM, DRAW = "1. Swimming", "2. Drawing"


def grade(out, suite, works=CLASS):
    """`works` has each student's failed step and code. Return the desk."""
    students = [Student(name, IDS[name]) for name in works]
    export = out.with_name("export.csv")
    rows = "".join(f"{name},{number},A,\n" for name, number in IDS.items() if name in works)
    export.write_text(f"Student,ID,Section,Fish Tank (8)\nPoints Possible,,,100\n{rows}")
    download = Download("Canvas", students, [])
    gradebook = Gradebook(export, None, suite.assignment, download)
    desk, rows = Desk(out, "Teacher"), []
    with desk.grading(suite.assignment, students):
        for student, (failed, code) in zip(students, works.values(), strict=True):
            steps = suite.assignment.steps
            outcome = Outcome([Result(s, Failure("No") if s.id == failed else None) for s in steps])
            work = digest({failed: code.encode()})
            desk.out.store.put(f"outcome {work}", asdict(outcome))
            desk.out.store.put(f"source {work}", {"fishtank/fish.py": code})
            row = Row(suite.assignment, student, student.name, finding=OK, outcome=outcome)
            row.key = row.work = work
            rows.append(row)
        desk.finish(GradedClass(suite, download, gradebook, rows))
    return desk


class Marker:
    """A running `review`, without its server."""

    def __init__(self, out, name="Teacher"):
        self.desk = Desk(out, name)
        self.sitting = Sitting(self.desk, hides_names=False)
        self.poll()

    def poll(self):
        with self.desk.turn():
            self.desk.write_the_rest()

    def row(self, name):
        with self.desk.turn():
            return next(row for row in self.desk.graded.rows if row.stem == name)

    def do(self, action, *students, **fields):
        request = Request(action, list(students), **fields)
        with self.desk.turn():
            request.agreed = self.sitting.make_change(request).question
            if request.agreed:
                self.sitting.make_change(request)

    def set(self, student, name, text):
        seen = {student: self.row(student).marks.text(name)}
        self.do("set", student, name=name, text=text, seen=seen)

    def merge(self, *paths):
        with self.desk.turn():
            return self.desk.merge(paths)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def with_cell(content, student, title, text):
    """Return a marks.csv with one cell changed. With no title, the student's row is deleted."""
    rows = rows_of(content)
    output = io.StringIO()
    writer = csv.DictWriter(output, list(rows[0]))
    writer.writeheader()
    for row in rows:
        if row["student"] != student or title:
            writer.writerow(row | {title: text} if row["student"] == student else row)
    return output.getvalue().encode("utf-8-sig")


def totals(out):
    """Return each total, once it is seen that every view which is there has the same."""
    views = []
    for name, who, column in [
        ("grades.csv", "student", "total"),
        ("upload.csv", "Student", "Fish Tank (8)"),
    ]:
        if (out / name).exists():
            rows = [row for row in rows_of((out / name).read_bytes()) if row[who] in IDS]
            views.append({row[who]: round(float(row[column]), 2) for row in rows})
    for folder in ("feedback", "review"):
        pages = {path.stem: path.read_text("utf-8") for path in out.glob(f"{folder}/*.html")}
        views.append({n: float(re.search(r'id="total".*?>(\S+) /', pages[n])[1]) for n in pages})
    if (out / "report.html").exists():
        listed = re.findall(
            r"<bdi>(\w+)</bdi>(?:<em>.*?</em>)?<b>(.*?)<", (out / "report.html").read_text("utf-8")
        )
        views.append({name: float(total) for name, total in listed})
    merged = {name: total for view in views for name, total in view.items()}
    assert all(merged[name] == total for view in views for name, total in view.items()), views
    return merged
