"""Move an --out folder of an older release into a store. Nothing else knows of those formats.

Each version kept its results in .results. Version 2 added marks.csv and marked.json. Version 3
put history.json in the place of that, and added class.json and the journal, changes.jsonl.
"""

import contextlib
import html
import json
import re
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sketches.errors import SketchError
from sketches.homework.model.assignment import Assignment
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student
from sketches.teacher.lms.table import Table
from sketches.teacher.marking import graded_class, marks
from sketches.teacher.marking.inbox import Inbox, require_same_assignment
from sketches.teacher.marking.ledger import Edit, Version
from sketches.teacher.marking.markbook import Markbook, Person
from sketches.teacher.marking.marks import COMMENTS, LOOKED, STEP
from sketches.teacher.marking.marks_file import FILE
from sketches.teacher.marking.storage.out_folder import OutFolder

_KEPT = ".results"
_CLASH = re.compile(r"For '(.*?)', you typed (.*) in the browser, and ", re.DOTALL)


def is_one(path: Path) -> bool:
    """Return whether a folder has an older release's results."""
    return (path / _KEPT).is_dir()


def take_over(
    out: OutFolder,
    markbook: Markbook,
    assignment: Assignment | None = None,
    students: dict[str, Student] | None = None,
) -> None:
    """Fill the store from an older folder, if this is one. `grade` gives the class that it has."""
    if not is_one(out.path):
        return
    if not out.store.get("about"):
        kept, history = out.path / _KEPT, _history(out.path)
        if assignment and history["title"]:
            about = {"title": history["title"], "steps": history["step_titles"]}
            require_same_assignment(
                about, assignment.title, [s.title for s in assignment.steps], out.path
            )
        _copy_results(out, kept)
        if not assignment or not students or out.store.get("class"):
            graded = graded_class.load(out.store)
            assignment, students = (
                graded.suite.assignment,
                {r.identity: r.student for r in graded.rows},
            )
        _copy_marks(out, markbook, assignment, students, history["records"])
        out.store.commit()
    out.move_aside(_KEPT)


def _copy_results(out: OutFolder, kept: Path) -> None:
    for line in filter(None, _text(kept / "written.txt").splitlines()):
        name, _, digest = line.partition("\t")
        out.store.ask("REPLACE INTO written VALUES (?, ?, '')", digest, name)
    if stored := json.loads(_text(kept / "class.json") or "{}"):
        suite = kept / "assignment"
        files = {p.relative_to(suite).as_posix(): p for p in suite.rglob("*") if p.is_file()}
        files |= {graded_class.EXPORT: kept / "gradebook.csv"} if stored["gradebook"] else {}
        stored["files"] = {
            name: path.read_bytes().decode("latin_1") for name, path in files.items()
        }
        for row in (row for row in stored["rows"] if row["key"]):
            for name, file in {
                f"outcome {row['key']}": row["key"],
                f"source {row['work']}": f"source-{row['work']}",
            }.items():
                out.store.put(name, json.loads(_text(kept / f"{file}.json") or "null"))
        out.store.put("class", stored)
        out.store.put("run", [time.time(), "version 3"])


def _copy_marks(
    out: OutFolder,
    markbook: Markbook,
    assignment: Assignment,
    students: dict[str, Student],
    records: dict[str, Any],
) -> None:
    """Give each mark as a change, for the work and the scores that it was first given for."""
    for who, record in records.items():
        scores = {
            f"{STEP}{step}": _in_words(*score)
            for step, score in record.get("scores", {}).items()
            if step
        }
        points = [score[0] for score in record.get("scores", {}).values() if score[0] is not None]
        person = Person(record["id"], record["names"], 0, record.get("work") or "", scores)
        person.score, person.total = round(sum(points), 6) if points else None, record.get("total")
        out.store.put(f"person {who}", asdict(person))
    markbook.enrol(out.store, assignment, students)
    inbox, path = Inbox(markbook, assignment, students), out.path / FILE
    lines = inbox.read(path).lines if _text(path).strip() else {}
    stamp = re.search(r"last change (\d+)", _text(path).replace("\0", ""))
    missed = _journal(out.path / _KEPT, after=int(stamp[1]) if stamp else 0)
    titles = marks.titles(assignment)

    def give(version: Version, name: str, text: str, *, replaces: bool = True) -> None:
        seen = markbook.ledger.seen(version.student) if replaces else ()
        had = {
            e.field: e.value
            for _, e in markbook.ledger.live(version.student)
            if replaces and e.value
        }
        version = Version(version.student, version.work, version.scores, seen, had)
        if edits := markbook.edits(
            version, name, _counted_once(text) if name == COMMENTS else text, ""
        ):
            markbook.add(markbook.change(edits, file="an earlier release"))

    if path.exists() and lines:
        inbox.change_in(inbox.read(path), FILE)  # This refuses a cell that cannot be read.
    for who, person in markbook.people.items():
        record = records.get(who, {})
        cells = lines[who].cells if who in lines else record.get("marks", {})
        cells = {
            name: marks.checked(name, cells[name], assignment) if name != COMMENTS else cells[name]
            for name in cells
            if name in titles
        }
        is_as_marked = cells.keys() and all(
            record.get("marks", {}).get(n, "") == cells[n] for n in cells if n != COMMENTS
        )
        scores = person.scores | {
            f"{STEP}{step}": _in_words(*score)
            for step, (mark, score) in record.get("marked_scores", {}).items()
            if cells.get(f"{STEP}{step}") == f"{mark:g}"
        }
        version = Version(
            who, (is_as_marked and record.get("marked_work")) or person.work, scores, (), {}
        )
        for found in filter(None, map(_CLASH.match, record.get("clashes", []))):
            for name in (name for name in titles if titles[name] == found[1] and name != COMMENTS):
                give(version, name, found[2][1:-1])
        for name in titles:
            give(version, name, cells.get(name, ""), replaces=False)
        theirs = [cell[1:] for cell in missed if cell[0] == who and cell[1] in titles]
        if who not in lines:  # The history may lack only a field's last change, after a kill.
            last = {name: [name, before, after] for name, before, after in theirs}
            theirs = [cell for name, cell in last.items() if cells.get(name, "") == cell[1]]
        for name, before, after in theirs:
            if cells.get(name, "") != after:
                give(version, name, after, replaces=cells.get(name, "") == before)
                cells[name] = after
        if accepted := record.get("accepted"):
            edit = Edit(who, LOOKED, json.dumps(accepted[1:]), (), accepted[0])
            markbook.add(markbook.change([edit], file="an earlier release"))


def _counted_once(text: str) -> str:
    """A comment that stood twice in a cell counted twice. A number keeps the two apart."""
    comments, seen = [], []
    for comment in marks.read_comments(text):
        seen.append(comment.unpinned)
        count = seen.count(comment.unpinned)
        comments.append(
            comment._replace(text=f"{comment.text} ({count})") if count > 1 else comment
        )
    return "\n".join(map(str, comments))


def _journal(kept: Path, after: int) -> list[list[str]]:
    """Return the student, field, old text and new text of each cell that changed after a number."""
    cells: list[list[str]] = []
    for line in _text(kept / "changes.jsonl").splitlines():
        with contextlib.suppress(ValueError):  # A kill may have cut a line short.
            number, _, changed, _ = json.loads(line)
            cells += changed if number > after else []
    return cells


def _history(path: Path) -> dict[str, Any]:
    """Return version 3's history.json, or as much of it as versions 1 and 2 knew."""
    if stored := _text(path / _KEPT / "history.json"):
        return dict(json.loads(stored))
    records: dict[str, Any] = {}

    def record_of(name: str, number: str) -> Any:
        who = names.key(number) if number else f"{name} "
        records.setdefault(who, {"id": number, "names": []})["names"].append(name)
        return records[who]

    for key, past in json.loads(_text(path / _KEPT / "marked.json") or "{}").items():
        name, _, number = key.rpartition(" ")
        given = past["marks"]
        adjust = marks.Adjustment(
            *((given["adjust"], 0) if given["is_percent"] else (0, given["adjust"]))
        )
        texts = marks.Marks(given["points"], adjust, given["comment"]).texts()
        if texts or "work" not in record_of(name, number):
            record_of(name, number).update(
                work=past["shown"], marked_work=past["marked"], marks=texts
            )
    titles = re.findall("<title>(.*): the class</title>", _text(path / "report.html"))
    header: list[str] = []
    with contextlib.suppress(SketchError, KeyError):  # The teacher may have changed the table.
        table = Table(path / "grades.csv")
        header = table.row(0)
        for row in map(table.row, range(1, len(table))):
            cells = dict(zip(header, map(marks.from_text, row), strict=False))
            with contextlib.suppress(ValueError):
                record_of(cells["student"], cells["id"])["total"] = float(cells["total"])
    steps = re.findall(r"^\d+\. (.+)$", "\n".join(header), re.MULTILINE)
    return {"title": html.unescape("".join(titles[:1])), "step_titles": steps, "records": records}


def _in_words(points: float | None, most: float) -> str:
    return f"{'no score' if points is None else format(round(points, 2), 'g')} out of {most:g}"


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
