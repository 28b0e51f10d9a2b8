"""The window: a menu bar, the board and a status bar.

Run it with `python -m checkers`. The sketch turns clicks into moves, and the rules judge them.
"""

import py5

from checkers import look, squares
from checkers.checker_board import CheckerBoard
from checkers.checker_piece import CheckerPiece
from checkers.convert import read_position, show_position
from checkers.developer import Developer
from checkers.help_dialogs import about_dialog, rules_dialog
from checkers.history import History
from checkers.move import Move
from checkers.rules import NAMES, START, Position
from checkers.selection import Selection
from sketches.widgets import Dialog, MenuBar, MenuItem


class CheckerGame(py5.Sketch):
    """A game for two players. The board is the truth: change it, and play goes on from there."""

    turn: str  # "b" or "r"
    history: History
    selection: Selection
    message: str  # Why the last click was refused, or what the player must do.

    def __init__(self, start: Position = START, developer: Developer | None = None) -> None:
        """Make the game, ready to play from a position."""
        super().__init__()  # type: ignore[no-untyped-call]
        self.developer = developer or Developer()
        self.board = CheckerBoard(["eeeeeeee"] * 8)
        self.menu_bar = MenuBar(self, self.make_menus())
        self.dialog: Dialog | None = None
        self.show(History(start))

    def settings(self) -> None:
        """Set the size."""
        self.size(505, 585)

    def setup(self) -> None:
        """Set the title, and hand this sketch to the squares."""
        self.window_title("Checkers")
        CheckerPiece.set_processing(self)

    def make_menus(self) -> dict[str, list[MenuItem]]:
        """Give the menus. Each item holds the method that it calls."""
        return {
            "Game": [MenuItem("New", self.new_game), MenuItem("Exit", self.exit_sketch)],
            "Help": [
                MenuItem("Checker Game Rules", self.show_rules),
                MenuItem("About Checker Game App", self.show_about),
            ],
        }

    def draw(self) -> None:
        """Draw the board, the status bar and the menus, and then any dialog."""
        self.follow_board()
        self.background(look.WOOD)
        self.draw_board()
        look.draw_status_bar(self, *self.status_parts())
        self.menu_bar.draw()
        if self.dialog is not None:
            self.dialog.draw()

    def draw_board(self) -> None:
        """Draw the squares, and mark the selected piece and its targets."""
        self.board.draw()
        look.draw_selection(self, self.selection)

    def mouse_pressed(self) -> None:
        """Give the press to whatever is on top: a dialog, then the menus, then the board."""
        if self.dialog is not None:
            self.dialog.mouse_pressed()
            self._drop_closed_dialog()
        elif not self.menu_bar.mouse_pressed():
            place = squares.under(self.mouse_x, self.mouse_y)
            if place is not None and self.result is None:
                self.click_square(squares.number_at(*place))

    def key_pressed(self) -> None:
        """Let Esc close a dialog or a menu, or drop the selection. It never quits."""
        self.intercept_escape()
        if self.dialog is not None:
            self.dialog.key_pressed()
            self._drop_closed_dialog()
        elif self.key == self.ESC and self.menu_bar.open_title is not None:
            self.menu_bar.close()
        elif self.key == self.ESC and not self.selection.is_mid_jump():
            self.selection = Selection(self.history.position)
            self.message = ""

    def click_square(self, square: int | None) -> None:
        """Select a piece, hop or finish a move, or else say why not. A white square is None."""
        selection = self.selection.after_click(square)
        if selection is None:
            self.message = self.selection.why_not(square)
        elif (move := selection.finished_move()) is not None:
            self.play(move)
        else:
            self.selection = selection
            self.message = selection.advice()
            show_position(self.board, selection.shown())

    def play(self, move: Move) -> None:
        """Make a whole move."""
        self.show(self.history.play(move))

    def new_game(self) -> None:
        """Set up the pieces, with black to move."""
        self.show(History(START))

    def show(self, history: History) -> None:
        """Go on from this history: put its position on the board, with nothing selected."""
        self.history = history
        self.turn = history.position.turn
        self.selection = Selection(history.position)
        self.message = ""
        show_position(self.board, history.position)

    def follow_board(self) -> None:
        """If a setter has changed the board or the turn, start afresh from what they now say."""
        position = read_position(self.board, self.turn, like=self.history.position)
        if position != self.selection.shown():
            self.show(History(position))

    @property
    def board_status(self) -> list[list[str]]:
        """The board's grid of statuses."""
        return self.board.board_status

    @property
    def result(self) -> str | None:
        """The winner ("b" or "r"), "draw", or None while the game goes on."""
        self.follow_board()
        return self.history.result

    @property
    def status_text(self) -> str:
        """All that the status bar says."""
        return " | ".join(part for part in self.status_parts() if part)

    def status_parts(self) -> tuple[str, str, str, str]:
        """Give both counts, whose turn it is or the result, the message, and the developer."""
        result, message = self.result, self.message
        if result is None:
            state = f"{NAMES[self.turn]}'s turn"
        elif result == "draw":
            state, message = "Draw", message or str(self.history.draw_reason)
        else:
            state = f"{NAMES[result]} wins"
        statuses = [status for row in self.board_status for status in row]
        counts = f"Black: {statuses.count('b')}   Red: {statuses.count('r')}"
        return counts, state, message, f"by {self.developer.name}"

    def show_rules(self) -> None:
        """Open the dialog with the rules."""
        self.dialog = rules_dialog(self)

    def show_about(self) -> None:
        """Open the dialog about the developer."""
        self.dialog = about_dialog(self, self.developer)

    def _drop_closed_dialog(self) -> None:
        """Forget the dialog once it has closed itself."""
        if self.dialog is not None and not self.dialog.is_open:
            self.dialog = None
