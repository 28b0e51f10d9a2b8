"""python -m sketches gradescope ASSIGNMENT FILE.zip"""

import argparse
from pathlib import Path

from sketches.saving import check_writable, save
from sketches.teacher.authoring import assignment_folder, gradescope, proof


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the assignment, and the file to write."""
    parser.add_argument("assignment", metavar="ASSIGNMENT", help=assignment_folder.HELP)
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def main(args: argparse.Namespace) -> int:
    """Prove the assignment, and write its autograder."""
    folder = assignment_folder.find(args.assignment)
    check_writable(args.file)
    save(args.file, gradescope.autograder(proof.proved(folder)))
    print(f"Written. Upload {args.file} as the autograder, on Ubuntu 22.04 or newer.")
    print("It holds your solution, so keep it from students.")
    print(f"Set its points to {sum(step.points for step in folder.assignment.checked_steps):g}.")
    for step in (step for step in folder.assignment.steps if step.manual):
        print(f"Add a manually graded question for {step.title}, of {step.points:g} points.")
    return 0
