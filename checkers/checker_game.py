"""The window: a menu bar, the board and a status bar.

A click travels like this:

1. mouse_pressed() finds the square under the mouse.
2. click_square() adds it to the Selection, which holds this turn's clicks.
3. When the clicks make a whole move, play() adds that to the History.
4. show() copies the new position onto the CheckerBoard, which draw() paints in each frame.

Open it with `python -m checkers --plain`. Without that flag you get a subclass, with more menus.
"""

import py5

from checkers import look, squares
from checkers.checker_board import CheckerBoard
from checkers.checker_piece import CheckerPiece
from checkers.convert import find_edit, show_position
from checkers.developer import Developer
from checkers.help_dialogs import about_dialog, rules_dialog
from checkers.history import History
from checkers.move import Move
from checkers.rules import NAMES, START, Position
from checkers.selection import Selection
from sketches import run
from sketches.widgets import Dialog, MenuBar, MenuItem


class CheckerGame(py5.Sketch):
    """A game for two players. If other code changes `board` or `turn`, play goes on from there."""

    # show() sets these four.
    turn: str  # "b" or "r"
    history: History  # The position, and the moves that led to it.
    selection: Selection  # The squares clicked so far in this turn.
    message: str  # Why the last click was refused, or what the player must do.

    def __init__(self, start: Position = START, developer: Developer | None = None) -> None:
        """Make the game, ready to play from a position."""
        super().__init__()
        self.developer = developer or Developer()
        self.board = CheckerBoard(["eeeeeeee"] * 8)  # Each "e" is an empty square.
        self.menu_bar = MenuBar(self, self.make_menus())
        self.dialog: Dialog | None = None
        self.show(History(start))

    def settings(self) -> None:
        """Set the window's size."""
        self.size(505, 585)

    def setup(self) -> None:
        """Set the title, and hand this sketch to the squares."""
        self.window_title("Checkers")
        CheckerPiece.set_processing(self)

    def make_menus(self) -> dict[str, list[MenuItem]]:
        """Return the menus by their titles. Each item holds the method that a click on it calls."""
        return {
            "Game": [MenuItem("New", self.new_game), MenuItem("Exit", self.exit_sketch)],
            "Help": [
                MenuItem("Checker Game Rules", self.show_rules),
                MenuItem("About Checker Game App", self.show_about),
            ],
        }

    def draw(self) -> None:
        """Follow the board. Then draw it, the status bar, the menus and any dialog."""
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
        """Follow the board. Then pass the press to what is on top: dialog, menus or board."""
        self.follow_board()
        if self.dialog is not None:
            self.dialog.mouse_pressed()
            self._drop_closed_dialog()
        elif not self.menu_bar.mouse_pressed():
            place = squares.under(self.mouse_x, self.mouse_y)
            if place is not None and self.result is None:
                row, column = place
                self.click_square(squares.number_at(row, column))

    def key_pressed(self) -> None:
        """Let Esc close a dialog or a menu, or drop the selection and the message."""
        self.intercept_escape()  # Without this, Processing would quit at Esc.
        if self.dialog is not None:
            self.dialog.key_pressed()
            self._drop_closed_dialog()
        elif self.key == self.ESC and self.menu_bar.open_title is not None:
            self.menu_bar.close()
        elif self.key == self.ESC and not self.selection.is_mid_jump():
            self.selection = Selection(self.history.position)
            self.message = ""

    def click_square(self, square: int | None) -> None:
        """Select a piece, make one hop of a jump, or finish a move, or else say why not.

        `square` is a green square's number, from 1 to 32, or None for a white square. Until
        the move is finished, the message is the selection's advice.
        """
        selection = self.selection.after_click(square)
        if selection is None:
            self.message = self.selection.why_not(square)
            return
        move = selection.finished_move()
        if move is not None:
            self.play(move)
        else:
            self.selection = selection
            self.message = selection.advice()
            show_position(self.board, selection.shown())

    def play(self, move: Move) -> None:
        """Add a whole move to the history, and show the position after it."""
        self.show(self.history.play(move))

    def new_game(self) -> None:
        """Set up the pieces, with black to move."""
        self.show(History(START))

    def show(self, history: History) -> None:
        """Make this the game's history, and show its position with no selection and no message."""
        self.history = history
        self.turn = history.position.turn
        self.selection = Selection(history.position)
        self.message = ""
        show_position(self.board, history.position)

    def follow_board(self) -> None:
        """If the board has been edited, show a new History that starts from the edited position."""
        edited = self.edited_position()
        if edited is not None:
            self.show(History(edited))

    def edited_position(self) -> Position | None:
        """Return the board's position if other code has changed the board or `turn`, or None."""
        return find_edit(self.board, self.turn, self.selection)

    @property
    def board_status(self) -> list[list[str]]:
        """The board's grid of statuses."""
        return self.board.board_status

    @property
    def result(self) -> str | None:
        """The winner ("b" or "r"), "draw", or None while the game goes on.

        Reading it changes nothing. An edited board is judged by its edited_position().
        """
        edited = self.edited_position()
        return self.history.result if edited is None else edited.winner

    @property
    def status_text(self) -> str:
        """Everything that the status bar says, in one string."""
        return " | ".join(part for part in self.status_parts() if part)

    def status_parts(self) -> tuple[str, str, str, str]:
        """Return four strings: both counts, the turn or result, the message, and the developer."""
        result = self.result
        message = self.message
        if result is None:
            state = f"{NAMES[self.turn]}'s turn"
        elif result == "draw":
            state = "Draw"
            message = message or str(self.history.draw_reason)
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


if __name__ == "__main__":
    run(CheckerGame)
