"""PDN files: open a game of one, and save one."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from checkers.club.pdn.reader import WrittenGame, split_games
from checkers.club.pdn.replay import PdnError, replay, tags_of
from checkers.club.pdn.writer import write_pdn
from checkers.history import History
from sketches.saving import save
from sketches.source.decoding import decode

LARGEST_FILE = 50_000_000
_NOT_PLAIN_TEXT = re.compile(r"[\0-\x08\x0e-\x1f]|\A\{\\rtf|\A%PDF")


class OpenedGame(NamedTuple):
    """One game of a file, with its place in that file."""

    history: History
    tags: dict[str, str]
    has_notes: bool
    path: Path
    number: int
    is_last: bool


def read_text(path: Path) -> str:
    """Return a file's text, with "\\n" at the end of each line, or raise PdnError."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise PdnError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > LARGEST_FILE:
        raise PdnError(f"{path.name} is over {LARGEST_FILE // 10**6} MB. Split it.")
    # DOS ends a file with \x1a, and files that were joined keep their byte-order marks.
    text = re.sub("\r\n?", "\n", decode(content).text).rstrip("\x1a").replace("\ufeff", "")
    if _NOT_PLAIN_TEXT.search(text):
        raise PdnError(f"{path.name} is not a plain text file. Save the game as UTF-8 text.")
    if not text.strip():
        raise PdnError(f"{path.name} is empty. Choose a file with a game in it.")
    return text


def read_games(path: Path) -> Iterator[WrittenGame]:
    """Yield a file's games, or raise PdnError if it has none."""
    games = split_games(read_text(path))
    first = next(games, None)
    if first is None:
        raise PdnError(f"{path.name} has no checkers game. Moves look like 1. 11-15 22-18.")
    yield first
    yield from games


def open_game(path: Path, number: int = 1) -> OpenedGame:
    """Return one game of a file, counting from 1, or raise PdnError."""
    games, count = read_games(path), 0
    for count, game in enumerate(games, 1):
        if count == number:
            try:
                history = replay(game)
            except PdnError as error:
                raise PdnError(f"Game {number} of {path.name}: {error}") from None
            is_last = next(games, None) is None
            return OpenedGame(history, tags_of(game), game.has_notes, path, number, is_last)
    raise PdnError(f"{path.name} has no game {number}. Choose from 1 to {count}.")


def save_game(path: Path, history: History, tags: dict[str, str]) -> None:
    """Save a game whole, or raise SketchError and leave the file as it was."""
    save(path, write_pdn(history, tags).encode())


def describe_contents(path: Path) -> str:
    """Return what replacing a file would destroy, in words such as "3 games, with comments"."""
    most = 1000  # Counting further would keep the window waiting.
    try:
        games = list(itertools.islice(read_games(path), most + 1)) if path.is_file() else []
    except PdnError:
        games = []
    if not games:
        return "something other than a checkers game"
    if len(games) == 1:
        words = "a game" if games[0].fault else f"a game of {count_moves(len(games[0].moves))}"
    else:
        words = f"{len(games)} games" if len(games) <= most else f"more than {most:,} games"
    return f"{words}, with comments" if any(game.has_notes for game in games) else words


def count_moves(plies: int) -> str:
    """Return "1 move" or "12 moves"."""
    return "1 move" if plies == 1 else f"{plies} moves"
