"""The club game's window: the plain game, and the parts that it holds."""

from dataclasses import replace
from functools import partial

from typing_extensions import override

from checkers import look, squares
from checkers.checker_game import CheckerGame
from checkers.club import marks
from checkers.club.animator import Animator
from checkers.club.autosave import Autosave
from checkers.club.board_view import BoardView
from checkers.club.command_table import command_for_key, command_table
from checkers.club.file_dialogs import FileDialogs
from checkers.club.house_rule import is_forced, under_rule
from checkers.club.opponent import Opponent, Settings
from checkers.club.pdn.reader import MOST_PLIES
from checkers.club.store import GameFile
from checkers.club.timeline import Timeline
from checkers.developer import Developer
from checkers.history import History
from checkers.move import Move
from checkers.rules import START, Position
from sketches import run
from sketches.widgets import MenuItem

_AT_THE_BOTTOM = START.status(32)  # The side that starts there, if the board is not turned.


class ClubGame(CheckerGame):
    """Every change to the game goes through show_timeline(), which also puts it on disk."""

    timeline: Timeline
    hinted_move: Move | None

    def __init__(
        self,
        start: Position = START,
        developer: Developer | None = None,
        settings: Settings | None = None,
    ) -> None:
        """Make the game. `settings` says which side the computer plays, if any, and how well."""
        # The parts come first, because CheckerGame's constructor calls make_menus() and show().
        self.autosave = Autosave(self)
        self.files = FileDialogs(self)
        self.opponent = Opponent(settings or Settings())
        self.view = BoardView(self)
        self.animator = Animator(self, self.view)
        self.shows_numbers = False
        self.face_the_person()
        super().__init__(start, developer)

    # ---- Hooks, and the plain game's methods that the club game extends ----

    @override
    def make_menus(self) -> dict[str, list[MenuItem]]:
        """Return the club's menus, and the plain game's Help."""
        return command_table(self) | {"Help": super().make_menus()["Help"]}

    @override
    def draw(self) -> None:
        """Draw the frame. Then, unless a dialog is open, let the computer take its turn."""
        self.files.act_on_answers()
        super().draw()
        if self.dialog is not None:
            return
        if not self.opponent.is_thinking:
            self._ask_the_computer()
        elif not self.animator.is_gliding:
            self._take_the_answer()

    @override
    def draw_board(self) -> None:
        """Draw the board with the club's marks, and any piece that is moving."""
        self.view.draw(self.board)
        with self.view.turning():
            self.animator.hide_moving_piece(self.selection)
            if not self.selection.is_mid_jump():
                marks.draw_marks(self, self.history)
            look.draw_selection(self, self.selection)
        if self.shows_numbers:
            marks.draw_numbers(self, self.view)
        self.animator.draw(self.selection)
        if self.hinted_move is not None:
            marks.draw_hint(self, [self.view.centre_of(square) for square in self.hinted_move.path])

    @override
    def status_parts(self) -> tuple[str, str, str, str]:
        """Return the plain game's parts, with a warning if the game is not on disk."""
        counts, state, message, developer = super().status_parts()
        if self.autosave.problem and not message:
            message = "This game is not on disk. Use Game > Save"
        return counts, state, message, developer

    @override
    def key_pressed(self) -> None:
        """Run the command whose shortcut this is, if no dialog is open."""
        self.follow_board()
        command = command_for_key(self, self.menu_bar.menus) if self.dialog is None else None
        super().key_pressed()
        if command is not None:
            self.menu_bar.close()
            command.action()

    def mouse_dragged(self) -> None:
        """Lift the piece that was pressed."""
        self.animator.drag()

    def mouse_released(self) -> None:
        """Drop a lifted piece. If it is not over one of its targets, it goes back."""
        place = squares.under(self.mouse_x, self.mouse_y)
        if self.animator.is_dragging and place is not None and self.selection.path:
            seen_at = squares.number_at(*place)
            square = seen_at and self.view.swap(seen_at)
            if square in self.selection.targets():
                self.click_square(seen_at)
                self.animator.stop()  # The piece is there already, so it need not glide.
            elif square != self.selection.path[-1]:
                self.message = self.selection.why_not(square)
        self.animator.let_go()

    def exiting(self) -> None:
        """Stop the engine and finish writing. Processing calls this as the window closes."""
        self.opponent.cancel()
        self.autosave.close()

    @override
    def click_square(self, square: int | None) -> None:
        """Ignore a click in the computer's turn. Otherwise take it, and animate any hop.

        `square` is the number that the clicked place has when the board is not turned round.
        """
        square = square and self.view.swap(square)
        if self.turn == self.opponent.settings.side:
            if not self.opponent.is_thinking:
                self.message = "It is the computer's turn. Step forward or back"
            return
        before = self.selection
        super().click_square(square)
        if square in before.targets() and self.selection is not before:
            hop = len(before.path) - 1
            move = next(move for move in before.moves() if move.path[hop + 1] == square)
            self.animator.glide(move, only_hop=hop)
        if self.selection.path[-1:] == (square,):
            self.animator.press_piece()

    @override
    def play(self, move: Move) -> None:
        """Add a move to the timeline, in place of any that were undone."""
        if self.timeline.index >= MOST_PLIES:
            self.message = f"A game has at most {MOST_PLIES:,} plies"
        else:
            self._change_game(self.timeline.play(move), gliding=move)

    @override
    def new_game(self) -> None:
        """Set up the pieces, under the same rule for jumping."""
        start = under_rule(START, forced_capture=is_forced(self.history.position))
        self.autosave.ask_before_losing(partial(self.show, History(start)))

    @override
    def show(self, history: History) -> None:
        """Start another game, which ends at this history."""
        self.start(Timeline.ending_at(history))

    # ---- Changing the game, and keeping it on disk ----

    def start(self, timeline: Timeline, *, file: GameFile | None = None) -> None:
        """Show another game, which may have a file in the store. The last game's file stays."""
        self.autosave.switch_game(file)
        self.files.opened = None
        self.show_timeline(timeline)

    def resume(self, file: GameFile) -> None:
        """Show a game from the store, with the opponent that it had."""
        self.opponent.settings = file.game.settings or self.opponent.settings
        self.face_the_person()
        self.start(file.game.timeline, file=file)

    def show_timeline(self, timeline: Timeline, *, gliding: Move | None = None) -> None:
        """Put a timeline on the board and on disk, before any frame shows it."""
        self.timeline, self.hinted_move = timeline, None
        self.opponent.cancel()
        self.animator.stop()
        super().show(timeline.current)
        if gliding is not None:
            self.animator.glide(gliding)
        self.autosave.write()

    def _change_game(self, timeline: Timeline, *, gliding: Move | None = None) -> None:
        """Show a changed game. If it lacks some of the present moves, they stay in their file."""

        def branch_off() -> None:
            is_in_progress = self.timeline.is_played and self.history.result is None
            can_resume = is_in_progress and not self.autosave.problem
            self.autosave.switch_game()
            self.show_timeline(timeline, gliding=gliding)
            if can_resume:
                self.message = "The moves left out are in Game > Resume"

        if timeline.contains(self.timeline):
            self.show_timeline(timeline, gliding=gliding)
        else:
            self.autosave.ask_before_losing(branch_off)

    # ---- Commands: see command_table.py ----

    def exit_game(self) -> None:
        """Close the window."""
        self.autosave.ask_before_losing(self.exit_sketch)

    def go(self, moves: int) -> None:
        """Go forward through the game by this many moves, or back."""
        timeline = self.timeline.go(moves)
        is_one_step = timeline.index == self.timeline.index + 1
        self.show_timeline(timeline, gliding=timeline.current.last_move if is_one_step else None)

    def go_to_start(self) -> None:
        """Show the position before the first move."""
        self.go(-self.timeline.index)

    def go_to_end(self) -> None:
        """Show the position after the last move."""
        self.go(self.timeline.moves_ahead)

    def undo(self) -> None:
        """Take back the hops of an unfinished jump, or else go back to a person's last turn."""
        if self.selection.is_mid_jump():
            self.go(0)
        elif self.opponent.settings.side in (None, self.turn):
            self.go(-1)
        elif self.timeline.index >= 2:
            self.go(-2)

    def redo(self) -> None:
        """Play again a move that was taken back, and the computer's answer to it."""
        self.go(1 if self.opponent.settings.side in (None, self.turn) else 2)

    def toggle_numbers(self) -> None:
        """Show or hide the squares' numbers."""
        self.shows_numbers = not self.shows_numbers

    def toggle_house_rule(self) -> None:
        """Make jumping optional, or forced again."""
        forced_capture = not is_forced(self.history.position)
        self._change_game(self.timeline.under_rule(forced_capture=forced_capture))

    def choose_side(self, side: str | None) -> None:
        """Let the computer play a side, from the position on the board. None is two players."""
        self.opponent.settings = replace(self.opponent.settings, side=side)
        self.face_the_person()
        self.show_timeline(self.timeline)
        if side == self.turn:
            self._change_game(self.timeline.without_moves_ahead())

    def face_the_person(self) -> None:
        """Put the pieces of a person who plays the computer at the bottom."""
        self.view.is_turned = self.opponent.settings.side == _AT_THE_BOTTOM

    def choose_level(self, level: str) -> None:
        """Set how well the computer plays."""
        self.opponent.settings = replace(self.opponent.settings, level=level)
        self.show_timeline(self.timeline)

    def can_hint(self) -> bool:
        """Return whether a person is about to move, and the engine is free."""
        is_busy = self.opponent.is_thinking or self.selection.is_mid_jump()
        return self.result is None and self.turn != self.opponent.settings.side and not is_busy

    def ask_for_hint(self) -> None:
        """Ask the engine for the best move. A later frame shows it."""
        self.opponent.ask(self.history, "hard")
        self.message = "The computer is thinking"

    # ---- The computer's turn ----

    def _ask_the_computer(self) -> None:
        """Ask for its move, if that is due. It waits while a person looks back at the game."""
        is_due = self.turn == self.opponent.settings.side and self.timeline.moves_ahead == 0
        if is_due and self.result is None and self.timeline.index < MOST_PLIES:
            self.opponent.ask(self.history, self.opponent.settings.level)
            self.message = "The computer is thinking"

    def _take_the_answer(self) -> None:
        """If the engine has answered, play its move, or show it as a hint."""
        line = self.opponent.take_answer()
        if line is None:
            return
        if not line:
            self.message = "The computer stopped. Two players go on"
        elif self.turn == self.opponent.settings.side:
            self.play(line[0])
        else:
            self.hinted_move = line[0]
            self.message = ""


if __name__ == "__main__":
    run(ClubGame)
