"""python -m sketches merge DIR COPY ..."""

import argparse
from pathlib import Path

from sketches.teacher.marking import changes
from sketches.teacher.marking.desk import Desk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the folder, and the copies to take in."""
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the --out folder of `grade`")
    add(
        "copies",
        type=Path,
        nargs="+",
        metavar="COPY",
        help="a copy of it, or its class.sqlite or marks.csv",
    )


def main(args: argparse.Namespace) -> int:
    """Take the marks of each copy into the folder, and write its files again."""
    desk = Desk(args.folder)
    with desk.turn(patience=3):
        taken = desk.taken + desk.merge(args.copies)
        desk.write_the_rest()
        changes.print_changes(taken, desk.graded)
        print("The files are up to date." if taken else "There were no new marks to take in.")
        changes.print_warnings(desk.news + desk.warnings())
    return 1 if desk.unwritten else 0
