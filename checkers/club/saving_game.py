"""The second layer of the club game: Open, Save and Resume."""

import contextlib
import datetime
import os
import queue
import sys
from collections.abc import Callable
from pathlib import Path

from typing_extensions import override

from checkers.club import files
from checkers.club.files import OpenedGame
from checkers.club.lively_game import LivelyGame
from checkers.club.pdn.replay import PdnError
from checkers.developer import Developer
from checkers.move import Move
from checkers.rules import START, Position
from sketches import SketchError
from sketches.widgets import Dialog, MenuItem

PAGE_UP, PAGE_DOWN = 33, 34  # Key codes.
STEPS_BACK_TAG = "StepsBack"  # In the game put aside: how far the board was from its last move.


class SavingGame(LivelyGame):
    """Before another game takes its place, a game in progress is put aside for Resume."""

    def __init__(self, start: Position = START, developer: Developer | None = None) -> None:
        super().__init__(start, developer)
        self._opened: OpenedGame | None = None
        self._tags: dict[str, str] = {}
        self._is_played = False  # As against only looked through.
        self._is_resumed = False  # And so the file is of this game, to be removed when it ends.
        self._was_put_aside = False
        # A file dialog answers on another thread. Its choice waits here for the next frame.
        self._chosen: queue.SimpleQueue[tuple[Callable[[Path], None], Path]] = queue.SimpleQueue()

    @override
    def make_menus(self) -> dict[str, list[MenuItem]]:
        menus = super().make_menus()
        menus["Game"][1:1] = [
            MenuItem("Open", self.ask_to_open, "Ctrl+O"),
            MenuItem("Save", self.ask_to_save, "Ctrl+S"),
            MenuItem("Resume", self.resume, is_enabled=lambda: os.path.exists(files.resume_path())),  # noqa: PTH110
        ]
        return menus

    @override
    def draw(self) -> None:
        while not self._chosen.empty():
            action, path = self._chosen.get()
            action(path)
        super().draw()

    @override
    def shortcut(self, key: int | str) -> None:
        if key in ("\x0f", "o"):
            self.ask_to_open()
        elif key in ("\x13", "s"):
            self.ask_to_save()
        elif self._opened is not None and key in (PAGE_UP, PAGE_DOWN):
            self._turn_page(self._opened, 1 if key == PAGE_DOWN else -1)
        else:
            super().shortcut(key)

    @override
    def play(self, move: Move) -> None:
        super().play(move)
        self._is_played = True
        if self.history.result is not None and self._is_resumed:
            with contextlib.suppress(OSError):
                files.resume_path().unlink()

    @override
    def new_game(self) -> None:
        problem = self._put_aside()
        super().new_game()
        self._opened, self._tags, self._is_played, self._is_resumed = None, {}, False, False
        if problem:
            self._tell("The last game cannot be resumed", problem)

    def exiting(self) -> None:
        """Keep a game in progress. Processing calls this however the window closes."""
        if problem := self._put_aside():
            print(f"The game cannot be resumed. {problem}", file=sys.stderr)

    def ask_to_open(self) -> None:
        """Open the system's file dialog."""
        self.select_input("Open a PDN file", self._when_chosen(self.open_file))

    def ask_to_save(self) -> None:
        """Open the system's file dialog. It never suggests an opened file, which may hold more."""
        suggestion = str(Path(f"checkers-{datetime.date.today()}.pdn").absolute())
        self.select_output("Save the game", self._when_chosen(self.save_file), suggestion)

    def _when_chosen(self, action: Callable[[Path], None]) -> Callable[[object], None]:
        return lambda path: None if path is None else self._chosen.put((action, Path(str(path))))

    def save_file(self, path: Path) -> None:
        """Save the game up to the position on the board."""
        try:
            files.save_game(path, self.history, self._tags_now())
            self.message = f"Saved as {path.name}"
        except SketchError as error:
            self._tell("The game was not saved", str(error))

    def open_file(self, path: Path, number: int = 1) -> None:
        """Show a game of a file. If that fails, say why, and change nothing."""
        try:
            self.take_up(files.open_game(path, number))
        except PdnError as error:
            self._tell("The game was not opened", str(error))

    def take_up(self, opened: OpenedGame) -> None:
        """Show an opened game at its last move."""
        problem = self._put_aside()
        self.show(opened.history)
        self._opened, self._tags = opened, opened.tags
        self._is_played = self._is_resumed = False
        self.message = f"Game {opened.number}. The arrow keys step through it"
        if problem:
            self._tell("The last game cannot be resumed", problem)

    def resume(self) -> None:
        """Bring back the game that was put aside. One in progress takes its place."""
        before = self._opened
        self.open_file(files.resume_path())
        if self._opened is not before:
            self._opened, self._is_played, self.message = None, True, ""
            self._is_resumed = not self._was_put_aside
            with contextlib.suppress(KeyError, ValueError):
                self.go(-int(self._tags.pop(STEPS_BACK_TAG)))

    def _turn_page(self, opened: OpenedGame, direction: int) -> None:
        """Go to the file's next game or the one before. After a bad one, go on from there."""
        number = opened.number + direction
        if number >= 1 and not (opened.is_last and direction > 0):
            self._opened = opened._replace(number=number, is_last=False)
            self.open_file(opened.path, number)

    def _tags_now(self) -> dict[str, str]:
        """A file's Result is of the game as it was opened, and of no other."""
        if self._opened is not None and self.history is self._opened.history:
            return self._tags
        return {name: text for name, text in self._tags.items() if name.lower() != "result"}

    def _put_aside(self) -> str:
        """Save a game in progress for Resume, undone moves too. Give the reason if that fails."""
        self.follow_board()
        whole, tags = self._line[-1], self._tags_now()
        self._was_put_aside = self._is_played and whole.result is None and len(self._line) > 1
        if not self._was_put_aside:
            return ""
        if steps := self._line[::-1].index(self.history):
            tags = tags | {STEPS_BACK_TAG: str(steps)}
        try:
            files.resume_path().parent.mkdir(parents=True, exist_ok=True)
            files.save_game(files.resume_path(), whole, tags)
        except (OSError, SketchError) as error:
            return f"{error} Set XDG_STATE_HOME to a folder that you can write to."
        return ""

    def _tell(self, title: str, text: str) -> None:
        self.dialog = Dialog(self, title, text[:600].splitlines())
