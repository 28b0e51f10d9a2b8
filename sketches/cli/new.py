"""python -m sketches new"""

import argparse
from pathlib import Path

from sketches.cli.catalogue import LESSONS
from sketches.errors import problem
from sketches.homework import assignment as assignments
from sketches.homework.files import write_new
from sketches.teacher import starter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("name", choices=[*assignments.NAMES, *LESSONS])
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--solution", action="store_true", help="write the finished version")


def main(args: argparse.Namespace) -> int:
    """Carry out the command."""
    if args.name in LESSONS:
        if args.solution:
            raise problem("A lesson has no solution to write.", "leave out --solution.")
        write_new({f"{args.name}.py": LESSONS[args.name].read_bytes()}, args.folder)
        print(f"Copied. Run it with: python -m sketches run {args.folder / args.name}.py")
    else:
        files = starter.starter_files(assignments.load(args.name), solved=args.solution)
        write_new(files, args.folder)
        print(f"Written. Start with {args.folder / 'HANDOUT.md'}")
    return 0
