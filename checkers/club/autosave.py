"""Put each move in the store before it is shown. If that fails, ask before any move is lost."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from checkers.club.store import GameFile, GameStore, StoredGame
from checkers.club.timeline import Timeline
from sketches.widgets import Choice, Dialog

if TYPE_CHECKING:
    from checkers.club.club_game import ClubGame


class Autosave:
    """The part of a ClubGame that knows whether its moves are on disk."""

    def __init__(self, game: ClubGame) -> None:
        self.game = game
        self.store = GameStore()
        self.problem = ""  # Why some of the game's moves are not on disk. It is empty if all are.
        self._saved: Timeline | None = None  # What the player last wrote with Save.

    def switch_game(self, file: GameFile | None = None) -> None:
        """Leave the last game's file as it is. The next game has this file, or none yet."""
        self.store.current, self._saved, self.problem = file, None, ""

    def note_saved(self, timeline: Timeline) -> None:
        """Note that the player has saved these moves in a file of their own."""
        self._saved = timeline
        self._write()

    def write(self) -> None:
        """Write the game to the store. If that starts to fail, say so once."""
        was_failing = bool(self.problem)
        self._write()
        if self.problem and not was_failing:
            words = [self.problem, "You can play on, but use Game > Save before you close."]
            self.game.dialog = Dialog(self.game, "This game is not being kept", words)

    def ask_before_losing(self, action: Callable[[], object]) -> None:
        """Do something that takes moves out of the window. If they are not on disk, ask first."""
        self._write()
        if not self.problem:
            action()
            return
        words = [self.problem, "If you go on, moves that you have not saved will be lost."]
        buttons = [Choice("Go On", action), Choice("Save", self._save_every_move)]
        self.game.dialog = Dialog(self.game, "This game is not on disk", words, buttons=buttons)

    def close(self) -> None:
        """Finish writing. It is too late to ask anything, so print a game that is not on disk."""
        self._write()
        if self.problem:
            advice = "To keep this game, copy it into a .pdn file:"
            print(self.problem, advice, self._whole_game().as_pdn(), sep="\n", file=sys.stderr)
        self.store.finish_writing()

    def _write(self) -> None:
        """Write the game to the store if anybody has moved in it, and set `problem`."""
        timeline, self.problem = self.game.timeline, ""
        if not timeline.is_played or len(timeline.line) == 1:
            return
        try:
            self.store.keep(self._whole_game())
        except OSError as error:
            is_saved = self._saved is not None and self._saved.contains(timeline)
            if not (is_saved or self.store.holds(timeline)):
                self.problem = f"Cannot write in {self.store.folder}: {error.strerror}."

    def _whole_game(self) -> StoredGame:
        return StoredGame(self.game.timeline, self.game.opponent.settings)

    def _save_every_move(self) -> None:
        self.game.go_to_end()
        self.game.files.ask_to_save()
