"""python -m sketches check DIR"""

import argparse
import contextlib
import functools
import math
import time
from pathlib import Path

from sketches.cli.check_xray.launch import show_failure
from sketches.cli.options import add_timeout, at_least
from sketches.errors import problem
from sketches.homework.feedback import wording
from sketches.homework.intake import listing, submission
from sketches.homework.intake.listing import Entry
from sketches.homework.model import check_suite
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Outcome
from sketches.homework.running import checker
from sketches.homework.running.run import Settings
from sketches.homework.running.walls import room
from sketches.runtime.paths import PACKAGE
from sketches.saving import check_writable, save
from sketches.startup import desktop
from sketches.startup.java import find_java

_IS_TEACHERS = (PACKAGE / "teacher").is_dir()  # A starter leaves that out.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the work to check, and the flags."""
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="a folder or a zip"
    )
    parser.add_argument("--step", type=at_least(1), metavar="N", help="check only this step")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write Gradescope's results.json")
    parser.add_argument("--assignment", help="a name or a folder, if DIR does not show it")
    parser.add_argument(
        "--hidden", action="store_true", help="mark as `grade` does, hidden checks included"
    )
    parser.add_argument("--no-pictures", action="store_true", help="save no screenshots in DIR")
    parser.add_argument("--xray", action="store_true", help="with --step, show its failed check")
    parser.add_argument(
        "--minutes", type=at_least(1), metavar="N", help="fail the checks that are left after this"
    )
    add_timeout(parser)


def main(args: argparse.Namespace) -> int:
    """Print each step's result. The status is 0 only at full marks."""
    started, allowed = time.monotonic(), 60 * (args.minutes or math.inf)
    if args.xray and not args.step:
        raise problem("--xray shows the failed check of one step.", "add --step N.")
    if args.xray:
        desktop.check_window(find_java())
    if args.json:
        check_writable(args.json)
    if args.folder.suffix == ".py" and args.folder.is_file():
        cause = f"{args.folder} is one file, and the checks need the whole program."
        raise problem(cause, "give the starter's folder, as in `python -m sketches check .`")
    room.keep_private(args.folder, args.assignment and Path(args.assignment))
    with contextlib.ExitStack() as stack:
        if args.folder.suffix.lower() == ".zip" and args.folder.is_file():
            entries = [listing.of_file(args.folder)]
        else:
            entries = stack.enter_context(listing.listed(args.folder))
        suite = _suite(args, entries)
        try:
            found = submission.find(entries, suite)
        except listing.UnopenedError as error:  # The student sees this at once, and can mend it.
            found = submission.Submission([], [" ".join(str(error).split())])
    if args.hidden and not suite.has_hidden_checks:
        raise problem("There are no hidden checks here to run.", "leave out --hidden.")
    labels = [candidate.label for candidate in found.candidates]
    if not args.hidden and (own := f"{suite.assignment.package}/") in labels:
        found.candidates = [found.candidates[labels.index(own)]]  # And not a backup beside it.

    steps = [suite.assignment.step(args.step)] if args.step else None
    runs_twice = args.json and (args.hidden or suite.solution is not None)
    deadline = started + allowed * (2 / 3 if runs_twice else 1)
    settings = Settings(args.timeout, steps, hidden=args.hidden, deadline=deadline)
    choice = checker.best_copy(found, suite, functools.partial(_check, suite, settings))
    shown = choice.outcome if runs_twice else None
    if runs_twice and choice.files:  # What is shown at once comes of a process with no secrets.
        settings = Settings(args.timeout, steps, deadline=started + allowed)
        shown = checker.check(suite.for_students(), choice.files, settings)
    notes = (
        [*found.remarks, *filter(None, [choice.remark]), *choice.left_out]
        if found.candidates
        else []
    )
    if suite.solution is None and found.candidates:
        notes += wording.unjudged(
            shown or choice.outcome, follows_through=suite.assignment.follow_through
        )
    if not args.hidden:
        notes += wording.about_hidden_checks(suite.hidden_count)
    if args.folder.is_dir() and not args.json and (added := _own_data(choice.files, suite)):
        notes.append(f"You have added {added}. `python -m sketches pack` zips all that to hand in.")
    wants_pictures = not args.no_pictures and args.folder.is_dir()
    pictures = (
        _save_pictures(choice.outcome, args.folder / wording.PICTURES) if wants_pictures else {}
    )
    by_hand = [step for step in suite.assignment.steps if step.manual and not args.step]
    print(wording.checklist(choice.outcome, pictures, notes, by_hand))
    if args.json:
        report = wording.gradescope_json(choice.outcome, notes, by_hand, shown)
        save(args.json, report.encode())
    if args.xray and choice.files:
        show_failure(suite, choice.files, choice.outcome.results[0], hidden=args.hidden)
    return 0 if choice.outcome.passed else 1


def _check(suite: CheckSuite, settings: Settings, work: Files) -> Outcome:
    if settings.hidden and _IS_TEACHERS:
        from sketches.teacher import newer_python

        return newer_python.check(suite, work, settings)
    return checker.check(suite, work, settings)


def _own_data(work: Files, suite: CheckSuite) -> str:
    """Return some of the files that handing in the package's folder alone would lose."""
    names = sorted(name for name in work if not name.startswith(f"{suite.assignment.package}/"))
    return ", ".join(names[:3]) + (" and more" if names[3:] else "")


def _suite(args: argparse.Namespace, entries: list[Entry]) -> CheckSuite:
    """Return the assignment that is named, or the starter's own, or the one that fits the files."""
    if args.assignment and check_suite.is_stored_in(Path(args.assignment)):
        return check_suite.load(Path(args.assignment))
    if _IS_TEACHERS:
        from sketches.teacher.authoring import choosing

        suite = choosing.suite_for(args.folder, entries, args.assignment, args.timeout)
        return suite if args.hidden else suite.for_students()
    places = (args.folder, args.folder.absolute().parent, Path.cwd(), *Path.cwd().parents)
    starter = next(filter(check_suite.is_stored_in, places), None)
    if starter is None:
        cause = f"Neither {args.folder} nor the working folder is a starter, with checks/ in it."
        raise problem(cause, "go to the folder that has HANDOUT.md, and run this there.")
    suite = check_suite.load(starter)
    if args.assignment not in (None, suite.assignment.package):
        cause = f"This starter has the checks of {suite.assignment.package} only."
        raise problem(cause, "leave out --assignment.")
    return suite


def _save_pictures(outcome: Outcome, folder: Path) -> dict[int, Path]:
    """Replace the last run's pictures, and return the new ones by step. DIR may be read-only."""
    with contextlib.suppress(OSError):
        for old in folder.glob("step-*.png"):
            old.unlink()
        folder.rmdir()
    saved = {result.step.number: wording.save_picture(result, folder) for result in outcome.results}
    return {number: path for number, path in saved.items() if path}
