"""python -m sketches pack [DIR]"""

import argparse
from pathlib import Path

from sketches.cli.options import add_timeout
from sketches.errors import problem
from sketches.homework.feedback import wording
from sketches.homework.intake import listing, submission
from sketches.homework.model import check_suite, files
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
    package = suite.assignment.package
    with listing.listed(args.folder) as entries:
        # Backups of the work stay behind, be they zips or folders.
        inside = [entry for entry in entries if entry.open and entry.path.suffix.lower() != ".zip"]
        data = [entry for entry in inside if entry.path.suffix.lower() in submission.DATA_SUFFIXES]
        own = [entry for entry in inside if entry.path.parts[0] == package or entry in data]
        own = [entry for entry in own if entry.path.parts[0] != check_suite.FOLDER]
        copies = submission.find(own, suite)
    if not copies.candidates:
        raise problem(f"There is no work in {args.folder / package}.", "put your files back there.")
    work = copies.candidates[0].files
    save(path, files.zipped(work))

    found = submission.find([listing.of_file(path)], suite)
    settings = Settings(args.timeout, details=False)
    choice = checker.best_copy(found, suite, lambda work: checker.check(suite, work, settings))
    outcome = choice.outcome
    lost = submission.files_not_handed_in(outcome, work, suite)
    notes = [f"{name} is not in the zip. Keep it in this folder, and under 20 MB." for name in lost]
    notes += ["Grading also runs hidden checks."] if suite.hidden_count else []
    print(wording.checklist(outcome, {}, notes))
    print(f"That is the score of {path}, which is the file to hand in.")
    return 0
