"""The store of games: each game in progress is a PDN file, written again after every move.

Two rules keep every move on disk, whenever the program is killed and however many windows are open:

1. No file is ever changed. Each version of a game is a new file, with a name of its own.
2. A file is deleted only when a newer one that holds all of its moves has reached the disk.

So windows need no locks, and the worst that can happen is that Resume offers a game twice.
"""

import contextlib
import datetime
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import platformdirs

from checkers.club.opponent import Settings
from checkers.club.pdn.files import open_game
from checkers.club.pdn.writer import write_pdn
from checkers.club.timeline import Timeline

_APP = "papplet-classroom"
_NAME_PATTERN = "????-??-??-??????-??????-????????.pdn"  # The date, the time and a random part.
_STEPS_BACK_TAG = "StepsBack"  # How many moves before the last one the board stood.


class StoredGame(NamedTuple):
    """All that Resume brings back."""

    timeline: Timeline
    settings: Settings | None  # This is None if the file does not say who was playing.

    def as_pdn(self) -> str:
        """Return the whole game as text, with any undone moves."""
        tags = self.timeline.tags | (self.settings.as_tags() if self.settings else {})
        if self.timeline.moves_ahead:
            tags[_STEPS_BACK_TAG] = str(self.timeline.moves_ahead)
        return write_pdn(self.timeline.line[-1], tags)


class GameFile(NamedTuple):
    """A file of the store, and what was in it when this window wrote it or read it."""

    path: Path
    game: StoredGame
    content: bytes | None  # This is None if somebody has added notes, so that it is never deleted.


class GameStore:
    """One window's view of the store."""

    def __init__(self) -> None:
        self.folder = platformdirs.user_state_path(_APP, appauthor=False)
        self.current: GameFile | None = None  # The newest file of the game in this window.
        self._flusher = ThreadPoolExecutor(max_workers=1)

    def keep(self, game: StoredGame) -> None:
        """Write the window's game, unless it is on disk already. Raise OSError if that fails."""
        old = self.current
        if old is not None and old.game == game and old.path.exists():
            return
        is_over = game.timeline.current.result is not None
        name = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}-{secrets.token_hex(4)}.pdn"
        path = self.folder / ("finished" if is_over else "in-progress") / name
        content = game.as_pdn().encode()
        _write_new(path, content)
        self.current = GameFile(path, game, content)
        # A kill cannot undo that write. A power cut can, until the system has flushed it to the
        # disk. Flushing may take longer than a frame, so another thread waits for it.
        is_superseded = old is not None and game.timeline.contains(old.game.timeline)
        self._flusher.submit(_flush_and_delete, path, old if is_superseded else None)

    def holds(self, timeline: Timeline) -> bool:
        """Return whether the window's newest file is still there, with every move of a game."""
        if self.current is None or not self.current.game.timeline.contains(timeline):
            return False
        return os.access(self.current.path, os.R_OK)

    def finish_writing(self) -> None:
        """Wait until every file has been flushed, and every superseded one deleted."""
        self._flusher.submit(lambda: None).result()

    def waiting(self) -> dict[Path, datetime.datetime]:
        """Return the file and the time of each game in progress, newest first, but not our own."""
        self.finish_writing()
        paths = self._first_release_paths()
        with contextlib.suppress(OSError):
            paths += (self.folder / "in-progress").glob(_NAME_PATTERN)
        times = {}
        for path in paths:
            with contextlib.suppress(OSError):  # Another window may just have deleted it.
                status = path.stat()
                if status.st_size > 0 and (self.current is None or path != self.current.path):
                    times[path] = datetime.datetime.fromtimestamp(status.st_mtime).astimezone()
        return dict(sorted(times.items(), key=lambda item: (item[1], item[0]), reverse=True))

    def _first_release_paths(self) -> list[Path]:
        """Return the places where the first release may have left its one waiting game.

        Unlike platformdirs, it used XDG_STATE_HOME on every system, and on Windows it otherwise
        used AppData/Local in the home folder.
        """
        homes = [os.environ.get("XDG_STATE_HOME"), Path.home() / "AppData" / "Local"]
        folders = [self.folder, *(Path(home, _APP) for home in homes if home)]
        return list({Path(os.path.realpath(folder), "unfinished.pdn") for folder in folders})


def read_stored(path: Path) -> GameFile:
    """Return the game in a file of the store, or raise PdnError or OSError."""
    content = path.read_bytes()
    opened = open_game(path)
    tags = without_store_tags(opened.tags)
    timeline = replace(Timeline.ending_at(opened.history, tags), is_played=True)
    with contextlib.suppress(KeyError, ValueError):
        timeline = timeline.go(-int(opened.tags[_STEPS_BACK_TAG]))
    game = StoredGame(timeline, Settings.from_tags(opened.tags))
    return GameFile(path, game, content if opened.is_last and not opened.has_notes else None)


def without_store_tags(tags: dict[str, str]) -> dict[str, str]:
    """Return the tags that belong to the game itself, and not only to its file in the store."""
    store_tags = (_STEPS_BACK_TAG, *Settings.TAGS)
    return {name: value for name, value in tags.items() if name not in store_tags}


def _write_new(path: Path, content: bytes) -> None:
    """Make a file. If that fails, leave none behind."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise


def _flush_and_delete(new: Path, old: GameFile | None) -> None:
    """Flush a new file to the disk, and only then delete the old one that it supersedes."""
    # After a failure the old file stays. On Windows that happens if another program has it open.
    with contextlib.suppress(OSError):
        with new.open("r+b") as file:
            os.fsync(file.fileno())
        if old is not None and old.path.read_bytes() == old.content:
            old.path.unlink()
