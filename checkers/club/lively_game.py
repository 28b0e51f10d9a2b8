"""The first layer of the club game: gliding, dragging, marks, undo and the house rule."""

from typing_extensions import override

from checkers import look, squares
from checkers.checker_game import CheckerGame
from checkers.club import marks
from checkers.club.glide import Glide, draw_lifted, hide
from checkers.club.house_rule import is_forced, replayed, under_rule
from checkers.history import History
from checkers.move import Move
from checkers.rules import START
from sketches.widgets import MenuItem

HOME, END = 36, 35  # Key codes.


class LivelyGame(CheckerGame):
    """A History never changes, so undo is only a matter of showing an earlier one."""

    shows_numbers = False
    _glide: Glide | None = None
    _is_holding = False
    _is_dragging = False
    _line: tuple[History, ...] = ()  # The whole game, with any moves that have been undone.

    @override
    def make_menus(self) -> dict[str, list[MenuItem]]:
        menus = super().make_menus()
        moves = [
            MenuItem("Undo", self.undo, "Ctrl+Z", lambda: self.history.previous is not None),
            MenuItem("Redo", self.redo, "Ctrl+Y", lambda: self.history is not self._line[-1]),
        ]
        options = [
            MenuItem(
                "Square Numbers", self.toggle_numbers, "N", is_ticked=lambda: self.shows_numbers
            ),
            MenuItem(
                "Jumping Is Optional",
                self.toggle_house_rule,
                is_ticked=lambda: not is_forced(self.history.position),
            ),
        ]
        return {"Game": menus["Game"], "Move": moves, "Options": options, "Help": menus["Help"]}

    @override
    def show(self, history: History) -> None:
        super().show(history)
        self._glide = None
        self._is_holding = self._is_dragging = False
        if history not in self._line:
            self._line = tuple(history.line())

    @override
    def new_game(self) -> None:
        self.show(History(under_rule(START, is_forced(self.history.position))))

    @override
    def play(self, move: Move) -> None:
        super().play(move)
        self._glide = Glide(move.position, move.path, move.captures)

    @override
    def click_square(self, square: int | None) -> None:
        before = self.selection
        super().click_square(square)
        if square in before.targets():  # Glide over this hop alone: the others have been seen.
            path = (*before.path, square)
            move = next(move for move in before.moves() if move.path[: len(path)] == path)
            hop = len(path) - 2
            self._glide = Glide(
                before.shown(), move.path[hop : hop + 2], move.captures[hop : hop + 1]
            )
        self._is_holding = self.selection.path[-1:] == (square,)

    def mouse_dragged(self) -> None:
        """Lift the piece that was pressed."""
        if self._is_holding:
            self._is_dragging, self._glide = True, None

    def mouse_released(self) -> None:
        """Drop a lifted piece. Anywhere but on a target, it goes back."""
        place = squares.under(self.mouse_x, self.mouse_y)
        if self._is_dragging and place is not None and self.selection.path:
            square = squares.number_at(*place)
            if square in self.selection.targets():
                self.click_square(square)
                self._glide = None
            elif square != self.selection.path[-1]:
                self.message = self.selection.why_not(square)
        self._is_holding = self._is_dragging = False

    @override
    def key_pressed(self) -> None:
        is_covered = self.dialog is not None
        super().key_pressed()
        if not is_covered:
            self.shortcut(self.key_code if self.key == self.CODED else str(self.key).lower())

    def shortcut(self, key: int | str) -> None:
        """Act on a character or a key code. Ctrl+Z arrives as "\\x1a", and Ctrl+Y as "\\x19"."""
        if key in ("\x1a", "z"):
            self.undo()
        elif key in ("\x19", "y"):
            self.redo()
        elif key == "n":
            self.toggle_numbers()
        elif key in (self.LEFT, self.RIGHT):
            self.go(1 if key == self.RIGHT else -1)
        elif key in (self.UP, HOME, self.DOWN, END):
            self.go(len(self._line) * (1 if key in (self.DOWN, END) else -1))

    def go(self, moves: int) -> None:
        """Go forward through the game by this many moves, or back."""
        self.follow_board()
        index = self._line.index(self.history) + moves
        before, history = self.history, self._line[min(max(index, 0), len(self._line) - 1)]
        self.show(history)
        if history.previous is before and (move := history.last_move):
            self._glide = Glide(move.position, move.path, move.captures)

    def undo(self) -> None:
        """Take back a move, or the hops of one that is not finished."""
        self.go(0 if self.selection.is_mid_jump() else -1)

    def redo(self) -> None:
        """Play again a move that was taken back."""
        self.go(1)

    def toggle_numbers(self) -> None:
        """Show or hide the squares' numbers."""
        self.shows_numbers = not self.shows_numbers

    def toggle_house_rule(self) -> None:
        """Make jumping optional, or forced again."""
        self.show(replayed(self.history, not is_forced(self.history.position)))

    @override
    def draw_board(self) -> None:
        self.board.draw()
        held = self.selection.path[-1:] if self._is_dragging else ()
        for square in self._glide.path[-1:] if self._glide else held:
            hide(square)
        if not self.selection.is_mid_jump():
            marks.draw_marks(self, self.history)
        look.draw_selection(self, self.selection)
        if self.shows_numbers:
            marks.draw_numbers(self)
        if self._glide and not self._glide.draw(self):
            self._glide = None
        for square in held:
            x, y = min(max(self.mouse_x, 20), 485), min(max(self.mouse_y, 46), 505)
            draw_lifted(self, self.selection.shown(), square, x, y)
