"""Open, Save and Resume, and the questions that they ask before anything could be lost."""

from __future__ import annotations

import datetime
import itertools
import os
import queue
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from checkers.club.pdn.files import OpenedGame, count_moves, describe_contents, open_game, save_game
from checkers.club.pdn.replay import PdnError
from checkers.club.store import GameFile, read_stored, without_store_tags
from checkers.club.timeline import Timeline
from sketches import SketchError
from sketches.saving import check_writable
from sketches.widgets import Choice, Dialog

if TYPE_CHECKING:
    from checkers.club.club_game import ClubGame

GAMES_A_PAGE = 8  # Resume offers this many at a time.


class FileDialogs:
    """The part of a ClubGame that talks to the player about files."""

    def __init__(self, game: ClubGame) -> None:
        self.game = game
        self.opened: OpenedGame | None = None  # Where the game came from, if from a file.
        self._answers: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    def act_on_answers(self) -> None:
        """Open or save any file that was chosen in the system's dialog since the last frame."""
        while not self._answers.empty():
            self._answers.get()()

    def _in_next_frame(self, action: Callable[[Path], None]) -> Callable[[object], None]:
        """Return a callback for the system's dialog, which calls it on another thread."""

        def callback(path: object) -> None:
            if path is not None:
                self._answers.put(partial(action, Path(str(path))))

        return callback

    def ask_to_open(self) -> None:
        """Show the system's dialog for choosing a file."""
        self.game.select_input("Open a PDN file", self._in_next_frame(self.open))

    def open(self, path: Path, number: int = 1) -> None:
        """Show a game of a file. If it cannot be read, say why, and change nothing."""
        try:
            opened = open_game(path, number)
        except PdnError as error:
            self._tell("The game was not opened", str(error))
        else:
            self.game.autosave.ask_before_losing(partial(self.show_opened, opened))

    def show_opened(self, opened: OpenedGame) -> None:
        """Show an opened game at its last move."""
        self.game.start(Timeline.ending_at(opened.history, without_store_tags(opened.tags)))
        self.game.message = f"Game {opened.number}. The arrow keys step through it"
        self.opened = opened

    def can_turn_page(self, step: int) -> bool:
        """Return whether the opened file may have a next game (1), or a previous one (-1)."""
        if self.opened is None:
            return False
        return not self.opened.is_last if step > 0 else self.opened.number > 1

    def turn_page(self, step: int) -> None:
        """Open the file's next game (1), or its previous one (-1)."""
        if self.opened is not None:
            # Count the step even if that game is bad, so that the next step goes past it.
            self.opened = self.opened._replace(number=self.opened.number + step, is_last=False)
            self.open(self.opened.path, self.opened.number)

    def ask_to_save(self) -> None:
        """Show the system's dialog for naming a file, with a name that is not in use."""
        save = partial(self.save, timeline=self.game.timeline)
        self.game.select_output("Save the game", self._in_next_frame(save), str(unused_name()))

    def save(self, path: Path, timeline: Timeline | None = None) -> None:
        """Save the game up to the position on the board. If the file exists, ask first."""
        write = partial(self._write, path, timeline or self.game.timeline)
        try:
            check_writable(path)
        except SketchError as error:
            self._tell("The game was not saved", str(error))
            return
        if not path.exists():
            write()
            return
        words = [
            f"{path.name} holds {describe_contents(path)}.",
            "If you replace it, all of that is lost. It will hold only the game on the board, "
            "with no comments.",
        ]
        buttons = [Choice("Replace", write), Choice("Other Name", self.ask_to_save)]
        self.game.dialog = Dialog(self.game, "Replace this file?", words, buttons=buttons)

    def _write(self, path: Path, timeline: Timeline) -> None:
        """Write the file, and say what it leaves out."""
        shown = timeline.without_moves_ahead()
        try:
            save_game(path, shown.current, shown.tags)
        except SketchError as error:
            self._tell("The game was not saved", str(error))
            return
        self.game.autosave.note_saved(shown)
        self.game.message = f"Saved as {path.name}"
        left_out = []
        if timeline.moves_ahead:
            left_out.append(f"It leaves out {count_moves(timeline.moves_ahead)} after this one.")
        if self.opened is not None and self.opened.has_notes:
            left_out.append(f"It leaves out the comments that {self.opened.path.name} had.")
        if left_out:
            self.game.dialog = Dialog(self.game, self.game.message, left_out)

    def ask_to_resume(self, first: int = 0) -> None:
        """Offer a page of the games in progress, newest first."""
        waiting = list(self.game.autosave.store.waiting().items())
        after = first + GAMES_A_PAGE
        rows = [self._row(path, time) for path, time in waiting[first:after]]
        words = [] if rows else ["No other game is in progress."]
        older = [Choice("Older", partial(self.ask_to_resume, after))] if waiting[after:] else []
        self.game.dialog = Dialog(self.game, "Resume a game", words, rows=rows, buttons=older)

    def _row(self, path: Path, time: datetime.datetime) -> Choice:
        """Return the line of the Resume dialog for one file."""
        when = f"{time.day} {time:%b %H:%M}"
        try:
            file = read_stored(path)
        except (PdnError, OSError) as error:
            explain = partial(self._tell, "The game was not resumed", str(error))
            return Choice(f"{when}  \u00b7  cannot be read", explain)
        line, settings = file.game.timeline.line, file.game.settings
        parts = [when, count_moves(len(line) - 1)]
        if line[-1].last_move is not None:
            parts.append(f"last {line[-1].last_move}")
        if settings is not None and settings.side is not None:
            parts.append(f"{settings.level} computer")
        return Choice("  \u00b7  ".join(parts), partial(self.resume, file))

    def resume(self, file: GameFile) -> None:
        """Go on with a game from the store."""
        self.game.autosave.ask_before_losing(partial(self.game.resume, file))

    def _tell(self, title: str, text: str) -> None:
        """Show a message in a dialog, cut short if it would not fit the window."""
        self.game.dialog = Dialog(self.game, title, text[:600].splitlines())


def unused_name() -> Path:
    """Return a path in the current folder, with today's date, that no file has."""
    stem = f"checkers-{datetime.date.today()}"
    names = itertools.chain([f"{stem}.pdn"], (f"{stem}-{n}.pdn" for n in itertools.count(2)))
    return Path(next(name for name in names if not os.path.lexists(name))).absolute()
