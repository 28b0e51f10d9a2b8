"""The folder of --out: the results that are kept between runs, and the files made from them."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from sketches.errors import problem
from sketches.homework.assignment import Assignment
from sketches.homework.results import Outcome
from sketches.saving import save

KEPT = ".results"

_OURS = ("grades.csv", "upload.csv", "report.html", "feedback", "feedback.zip", "sources")
_FIX = "choose a new folder that you can write to, on a disk with room."


class OutFolder:
    """Writes only what has changed, and removes only what an earlier run wrote."""

    def __init__(self, path: Path) -> None:
        self.path = path
        taken = [name for name in _OURS if (path / name).exists()]
        if taken and not (path / KEPT).is_dir():
            raise problem(f"{path / taken[0]} exists, and no run of `grade` wrote it.", _FIX)
        self._list = path / KEPT / "written.txt"
        self._lock = threading.Lock()
        self._written: set[str] = set()
        try:
            self._list.parent.mkdir(parents=True, exist_ok=True)
            self._list.touch()
            self._listed = set(self._list.read_text("utf-8", "replace").splitlines())
        except OSError as error:
            raise problem(f"Cannot write {path}: {error.strerror}.", _FIX) from None

    def write(self, name: str, content: bytes) -> None:
        """Make a file have this content."""
        with self.replacing(name) as path:
            if path.is_file() and path.read_bytes() == content:
                return
            if name in _OURS or name.startswith(KEPT):
                save(path, content)  # Whole or not at all. That is too slow for every source file.
            else:
                path.write_bytes(content)

    @contextlib.contextmanager
    def replacing(self, name: str) -> Iterator[Path]:
        """Lend the path of one of our files. It is listed first, in case this run is killed."""
        with self._lock:
            try:
                self._written.add(name)
                if name not in self._listed:
                    self._listed.add(name)
                    with self._list.open("a", encoding="utf-8") as file:
                        print(f"\n{name}", file=file)
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                yield self.path / name
            except OSError as error:
                fix = f"close it in other programs, or {_FIX}"
                raise problem(f"Cannot write {self.path / name}: {error.strerror}.", fix) from None

    def keep(self, key: str, outcome: Outcome) -> None:
        """Store an outcome."""
        self.write(f"{KEPT}/{key}.json", json.dumps({"format": 2, **asdict(outcome)}).encode())

    def kept(self, key: str, assignment: Assignment) -> Outcome | None:
        """Return a stored outcome, if there is a whole one."""
        try:
            stored = json.loads((self.path / KEPT / f"{key}.json").read_bytes())
            outcome = Outcome.from_json(assignment.steps, stored)
        except (OSError, ValueError, KeyError, TypeError):
            return None
        self._written.add(f"{KEPT}/{key}.json")
        return outcome

    def remove_stale(self) -> None:
        """Remove what earlier runs wrote and this one did not, such as a leaver's page."""
        written = {name.casefold() for name in self._written}
        stale = [self.path / name for name in self._listed - {""} if name.casefold() not in written]
        stale += [*self.path.glob(".saving-*"), *self.path.glob(f"{KEPT}/.saving-*")]
        for path in stale:
            with contextlib.suppress(OSError, ValueError):
                if ".." not in path.relative_to(self.path).parts:
                    path.unlink(missing_ok=True)
                    for folder in path.relative_to(self.path).parents[:-1]:
                        (self.path / folder).rmdir()
        save(self._list, "".join(f"{name}\n" for name in sorted(self._written)).encode())
