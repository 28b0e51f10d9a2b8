"""The homework commands of `python -m sketches`: new, check, grade and gradescope."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from sketches.arguments import at_least
from sketches.assignments import assignment as assignments
from sketches.assignments import checker, feedback, gradescope, starter, submission
from sketches.catalogue import LESSONS
from sketches.errors import problem
from sketches.saving import check_writable, save


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the four commands to the parser."""
    new = commands.add_parser("new", help="write an assignment's starter, or copy a lesson")
    new.add_argument("name", choices=[*assignments.NAMES, *LESSONS])
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument("--solution", action="store_true", help="write the finished version")
    new.set_defaults(carry_out=_new)

    check = commands.add_parser("check", help="check one student's work, step by step")
    check.add_argument("folder", type=Path, metavar="DIR", help="a folder or a zip")
    check.add_argument("--json", type=Path, metavar="FILE", help="write Gradescope's results.json")
    check.add_argument("--assignment", choices=assignments.NAMES, help="if DIR does not show it")
    check.add_argument("--no-pictures", action="store_true", help="save no screenshots in DIR")
    check.set_defaults(carry_out=_check)

    grade = commands.add_parser("grade", help="grade a class into a CSV file")
    grade.add_argument("assignment", choices=assignments.NAMES)
    grade.add_argument("folder", type=Path, metavar="FOLDER", help="a subfolder or zip a student")
    grade.add_argument("--csv", type=Path, metavar="FILE", required=True)
    grade.add_argument("--jobs", type=at_least(1), metavar="N", help="how many to check at once")
    grade.set_defaults(carry_out=_grade)

    for command in (check, grade):
        command.add_argument(
            "--timeout",
            type=at_least(1),
            default=checker.SECONDS,
            metavar="SECONDS",
            help="the time limit of each check (default: %(default)g)",
        )

    build = commands.add_parser("gradescope", help="build an autograder")
    build.add_argument("assignment", choices=assignments.NAMES)
    build.add_argument("file", type=Path, metavar="FILE.zip")
    build.set_defaults(carry_out=_gradescope)


def _new(args: argparse.Namespace) -> int:
    if args.name in LESSONS:
        if args.solution:
            raise problem("A lesson has no solution to write.", "leave out --solution.")
        starter.write_new({f"{args.name}.py": LESSONS[args.name].read_bytes()}, args.folder)
        print(f"Copied. Run it with: python -m sketches run {args.folder / args.name}.py")
    else:
        files = starter.starter_files(assignments.load(args.name), solved=args.solution)
        starter.write_new(files, args.folder)
        print(f"Written. Start with {args.folder / 'HANDOUT.md'}")
    return 0


def _check(args: argparse.Namespace) -> int:
    if args.assignment:
        assignment = assignments.load(args.assignment)
    else:
        assignment = submission.guess_assignment(args.folder)
    if args.json:
        check_writable(args.json)
    wants_pictures = (
        not args.no_pictures and args.folder.is_dir() and os.access(args.folder, os.W_OK)
    )
    pictures = args.folder / "check-pictures" if wants_pictures else None
    results = checker.check(args.folder, assignment, args.timeout, pictures)
    print(feedback.checklist(results))
    if args.json:
        save(args.json, feedback.gradescope_json(results).encode())
    return 0 if all(result.passed for result in results) else 1


def _grade(args: argparse.Namespace) -> int:
    from sketches.assignments import grading  # Only this command needs the progress bar.

    submissions = grading.find_submissions(args.folder)
    check_writable(args.csv)
    assignment = assignments.load(args.assignment)
    save(args.csv, grading.grade(assignment, submissions, args.timeout, args.jobs))
    print(f"Graded {len(submissions)} into {args.csv}")
    return 0


def _gradescope(args: argparse.Namespace) -> int:
    save(args.file, gradescope.autograder(assignments.load(args.assignment)))
    print(f"Written. Upload {args.file} as the assignment's autograder.")
    return 0
