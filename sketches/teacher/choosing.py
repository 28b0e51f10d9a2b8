"""Tell which assignment a piece of work is for, when a teacher checks it."""

from pathlib import Path

from sketches.errors import problem
from sketches.homework import assignment as assignments
from sketches.homework import kit as kits
from sketches.homework import submission
from sketches.homework.kit import Kit
from sketches.homework.listing import Entry
from sketches.teacher import original as originals
from sketches.teacher import proof


def kit_for(path: Path, entries: list[Entry], named: str | None, seconds: float) -> Kit:
    """Return the kit that is named, or that the folder carries, or that fits its files."""
    if named or (path / assignments.FILE).is_file():
        return proof.proved(originals.read(originals.locate(named or str(path))), seconds)
    ours = [originals.read(originals.OURS / name.replace("-", "_")) for name in originals.names()]
    starter = next((root for root in (path, path / "..") if kits.is_stored_in(root)), None)
    if starter is not None:
        theirs = assignments.read(starter / kits.FOLDER)
        # For a starter of ours, our own copy of the checks is the one to trust.
        same = [one for one in ours if assignments.read(one.folder) == theirs]
        return proof.proved(same[0], seconds) if same else kits.load(starter)
    fitting = [one for one in ours if submission.find(entries, one.kit).candidates]
    if len({one.assignment.package for one in fitting}) != 1:
        raise problem(
            f"{path} holds {'several assignments' if fitting else 'no assignment'}.",
            "give the folder that `python -m sketches new` wrote, or add --assignment NAME|FOLDER.",
        )
    if fitting[1:]:
        print(f"Taken for {fitting[0].assignment.title}. If it is not, add --assignment NAME.")
    return proof.proved(fitting[0], seconds)
