"""python -m sketches check"""

import argparse
import os
from pathlib import Path

from sketches.cli.options import at_least
from sketches.homework import assignment as assignments
from sketches.homework import checker, feedback, submission
from sketches.saving import check_writable, save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder or a zip")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write Gradescope's results.json")
    parser.add_argument("--assignment", choices=assignments.NAMES, help="if DIR does not show it")
    parser.add_argument("--no-pictures", action="store_true", help="save no screenshots in DIR")
    parser.add_argument(
        "--timeout",
        type=at_least(1),
        default=checker.SECONDS,
        metavar="SECONDS",
        help="the time limit of each check (default: %(default)g)",
    )


def main(args: argparse.Namespace) -> int:
    """Carry out the command."""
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
