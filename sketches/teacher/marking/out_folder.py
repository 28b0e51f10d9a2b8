"""The folder of --out: the results that are kept between runs, and the files made from them."""

import contextlib
import functools
import hashlib
import itertools
import json
import threading
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cattrs
import filelock

from sketches.errors import problem
from sketches.homework.model.results import Outcome
from sketches.saving import save, write_whole

KEPT = ".results"
SET_ASIDE = "replaced"

_OURS = ("grades.csv", "upload.csv", "report.html", "projector.html", "feedback.zip")
_OURS_TOO = ("feedback", "review", "sources")
_FIX = "choose a new folder that you can write to, on a disk with room."


@contextlib.contextmanager
def opened(path: Path, patience: float = 3) -> Iterator["OutFolder"]:
    """Have a folder to this process alone, for a block. The lock goes with the process."""
    taken = [name for name in _OURS + _OURS_TOO if (path / name).exists()]
    if taken and not (path / KEPT).is_dir():
        raise problem(f"{path / taken[0]} exists, and no run of `grade` wrote it.", _FIX)
    with contextlib.ExitStack() as stack:
        try:
            (path / KEPT).mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(path / KEPT / "lock", timeout=patience))
            folder = OutFolder(path)
        except filelock.Timeout:
            cause = f"Another run of `grade`, or of `review`, is writing to {path}."
            raise problem(cause, "wait for it to end, and try again.") from None
        except OSError as error:
            raise problem(f"Cannot write {path}: {error.strerror}.", _FIX) from None
        yield folder


class OutFolder:
    """Writes only what has changed. A file that is not as we left it is set aside, never lost.

    written.txt has a line for each version that we wrote: its name, a tab and its hash. An older
    folder's lines have no hash, so each of its files counts as the teacher's.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.set_aside: list[str] = []
        self._list = path / KEPT / "written.txt"
        self._lock = threading.Lock()
        self._written: dict[str, str] = {}  # This run's hashes, by name.
        self._list.touch()

    @functools.cached_property
    def _listed(self) -> set[str]:
        return set(self._list.read_text("utf-8", "replace").splitlines())

    def write(self, name: str, content: bytes) -> None:
        """Make a file have this content."""
        path, digest = self.path / name, hashlib.sha256(content).hexdigest()
        with self._lock, self._explained(name):
            self._written[name] = digest
            is_current = path.is_file() and _hash_of(path) == digest
            if not is_current:
                self._clear(name)
                path.parent.mkdir(parents=True, exist_ok=True)
            if _line(name, digest) not in self._listed:  # First, in case this run is killed.
                self._listed.add(_line(name, digest))
                with self._list.open("a", encoding="utf-8") as file:
                    print(f"\n{_line(name, digest)}", file=file)
            if not is_current:
                write_whole(path, content, by_way_of=self.path / KEPT)

    def store(self, name: str, value: object) -> None:
        """Keep a value for later runs."""
        self.write(f"{KEPT}/{name}.json", json.dumps(value, sort_keys=True).encode())

    def stored(self, name: str) -> Any:
        """Return a value that was kept, or None."""
        try:
            return json.loads((self.path / KEPT / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None

    def keep(self, key: str, outcome: Outcome) -> None:
        """Store an outcome."""
        self.store(key, {"format": 2, **asdict(outcome)})

    def kept(self, key: str) -> Outcome | None:
        """Return a stored outcome, if there is a whole one."""
        self._written.setdefault(f"{KEPT}/{key}.json", "")
        try:
            return cattrs.structure(self.stored(key), Outcome)
        except (TypeError, cattrs.BaseValidationError):
            return None

    def remove(self, name: str) -> None:
        """Remove a file that is out of date."""
        with self._lock, self._explained(name):
            self._clear(name)
            (self.path / name).unlink(missing_ok=True)

    def remove_stale(self) -> None:
        """Remove what earlier runs wrote and this one did not, such as a leaver's page."""
        written = {name.casefold() for name in self._written}
        earlier = {line.partition("\t")[0] for line in self._listed} - {""}
        stale = [name for name in earlier if name.casefold() not in written]
        stale += [f"{KEPT}/{path.name}" for path in self.path.glob(f"{KEPT}/.saving-*")]
        for name in stale:
            with contextlib.suppress(OSError, ValueError):
                if ".." not in (self.path / name).relative_to(self.path).parts:
                    self._clear(name)
                    (self.path / name).unlink(missing_ok=True)
                    for folder in Path(name).parents[:-1]:
                        (self.path / folder).rmdir()
        lines = (_line(name, digest) for name, digest in sorted(self._written.items()))
        save(self._list, "".join(f"{line}\n" for line in lines).encode())

    def _clear(self, name: str) -> None:
        """Move a file out of the way if it is not one that we wrote."""
        path = self.path / name
        if (
            name.startswith(KEPT)
            or not path.is_file()
            or _line(name, _hash_of(path)) in self._listed
        ):
            return
        places = (self.path / SET_ASIDE / str(number) / name for number in itertools.count(1))
        place = next(place for place in places if not place.exists())
        place.parent.mkdir(parents=True, exist_ok=True)
        path.rename(place)
        self.set_aside.append(place.relative_to(self.path).as_posix())

    @contextlib.contextmanager
    def _explained(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            fix = f"close it in other programs, or {_FIX}"
            raise problem(f"Cannot write {self.path / name}: {error.strerror}.", fix) from None


def _line(name: str, digest: str) -> str:
    return name if name.startswith(KEPT) else f"{name}\t{digest}"


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
