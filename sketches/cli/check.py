"""python -m sketches check DIR"""

import argparse
import base64
import contextlib
from pathlib import Path

from sketches.cli.options import add_timeout, at_least
from sketches.errors import problem
from sketches.homework import best_copy, checker, feedback, listing, submission
from sketches.homework import kit as kits
from sketches.homework.kit import Kit
from sketches.homework.listing import Entry
from sketches.homework.results import Outcome
from sketches.runtime.paths import PACKAGE
from sketches.saving import check_writable, save

PICTURES = "check-pictures"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the work to check, and the flags."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder or a zip")
    parser.add_argument("--step", type=at_least(1), metavar="N", help="check only this step")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write Gradescope's results.json")
    parser.add_argument("--assignment", help="a name or a folder, if DIR does not show it")
    parser.add_argument("--hidden", action="store_true", help="run the hidden checks too")
    parser.add_argument("--no-pictures", action="store_true", help="save no screenshots in DIR")
    add_timeout(parser)


def main(args: argparse.Namespace) -> int:
    """Print each step's result. The status is 0 only at full marks."""
    if args.json:
        check_writable(args.json)
    if args.folder.suffix == ".py" and args.folder.is_file():
        cause = f"{args.folder} is one file, and the checks need the whole program."
        raise problem(cause, "give the starter's folder, as in `python -m sketches check .`")
    with contextlib.ExitStack() as stack:
        if args.folder.suffix.lower() == ".zip" and args.folder.is_file():
            entries = [listing.of_file(args.folder)]
        else:
            entries = stack.enter_context(listing.listed(args.folder))
        kit = _kit(args, entries)
        try:
            found = submission.find(entries, kit)
        except listing.UnopenedError as error:  # The student sees this at once, and can mend it.
            found = submission.Submission([], [" ".join(str(error).split())])
    if args.hidden and not kit.has_hidden_checks:
        raise problem("There are no hidden checks here to run.", "leave out --hidden.")
    labels = [candidate.label for candidate in found.candidates]
    if not args.hidden and (own := f"{kit.assignment.package}/") in labels:
        found.candidates = [found.candidates[labels.index(own)]]  # And not a backup beside it.

    steps = [kit.assignment.step(args.step)] if args.step else None
    settings = checker.Settings(args.timeout, steps, hidden=args.hidden)
    choice = best_copy.choose(found, kit, lambda work: checker.check(kit, work, settings))
    notes = [*found.remarks, *filter(None, [choice.remark])] if found.candidates else []
    if kit.hidden_count and not args.hidden:
        count = f"{kit.hidden_count} hidden check{'s' * (kit.hidden_count > 1)}"
        notes.append(f"Grading also runs {count}.")
    wants_pictures = not args.no_pictures and args.folder.is_dir()
    pictures = _save_pictures(choice.outcome, args.folder / PICTURES) if wants_pictures else {}
    print(feedback.checklist(choice.outcome, pictures, notes))
    if args.json:
        report = feedback.gradescope_json(choice.outcome, notes, has_hidden_checks=args.hidden)
        save(args.json, report.encode())
    return 0 if choice.outcome.passed else 1


def _kit(args: argparse.Namespace, entries: list[Entry]) -> Kit:
    """Return the assignment that is named, or the starter's own, or the one that fits the files."""
    if args.assignment and kits.is_stored_in(Path(args.assignment)):
        return kits.load(Path(args.assignment))
    if (PACKAGE / "teacher").is_dir():  # A starter leaves that out.
        from sketches.teacher import choosing

        return choosing.kit_for(args.folder, entries, args.assignment, args.timeout)
    kit = kits.load(PACKAGE.parent)
    if args.assignment not in (None, kit.assignment.package):
        cause = f"This starter has the checks of {kit.assignment.package} only."
        raise problem(cause, "leave out --assignment.")
    return kit


def _save_pictures(outcome: Outcome, folder: Path) -> dict[int, Path]:
    """Replace the last run's pictures, and return the new ones by step. DIR may be read-only."""
    saved = {}
    with contextlib.suppress(OSError):
        for old in folder.glob("step-*.png"):
            old.unlink()
        for result in outcome.results:
            if result.failure and result.failure.picture and not result.blocked_by:
                folder.mkdir(exist_ok=True)
                path = folder / f"step-{result.step.number}.png"
                path.write_bytes(base64.b64decode(result.failure.picture))
                saved[result.step.number] = path
        if not saved:
            folder.rmdir()
    return saved
