"""python -m sketches gradescope"""

import argparse
from pathlib import Path

from sketches.homework import assignment as assignments
from sketches.saving import save
from sketches.teacher import gradescope


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("assignment", choices=assignments.NAMES)
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def main(args: argparse.Namespace) -> int:
    """Carry out the command."""
    save(args.file, gradescope.autograder(assignments.load(args.assignment)))
    print(f"Written. Upload {args.file} as the assignment's autograder.")
    return 0
