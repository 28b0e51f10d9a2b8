"""The folder of --out: its store, and the files that are written from that."""

import contextlib
import hashlib
import itertools
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from sketches.saving import write_whole
from sketches.teacher.marking.storage import store
from sketches.teacher.marking.storage.store import Store

SET_ASIDE = "replaced"
VIEWS = ("grades.csv", "upload.csv", "report.html", "projector.html", "feedback.zip")
VIEW_FOLDERS = ("feedback", "review", "sources")
ELSEWHERE = "choose a new folder that you can write to, on a disk with room."


@contextlib.contextmanager
def opened(path: Path, patience: float = 3) -> Iterator["OutFolder"]:
    """Have a folder to this process alone, for a block. The lock goes with the process."""
    file, was_there = path / store.FILE, (path / store.FILE).exists()
    try:
        with store.opened(file, patience) as its_store:
            yield OutFolder(path, its_store)
    finally:
        if not was_there and file.is_file() and not file.stat().st_size:
            file.unlink()


class OutFolder:
    """Writes only what has changed. A file that is not as we left it is set aside, never lost."""

    def __init__(self, path: Path, its_store: Store) -> None:
        self.path, self.store = path, its_store
        self.set_aside: list[str] = []
        self.faults: dict[str, str] = {}  # Why a file could not be written, or "" if it was.
        self._lock = threading.Lock()
        self._current: set[str] = set()

    def publish(self, files: Mapping[str, bytes | None], basis: str = "") -> None:
        """Commit the store, and give some files new content. None removes a file.

        The old files go before the commit, and the new ones come after it. So after a kill, a
        file either agrees with the store or is not there. `basis` says what they were made from.
        """
        with self._lock:
            to_write = {}
            for name, content in files.items():
                digest = None if content is None else hashlib.sha256(content).hexdigest()
                if digest and self._basis_of(digest, name) != basis:
                    self.store.ask("REPLACE INTO written VALUES (?, ?, ?)", digest, name, basis)
                self._current.add(name) if digest else self._current.discard(name)
                with self._noting_faults(name):
                    if self._hash(name) != digest:
                        self._clear(name)
                        to_write[name] = content
            self.store.commit()
            for name, content in to_write.items():
                with self._noting_faults(name):
                    if content is not None:
                        for folder in reversed(Path(name).parents[:-1]):
                            (self.path / folder).mkdir(exist_ok=True)
                        write_whole(self.path / name, content, by_way_of=self.path)

    def is_current(self, name: str, basis: str) -> bool:
        """Return whether a file is there, just as it was written from this basis."""
        self._current.add(name)
        return self._basis_of(self._hash(name) or "", name) == basis

    def remove_stale(self) -> None:
        """Remove what earlier runs wrote and this one did not, such as a leaver's page."""
        current = {name.casefold() for name in self._current}
        for [name] in self.store.ask("SELECT DISTINCT name FROM written"):
            parts = Path(name).parts
            if name.casefold() not in current and parts[0] in VIEWS + VIEW_FOLDERS:
                with contextlib.suppress(OSError):
                    if ".." not in parts:
                        self._clear(name)
                        for folder in Path(name).parents[:-1]:
                            (self.path / folder).rmdir()
        for partial in self.path.glob(".saving-*"):
            partial.unlink()

    def move_aside(self, name: str) -> str:
        """Move a file or a folder out of the way, and return where it is now."""
        places = (self.path / SET_ASIDE / str(number) / name for number in itertools.count(1))
        place = next(place for place in places if not place.exists())
        place.parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).rename(place)
        return place.relative_to(self.path).as_posix()

    def _clear(self, name: str) -> None:
        """Remove a file if we wrote it, and set it aside if we did not."""
        if (digest := self._hash(name)) and self._basis_of(digest, name) is None:
            self.set_aside.append(self.move_aside(name))
        (self.path / name).unlink(missing_ok=True)

    def _basis_of(self, digest: str, name: str) -> str | None:
        found = self.store.ask(
            "SELECT basis FROM written WHERE hash = ? AND name = ?", digest, name
        )
        return found[0][0] if found else None

    def _hash(self, name: str) -> str | None:
        path = self.path / name
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None

    @contextlib.contextmanager
    def _noting_faults(self, name: str) -> Iterator[None]:
        """A spreadsheet may hold a file open. That must not keep a mark from being saved."""
        self.faults.setdefault(name, "")
        try:
            yield
        except OSError as error:
            self.faults[name] = f"It is out of date: {error.strerror}. Close it in other programs."
