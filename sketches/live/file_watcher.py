"""Notice that files have been saved, however the editor goes about it."""

import time
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.03

Stamp = tuple[int, int, int] | None  # It is None while the file is missing or empty.


class FileWatcher:
    """Compares the stamps of a few files, which works on every system and every kind of drive."""

    def __init__(self) -> None:
        self._reported: dict[Path, Stamp] = {}
        self._last_seen: dict[Path, Stamp] = {}
        self._next_look = 0.0

    def add(self, file: Path) -> None:
        """Watch a file from now on."""
        self._reported.setdefault(file, _stamp(file))

    def has_changed(self) -> bool:
        """Return whether a file differs from when it was last reported. This changes nothing."""
        return any(_stamp(file) not in (None, old) for file, old in self._reported.copy().items())

    def saved_files(self) -> list[Path]:
        """Return the files that have been saved since this last returned any.

        An editor may empty or remove a file before it writes the new one. So a file counts only
        when it has content, and when two looks in a row have found the same stamps.
        """
        if time.monotonic() < self._next_look:
            return []
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        before, now = self._last_seen, {file: _stamp(file) for file in self._reported}
        self._last_seen = now
        if now != before:
            return []
        saved = [file for file, stamp in now.items() if stamp and stamp != self._reported[file]]
        self._reported |= {file: now[file] for file in saved}
        return saved


def _stamp(file: Path) -> Stamp:
    try:
        facts = file.stat()
    except OSError:
        return None
    return (facts.st_mtime_ns, facts.st_size, facts.st_ino) if facts.st_size else None
