"""python -m sketches pack [DIR]"""

import argparse
from pathlib import Path

from sketches.cli.options import add_timeout
from sketches.errors import problem
from sketches.homework.feedback import wording
from sketches.homework.intake import listing, submission
from sketches.homework.model import check_suite, files
from sketches.homework.model.results import Kind
from sketches.homework.running import checker
from sketches.homework.running.run import Settings
from sketches.saving import save

ZIP = "hand-in.zip"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the starter's folder, and --timeout."""
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    add_timeout(parser)


def main(args: argparse.Namespace) -> int:
    """Zip what a grader would read, and check that zip. It is written whatever its score."""
    if not check_suite.is_stored_in(args.folder):
        index = f"{check_suite.FOLDER}/{check_suite.INDEX}"
        cause = f"{args.folder.absolute()} is not a starter: it has no {index}."
        raise problem(cause, "go to the folder that has HANDOUT.md, and run this there.")
    suite, path = check_suite.load(args.folder), args.folder / ZIP
    copy = submission.in_starter(args.folder, suite)
    save(path, files.zipped(copy.files))

    found = submission.find([listing.of_file(path)], suite)
    settings = Settings(args.timeout, details=False)
    choice = checker.best_copy(found, suite, lambda work: checker.check(suite, work, settings))
    outcome = choice.outcome
    notes = submission.about_left_out(copy)
    notes += [
        f"{name} is not in the zip. Keep it in this folder."
        for name in outcome.wanted(Kind.NO_FILE)
    ]
    notes += ["Grading also runs hidden checks."] if suite.hidden_count else []
    print(wording.checklist(outcome, {}, notes))
    print(f"That is the score of {path}, which is the file to hand in.")
    return 0
