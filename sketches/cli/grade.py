"""python -m sketches grade"""

import argparse
from pathlib import Path

from sketches.cli.options import at_least
from sketches.homework import assignment as assignments
from sketches.homework import checker
from sketches.saving import check_writable, save
from sketches.teacher import grading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("assignment", choices=assignments.NAMES)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a subfolder or zip a student")
    parser.add_argument("--csv", type=Path, metavar="FILE", required=True)
    parser.add_argument("--jobs", type=at_least(1), metavar="N", help="how many to check at once")
    parser.add_argument(
        "--timeout",
        type=at_least(1),
        default=checker.SECONDS,
        metavar="SECONDS",
        help="the time limit of each check (default: %(default)g)",
    )


def main(args: argparse.Namespace) -> int:
    """Carry out the command."""
    submissions = grading.find_submissions(args.folder)
    check_writable(args.csv)
    assignment = assignments.load(args.assignment)
    save(args.csv, grading.grade(assignment, submissions, args.timeout, args.jobs))
    print(f"Graded {len(submissions)} into {args.csv}")
    return 0
