"""The whole club game: the last layer adds the computer opponent, and hints."""

import functools

from typing_extensions import override

from checkers.club import marks
from checkers.club.engine import LEVELS
from checkers.club.engine.process import EngineProcess
from checkers.club.saving_game import SavingGame
from checkers.history import History
from checkers.move import Move
from checkers.rules import NAMES
from sketches.widgets import MenuItem


class ClubGame(SavingGame):
    """draw() asks the engine, and plays its answer in a later frame. It never waits."""

    computer: str | None = None  # The side that it plays, "b" or "r".
    level = "medium"
    thinker: EngineProcess | None = None
    hinted: Move | None = None

    @override
    def make_menus(self) -> dict[str, list[MenuItem]]:
        def choice(label: str, field: str, value: str | None) -> MenuItem:
            choose = functools.partial(self._choose, field, value)
            return MenuItem(label, choose, is_ticked=lambda: getattr(self, field) == value)

        menus = super().make_menus()
        menus["Game"][-1:-1] = [
            choice("Two Players", "computer", None),
            *(choice(f"Computer Plays {name}", "computer", side) for side, name in NAMES.items()),
            *(choice(level.title(), "level", level) for level in LEVELS),
        ]
        menus["Move"].append(MenuItem("Hint", self.ask_for_hint, "H", self._can_hint))
        return menus

    def _choose(self, field: str, value: str | None) -> None:
        setattr(self, field, value)
        self.show(self.history)
        if self.turn == self.computer:  # It plays on from here, even after an undo.
            self._line = tuple(self.history.line())

    @override
    def show(self, history: History) -> None:
        """Every change of position comes through here, so this is where thinking is cancelled."""
        self._cancel()
        self.hinted = None
        super().show(history)

    @override
    def exiting(self) -> None:
        self._cancel()
        super().exiting()

    @override
    def draw(self) -> None:
        super().draw()
        if self.thinker is None:
            # It does not cut in while the arrow keys look back through the game.
            if (
                self.turn == self.computer
                and self.result is None
                and self.history is self._line[-1]
            ):
                self._ask(self.level)
        elif self._glide is None and self.dialog is None:
            line = self.thinker.answer()
            if line is not None:
                self.thinker = None
                self._take(line)

    @override
    def draw_board(self) -> None:
        super().draw_board()
        if self.hinted is not None:
            marks.draw_hint(self, self.hinted.path)

    @override
    def click_square(self, square: int | None) -> None:
        if self.turn != self.computer:
            super().click_square(square)
        elif self.thinker is None:
            self.message = "It is the computer's turn. Step forward or back"

    @override
    def shortcut(self, key: int | str) -> None:
        if key == "h":
            self.ask_for_hint()
        else:
            super().shortcut(key)

    @override
    def undo(self) -> None:
        """Go back to the human's turn."""
        if self.selection.is_mid_jump() or self.turn == self.computer or self.computer is None:
            super().undo()
        elif len(self.history.line()) > 2:
            self.go(-2)

    @override
    def redo(self) -> None:
        self.go(2 if self.computer not in (None, self.turn) else 1)

    def ask_for_hint(self) -> None:
        """Ask for the best move, and the line that it expects."""
        if self._can_hint():
            self._ask("hard")

    def _can_hint(self) -> bool:
        is_free = self.thinker is None and not self.selection.is_mid_jump()
        return self.result is None and self.turn != self.computer and is_free

    def _ask(self, level: str) -> None:
        try:
            self.thinker = EngineProcess(self.history, level)
            self.message = "The computer is thinking"
        except OSError:
            self._take([])

    def _take(self, line: list[Move]) -> None:
        if not line:
            self.computer = None
            self.message = "The computer stopped. Two players go on"
        elif self.turn == self.computer:
            was_played = self._is_played
            self.play(line[0])
            self._is_played = was_played  # Only a person's game may displace the one put aside.
        else:
            self.hinted = line[0]
            self.message = f"Hint: {line[0]}"
            if line[1:]:
                self.message += f", then {' '.join(map(str, line[1:5]))}"

    def _cancel(self) -> None:
        if self.thinker is not None:
            self.thinker.cancel()
            self.thinker = None
