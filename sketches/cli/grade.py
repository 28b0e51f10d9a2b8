"""python -m sketches grade ASSIGNMENT DOWNLOAD"""

import argparse
import contextlib
import sys
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from sketches.cli.options import add_timeout, at_least
from sketches.errors import problem
from sketches.homework.intake import listing
from sketches.homework.intake.listing import Entry
from sketches.homework.model.assignment import Assignment
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running.walls import choice, room
from sketches.saving import check_writable, save
from sketches.startup import desktop
from sketches.startup.java import find_java
from sketches.teacher.authoring import assignment_folder, proof
from sketches.teacher.lms import download as downloads
from sketches.teacher.lms import groups
from sketches.teacher.lms.download import Download
from sketches.teacher.lms.gradebook import Gradebook
from sketches.teacher.marking import cards, changes, grades_csv, handing_back
from sketches.teacher.marking.class_run import ClassRun
from sketches.teacher.marking.desk import Desk
from sketches.teacher.marking.graded_class import GradedClass, source
from sketches.teacher.marking.handing_back import Warnings
from sketches.teacher.marking.marks_file import FILE as MARKS
from sketches.teacher.marking.row import NOT_GRADED, UNMARKED, Row
from sketches.teacher.marking.storage import store
from sketches.teacher.marking.summary import Summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the assignment, the download, and what to write."""
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help=assignment_folder.HELP)
    add("folder", type=Path, metavar="DOWNLOAD", help="a course site's zip, or a folder")
    add("--out", type=Path, metavar="DIR", help="write the grades, feedback, sources and a report")
    add("--csv", type=Path, metavar="FILE", help="write the table of grades")
    add("--gradebook", type=Path, metavar="EXPORT.csv", help="fill this in, as DIR/upload.csv")
    add("--column", metavar="TITLE", help="the gradebook's column, if that is not clear")
    add("--groups", type=Path, metavar="FILE", help="Canvas's roster of the groups, as CSV")
    add("--jobs", type=at_least(1), metavar="N", help="how many to check at once")
    add_timeout(parser)


def main(args: argparse.Namespace) -> int:
    """Grade the class. The status is 1 if a fault of ours leaves anyone with no grade."""
    _check_flags(args)
    room.keep_private(args.folder, args.out, args.csv, args.gradebook, args.groups)
    choice.tell = lambda walls: tqdm.write(f"Walls: {walls}.")
    folder = assignment_folder.find(args.assignment)
    with contextlib.ExitStack() as stack:
        entries = stack.enter_context(listing.listed(args.folder))
        download = _read_download(_work_only(entries, args), folder.assignment, args)
        gradebook = None
        if args.gradebook:
            gradebook = Gradebook(args.gradebook, args.column, folder.assignment, download)
        find_java()  # These two fail now, and not once for each student.
        desktop.check_fonts()
        suite = proof.proved(folder, args.timeout)
        if suite.out_of_order:
            print("Students could not pass these steps in order. `verify` says why.")
        if desk := Desk(args.out) if args.out else None:
            stack.enter_context(desk.grading(suite.assignment, download.students))
        out = desk.out if desk else None
        print(f"Layout: {download.layout}. Students: {len(download.students)}.", flush=True)
        run = ClassRun(suite, proof.fingerprint(folder), args.timeout, out)
        try:
            rows = run.grade(download.students, args.jobs)
        except KeyboardInterrupt:
            kept = "Run it again to go on from here." if out else "With --out, results are kept."
            print(f"\nStopped. {kept}", file=sys.stderr)
            raise
        graded = GradedClass(suite, download, gradebook, rows)
        warnings = (
            _hand_back(desk, graded, run.checked)
            if desk
            else handing_back.warnings(download, rows, None)
        )
        if args.csv:
            save(args.csv, grades_csv.content(suite.assignment, rows))
            print(f"Wrote {args.csv}. {_count(rows)}")
    changes.print_warnings(warnings)
    if desk and desk.unwritten:
        cause = f"\nCannot write {args.out / next(iter(desk.unwritten))}."
        raise problem(cause, "close it in other programs, and run this again.")
    if failed := sum(row.status == NOT_GRADED for row in rows):
        sys.stdout.flush()
        cause = f"\n{failed} of {len(rows)} could not be graded, and have no total."
        raise problem(cause, "see the reasons above, and run this again.")
    return 0


def _read_download(
    entries: list[Entry], assignment: Assignment, args: argparse.Namespace
) -> Download:
    roster = groups.read_canvas_roster(args.groups) if args.groups else {}
    download = downloads.read(entries, args.folder, assignment, groups.senders(roster))
    if args.groups:
        groups.from_canvas_roster(download, roster)
    return download


def _hand_back(desk: Desk, graded: GradedClass, checked: int) -> Warnings:
    """Add the teacher's marks, write every file, and return what to look at."""
    suite, kept = graded.suite, desk.out.store
    failures = Summary(suite.assignment, graded.rows).groups
    graded.cards = cards.cards(
        suite, failures, lambda row: StudentSource(suite, source(kept, row.work))
    )
    desk.finish(graded)

    changes.print_changes(desk.taken, graded)
    print(f"Wrote {desk.path} ({checked} checked anew). {_count(graded.rows)}")
    if desk.upload is not None:
        print(f"upload.csv has {desk.upload.summary}.")
    print(f'To see the work and give your own marks: python -m sketches review "{desk.path}"')
    for title, is_up in (("Went up", True), ("Went down", False)):
        if moves := [move for move in graded.moves if move.is_up == is_up]:
            print(f"\n{title} since the last run:", *moves, sep="\n  ")
    return desk.news + desk.warnings()


def _count(rows: list[Row]) -> str:
    """Return a sentence whose numbers add up to the class."""
    statuses = Counter(row.status for row in rows)
    waiting = {"waiting for your marks": statuses[UNMARKED], "not graded": statuses[NOT_GRADED]}
    parts = [f"{len(rows) - sum(waiting.values())} with a total"]
    parts += [f"{count} {words}" for words, count in waiting.items() if count]
    return f"Students: {', '.join(parts)}."


def _check_flags(args: argparse.Namespace) -> None:
    if not (args.out or args.csv):
        raise problem("There is nowhere to write the grades.", "add --out DIR or --csv FILE.")
    if args.gradebook and not args.out:
        raise problem("--gradebook is filled in as DIR/upload.csv.", "add --out DIR.")
    if args.column and not args.gradebook:
        raise problem("--column names a column of the gradebook.", "add --gradebook EXPORT.csv.")
    if args.out and args.out.resolve() == args.folder.resolve():
        raise problem("--out is the download itself.", "give it a folder of its own.")
    if args.csv:
        check_writable(args.csv)
        if args.csv.name.casefold() == MARKS and (
            args.out
            or args.csv.with_name(store.FILE).exists()
            or args.csv.with_name(MARKS).exists()
        ):
            raise problem(f"{args.csv} holds your marks.", "give --csv another name.")
    written = [args.csv, *(args.out / name for name in ("grades.csv", "upload.csv") if args.out)]
    if args.gradebook and args.gradebook.resolve() in (path.resolve() for path in written if path):
        raise problem(f"{args.gradebook} would be replaced.", "give the export another name.")


def _work_only(entries: list[Entry], args: argparse.Namespace) -> list[Entry]:
    """Leave out our own output, where that is inside the download's folder."""
    home = args.folder.resolve()
    ours = [path.resolve() for path in (args.out, args.csv, args.gradebook, args.groups) if path]
    inside = [path.relative_to(home).as_posix() for path in ours if path.is_relative_to(home)]
    return [entry for entry in entries if not any(map(entry.path.is_relative_to, inside))]
