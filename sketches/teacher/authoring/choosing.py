"""Tell which assignment a piece of work is for, when a teacher checks it."""

from pathlib import Path

from sketches.errors import problem
from sketches.homework.intake import submission
from sketches.homework.intake.listing import Entry
from sketches.homework.model import assignment as assignments
from sketches.homework.model import check_suite
from sketches.homework.model.assignment import Assignment
from sketches.homework.model.check_suite import CheckSuite
from sketches.teacher.authoring import assignment_folder, proof


def suite_for(path: Path, entries: list[Entry], named: str | None, seconds: float) -> CheckSuite:
    """Return the suite that is named, or that the folder carries, or that fits its files."""
    if named or (path / assignments.FILE).is_file():
        return proof.proved(assignment_folder.find(named or str(path)), seconds)
    ours = [
        assignment_folder.read(assignment_folder.OURS / name.replace("-", "_"))
        for name in assignment_folder.names()
    ]
    starter = next((root for root in (path, path / "..") if check_suite.is_stored_in(root)), None)
    if starter is not None:
        theirs = assignments.read(starter / check_suite.FOLDER)
        # For a starter of ours, our own copy of the checks is the one to trust.
        same = [folder for folder in ours if _outline(folder.assignment) == _outline(theirs)]
        return proof.proved(same[0], seconds) if same else check_suite.load(starter)
    fitting = [folder for folder in ours if submission.find(entries, folder.suite).candidates]
    if len({folder.assignment.package for folder in fitting}) != 1:
        raise problem(
            f"{path} holds {'several assignments' if fitting else 'no assignment'}.",
            "give the folder that `python -m sketches new` wrote, or add --assignment NAME|FOLDER.",
        )
    if fitting[1:]:
        print(f"Taken for {fitting[0].assignment.title}. If it is not, add --assignment NAME.")
    return proof.proved(fitting[0], seconds)


def _outline(assignment: Assignment) -> object:
    """Return what an assignment of ours keeps from release to release."""
    steps = [(step.id, step.title, step.points) for step in assignment.steps]
    return assignment.title, assignment.package, steps
