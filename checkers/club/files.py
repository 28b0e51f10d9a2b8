"""Games on disk: opening one, saving one, and the place where an unfinished one waits."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from checkers.club.pdn_reader import read_games
from checkers.club.pdn_replay import replay
from checkers.club.pdn_tokens import PdnError
from checkers.club.pdn_writer import write_pdn
from checkers.history import History
from sketches.saving import save


@dataclass(frozen=True)
class OpenedGame:
    """One game of a file, with its place in that file."""

    history: History
    tags: dict[str, str]
    path: Path
    number: int
    is_last: bool


def open_game(path: Path, number: int = 1) -> OpenedGame:
    """Read one game of a file, counting from 1, or raise a PdnError."""
    games, count = read_games(path), 0
    for count, game in enumerate(games, 1):
        if count == number:
            try:
                return OpenedGame(replay(game), game.tags, path, number, next(games, None) is None)
            except PdnError as error:
                raise PdnError(f"Game {number} of {path.name}: {error}") from None
    raise PdnError(f"{path.name} has no game {number}. Choose from 1 to {count}.")


def save_game(path: Path, history: History, tags: dict[str, str]) -> None:
    """Save a game whole, or raise a SketchError and leave the file as it was."""
    save(path, write_pdn(history, tags).encode())


def resume_path() -> Path:
    """Give the file of the unfinished game, in this user's own folder."""
    usual = {"darwin": "Library/Application Support", "win32": "AppData/Local"}
    folder = os.environ.get("XDG_STATE_HOME") or Path.home() / usual.get(
        sys.platform, ".local/state"
    )
    return Path(folder, "papplet-classroom", "unfinished.pdn")
