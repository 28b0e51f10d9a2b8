"""python -m sketches new ASSIGNMENT|LESSON DIR"""

import argparse
from pathlib import Path

from sketches.cli.catalogue import LESSONS
from sketches.errors import problem
from sketches.homework.model import assignment as assignments
from sketches.homework.model.files import write_new
from sketches.teacher.authoring import assignment_folder, proof, starter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add what to write, where, and --solution."""
    what = f"a lesson, {assignment_folder.HELP}"
    parser.add_argument("name", metavar="ASSIGNMENT|LESSON", help=what)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--solution", action="store_true", help="write the finished version")


def main(args: argparse.Namespace) -> int:
    """Write a starter, or a copy of a lesson."""
    if args.name in LESSONS and not Path(args.name, assignments.FILE).exists():
        if args.solution:
            raise problem("A lesson has no solution to write.", "leave out --solution.")
        write_new({f"{args.name}.py": LESSONS[args.name].read_bytes()}, args.folder)
        print(f"Copied. Run it with: python -m sketches run {args.folder / args.name}.py")
    else:
        folder = assignment_folder.find(args.name)
        suite = proof.proved(folder)
        write_new(starter.starter_files(folder, suite, solved=args.solution), args.folder)
        if suite.out_of_order:
            print(proof.cannot_be_done_in_order(suite))
        print(f"Written. Start with {args.folder / 'HANDOUT.md'}")
    return 0
