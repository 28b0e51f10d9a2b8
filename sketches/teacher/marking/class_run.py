"""Grade each student of a download. A zero is always the student's own."""

import contextlib
import re
import subprocess
import sys
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace

from tqdm import tqdm

from sketches.errors import SketchError, problem
from sketches.homework.intake import submission
from sketches.homework.intake.submission import Submission
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files, digest
from sketches.homework.model.results import Kind, Outcome
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import checker
from sketches.homework.running.checker import Choice
from sketches.homework.running.run import Settings, completed
from sketches.runtime.paths import PACKAGE
from sketches.teacher import newer_python
from sketches.teacher.lms.student import Student
from sketches.teacher.marking import colouring, graded_class
from sketches.teacher.marking import row as statuses
from sketches.teacher.marking.row import Row
from sketches.teacher.marking.storage.out_folder import OutFolder
from sketches.teacher.parallel import in_parallel

_WORTH_AN_ARCHIVE = 8  # This many students suggest a class that is large enough to gain by it.


class ClassRun:
    """Grades in parallel. With an `out` folder, each result is kept as it arrives."""

    def __init__(
        self, suite: CheckSuite, fingerprint: str, seconds: float, out: OutFolder | None
    ) -> None:
        self.checked = 0  # How many pieces of work were run, and not found among the kept results.
        self._suite = suite
        self._salt = f"{fingerprint} {seconds}"
        self._settings = Settings(seconds, hidden=True, demo=bool(out), details=bool(out))
        self._out = out
        self._reading = threading.Lock()  # One zip has the files of all students.
        self._checking: dict[str, threading.Lock] = {}
        self._this_run: dict[str, Outcome | None] = {}  # With `out`, the outcomes are kept there.

    def grade(self, students: list[Student], jobs: int | None) -> list[Row]:
        """Return a row for each student, without the teacher's marks."""
        self._rows = rows = [
            Row(self._suite.assignment, student, stem)
            for student, stem in zip(students, _stems(students), strict=True)
        ]
        graded = in_parallel(self._graded, range(len(rows)), jobs)
        with contextlib.closing(graded):
            for index, row in tqdm(graded, total=len(rows), unit="student", disable=None):
                rows[index] = row
        return rows

    def _graded(self, index: int) -> Row:
        row = self._rows[index]
        try:
            with self._reading:
                found = self._find(row.student)
            choice = checker.best_copy(found, self._suite, self._check)
            row = replace(row, outcome=choice.outcome, work=digest(choice.files))
            row.key = digest(choice.files, self._salt) if choice.files else ""
            row.remarks = list(filter(None, self._remarks(row, found, choice)))
            if not choice.files:
                row.finding = statuses.NO_WORK
            elif set(row.remarks) - {
                choice.remark,
                *(choice.left_out if choice.outcome.passed else ()),
            }:
                row.finding = statuses.LOOK
            else:
                row.finding = statuses.CHOSEN if choice.remark else statuses.OK
            self._keep_the_work(row, choice.files)
            return replace(row, outcome=choice.outcome.without_details())
        except Exception as error:  # Also a fault in this program: the other students go on.
            reason = str(error) if isinstance(error, SketchError) else f"Grading failed: {error!r}"
            return replace(self._rows[index], remarks=[" ".join(reason.split())])

    def _remarks(self, row: Row, found: Submission, choice: Choice) -> Iterator[str]:
        """Yield what a teacher should look at in one student's work."""
        outcome = choice.outcome
        if not choice.files:
            attempts = row.student.attempts.values()
            came = sorted(
                {entry.path.name for entries in attempts for entry in entries if entry.open}
            )
            listed = (
                f" It has {', '.join(came[:5])}{' and more' if came[5:] else ''}." if came else ""
            )
            yield submission.nothing_found(found, self._suite) + listed
        else:
            yield from (row.student.remark, choice.remark, *found.remarks, *choice.left_out)
            yield from reasons_to_look(outcome)

    def _find(self, student: Student) -> Submission:
        """Return the latest attempt's work. Only what it lacks comes from earlier ones."""
        if not student.attempts:
            raise problem(
                "The download lists them, but has none of their files.", "download it again."
            )
        latest, *earlier = student.newest_first()
        if (
            len(latest) == 1
            and latest[0].path.name == student.name
            and student.name.endswith(".py")
        ):
            raise problem("A loose file could be anyone's.", "put it in the student's folder.")
        found = submission.find(latest, self._suite)
        for attempt in earlier:
            if any(
                not submission.lacking(candidate, self._suite) for candidate in found.candidates
            ):
                break
            before = submission.find(attempt, self._suite).candidates
            if before:
                merged = [submission.filled(candidate, before[0]) for candidate in found.candidates]
                found.candidates = merged or before
                found.remarks.append(
                    "The latest attempt lacks files, so an earlier one's were used."
                )
        found.remarks = list(dict.fromkeys(found.remarks))
        return found

    def _check(self, work: Files) -> Outcome:
        key = digest(work, self._salt)
        with self._checking.setdefault(key, threading.Lock()):  # A group's work is checked once.
            outcome = graded_class.outcome(self._out.store, key) if self._out else None
            outcome = outcome or self._this_run.get(key)
            # A module that was missing in an earlier run may have been installed since.
            if outcome is None or (outcome.wanted(Kind.NO_MODULE) and key not in self._this_run):
                outcome = newer_python.check(self._suite, work, self._settings)
                self._this_run[key] = None if self._out else outcome
                if self._out is not None:
                    self._out.store.put(f"outcome {key}", asdict(outcome))
                    self._out.publish({})
                self.checked += 1
                if self.checked == _WORTH_AN_ARCHIVE:
                    threading.Thread(target=_have_javas_classes_archived).start()
            return outcome

    def _keep_the_work(self, row: Row, work: Files) -> None:
        if self._out is not None and work:
            store, code = self._out.store, [name for name in work if name.endswith(".py")]
            store.put(f"source {row.work}", {n: work[n].decode(errors="replace") for n in code})
            colouring.keep(store, row.work, StudentSource(self._suite, work), self._suite)
            whole = completed(self._suite, work)
            self._out.publish({f"sources/{row.stem}/{name}": whole[name] for name in whole})


def _have_javas_classes_archived() -> None:
    """A worker starts sooner from that archive, but may not make it. Any sketch of ours does."""
    code = "import sys\nfrom sketches.headless import play\nwith play(sys.argv[1]) as s: s.step()"
    lesson = PACKAGE / "lessons/lifecycle.py"
    subprocess.run([sys.executable, "-P", "-c", code, lesson], capture_output=True)


def reasons_to_look(outcome: Outcome) -> list[str]:
    """Return each reason why a score may be too harsh, too kind, or this machine's doing."""
    failures = [result.failure for result in outcome.results if result.failure]
    grave = [failure for failure in failures if failure.broken_file or failure.kind == Kind.STOPPED]
    reasons = [*outcome.remarks, *dict.fromkeys(failure.summary for failure in grave)]
    if missing := ", ".join(outcome.wanted(Kind.NO_MODULE)):
        reasons.append(f"It imports {missing}, which is neither installed nor handed in.")
    reasons += [
        f"It names the file {n}, which was not handed in." for n in outcome.wanted(Kind.NO_FILE)
    ]
    if (crash := outcome.run_failure) and not any(
        crash.places and told.place and crash.places[0][:2] == told.place[:2] for told in grave
    ):
        reasons.append(f"The program does not work when it is run. {crash.summary}")
    if outcome.fails_only_pictures:
        reasons.append(
            "Only pictures count against it, and a right program may draw a little differently."
        )
    return reasons


def _stems(students: list[Student]) -> list[str]:
    """Return a different file name for each student, which is safe on every system."""
    stems, seen = [], Counter[str]()
    for student in students:
        words = student.name if student.id in ("", student.name) else f"{student.name} {student.id}"
        letters = (c if unicodedata.category(c)[0] in "LMN" or c == "-" else " " for c in words)
        stem = "_".join("".join(letters).split())[:60].strip("-_") or "student"
        if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE):
            stem += "_"  # Windows keeps those names for devices.
        seen[stem.casefold()] += 1
        count = seen[stem.casefold()]
        stems.append(stem if count == 1 else f"{stem}.{count}")
    return stems
