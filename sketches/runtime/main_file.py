"""Make a file that was run by its path behave as it does under `python -m`."""

import os
import sys
from pathlib import Path

from sketches.runtime import paths

# One of these lies beside a package that is homework: in a starter, or in the teacher's folder.
_HOMEWORK_MARKS = ("checks/assignment.toml", "assignment.toml")


def join_its_package() -> None:
    """Let the main file use relative imports. In homework, start relative paths as the checks do.

    IDLE and Thonny run a file in its own folder, where `open("data/words.txt")` would fail.
    """
    names = vars(sys.modules["__main__"])
    if not names.get("__file__") or names.get("__package__") or names.get("__spec__"):
        return
    file = Path(names["__file__"]).absolute()
    root = paths.import_root(file)
    if root != file.parent:
        names.update(__file__=str(file), __package__=".".join(file.parent.relative_to(root).parts))
        if any((root / mark).is_file() for mark in _HOMEWORK_MARKS):
            os.chdir(root)
