"""python -m sketches author SOURCE DIR"""

import argparse
from pathlib import Path

from sketches.homework.model import assignment as assignments
from sketches.homework.model.files import write_new
from sketches.teacher.authoring import assignment_folder, author


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add what to begin from, and where."""
    source = f"your finished package or file, {assignment_folder.HELP}"
    parser.add_argument("source", metavar="SOURCE", help=source)
    parser.add_argument("folder", type=Path, metavar="DIR")


def main(args: argparse.Namespace) -> int:
    """Write an assignment's folder. A name of ours means ours, also in a clone of this project."""
    path = Path(args.source)
    is_assignment = (path / assignments.FILE).exists() or args.source in assignment_folder.names()
    if is_assignment or not path.exists():
        files = author.copy_of(assignment_folder.find(args.source))
    else:
        files = author.around_program(path)
    write_new(files, args.folder)
    print(f"Written. Edit {args.folder / assignments.FILE} and checks.py beside it, and then run:")
    print(f"    python -m sketches verify {args.folder}")
    return 0
