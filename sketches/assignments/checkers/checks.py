"""The checks of Checkers. Each docstring tells the student what the check did.

A hint is given only when the value that came back shows that very slip.
"""

from dataclasses import replace
from typing import Any

from sketches.checks import demo, expect, expect_error, fail, step, window_titles

from .screen import (
    choose,
    colour_name,
    corner_of,
    cut_out,
    expect_centred_piece,
    expect_squares,
    paint_over,
    says,
    texts_in_view,
    words_in_view,
)
from .table import (
    START,
    click,
    edit_board,
    expect_moves,
    expect_play,
    game,
    on_board,
    pixel,
    position,
    rows,
    set_up,
)

PINK = (255, 0, 255)
OFF_THE_BOARD = [(-1, 0), (8, 1), (0, -1), (1, 8)]
BAD_SQUARES = [(row, column, "e") for row, column in OFF_THE_BOARD]
BAD_SQUARES += [(0, 1, "x"), (0, 1, ""), (0, 0, "b"), (7, 7, "r")]


def expect_words(stage: Any, *wanted: str) -> None:
    """Look for some words, in either case, both in status_text and in the window."""
    places = {"status_text": stage.sketch.status_text, "the window": words_in_view(stage)}
    for place, text in places.items():
        for words in wanted:
            if not says(text, words):
                fail(f"{place} to say {words!r}", f"It said {text!r}" if text else "It had no text")


@step("piece")
def test_good_pieces(package: Any) -> None:
    """Made a black man, a red man and an empty square."""
    for square in [(0, 7, "b"), (7, 0, "r"), (0, 0, "e")]:
        piece = package.CheckerPiece(*square)
        expect("row, column and status", (piece.row, piece.column, piece.status), square)
        expect("is_king", piece.is_king, False)


@step("piece")
def test_a_king(package: Any) -> None:
    """Made a red king."""
    expect("the king's is_king", package.CheckerPiece(3, 4, "r", is_king=True).is_king, True)


@step("piece")
def test_bad_pieces(package: Any) -> None:
    """Made pieces off the board, with other statuses, and on white squares."""
    for square in BAD_SQUARES:
        expect_error(ValueError, "CheckerPiece", package.CheckerPiece, *square)


@step("piece")
def test_bad_places(package: Any) -> None:
    """Called check_place() with places that are not on the board."""
    for place in [*OFF_THE_BOARD, (2.5, 1)]:
        expect_error(ValueError, "check_place", package.CheckerPiece.check_place, *place)


@step("board")
def test_a_board(package: Any) -> None:
    """Made a board from the starting grid. Then changed that grid, and board_status's."""
    grid = [list(row) for row in START]
    board = package.CheckerBoard(grid)
    expect("board_status", rows(board.board_status), START)
    piece = board.get_checker_piece(5, 2)
    expect("get_checker_piece(5, 2)", (piece.row, piece.column, piece.status), (5, 2, "r"))
    grid[0][1] = "e"
    expect("board_status", rows(board.board_status), START, "Do not keep the caller's grid.")
    if isinstance(first_row := board.board_status[0], list):
        first_row[1] = "e"
    expect("board_status", rows(board.board_status), START, "Return a new grid each time.")


@step("board")
def test_boards_are_separate(package: Any) -> None:
    """Made a board from the starting grid, and then a second board that is empty."""
    board = package.CheckerBoard(START)
    package.CheckerBoard(["e" * 8] * 8)
    hint = "Both boards share their pieces. Keep them in a field of self."
    expect("row 0 of the first board", rows(board.board_status)[0], START[0], hint)


@step("board")
def test_the_setters(package: Any) -> None:
    """Called set_checker_piece(3, 2, "r", is_king=True), and then set the same statuses anew."""
    board = package.CheckerBoard(START)
    board.set_checker_piece(3, 2, "r", is_king=True)
    expect("row 3 of board_status", rows(board.board_status)[3], "eereeeee")
    piece = board.get_checker_piece(3, 2)
    expect("the status at (3, 2)", piece.status, "r")
    expect("is_king at (3, 2)", piece.is_king, True, "Pass is_king on to the new CheckerPiece.")
    board.set_board_status(rows(board.board_status))
    expect("is_king after set_board_status", board.get_checker_piece(3, 2).is_king, False)


@step("board")
def test_bad_values(package: Any) -> None:
    """Gave a board bad grids."""
    board, empty = package.CheckerBoard(START), ["e" * 8] * 7
    for last_rows in ([], ["e" * 7], ["e" * 9], ["e" * 8] * 2, ["eeeeeexe"], ["eeeeeeer"]):
        expect_error(ValueError, "set_board_status", board.set_board_status, empty + last_rows)
        hint = "Make all the new pieces before you replace any of the old ones."
        expect("board_status after a bad grid", rows(board.board_status), START, hint)


@step("board")
def test_bad_squares(package: Any) -> None:
    """Gave a board bad squares, and asked it about places that are not on it."""
    board = package.CheckerBoard(START)
    for square in BAD_SQUARES:
        expect_error(ValueError, "set_checker_piece", board.set_checker_piece, *square)
    expect("board_status after the bad squares", rows(board.board_status), START)
    for place in OFF_THE_BOARD:
        expect_error(ValueError, "get_checker_piece", board.get_checker_piece, *place)


@step("window")
def test_the_start(package: Any) -> None:
    """Started CheckerGame."""
    with window_titles() as titles, game(package) as stage:
        sketch = stage.sketch
        expect("the size", (sketch.width, sketch.height), (505, 585))
        expect("board_status", rows(sketch.board_status), START)
        expect("turn", sketch.turn, "b")
        stage.step()
        expect("the title", titles[-1] if titles else None, "Checkers")


@step("window")
def test_it_keeps_drawing(package: Any) -> None:
    """Started CheckerGame, and waited for five frames with no input."""
    with game(package) as stage:
        before = stage.sketch.frame_count
        stage.step(5)
        hint = "Leave out no_loop(): the window must show a change that another class makes."
        expect("the number of frames drawn", stage.sketch.frame_count - before, 5, hint)


@step("window")
def test_the_window(package: Any) -> None:
    """Started CheckerGame, painted the window pink, and drew a frame."""
    with game(package) as stage:
        paint_over(stage, PINK)
        stage.step()
        picture = stage.screenshot()
        expect_squares(picture)
        if picture.getpixel((5, 300)) == PINK:
            hint = "Begin draw() with a background, or closed menus and dialogs will leave marks."
            fail("each frame to cover the whole window", "The pink stayed beside the board", hint)


@step("window")
def test_the_colours(package: Any) -> None:
    """Started CheckerGame, and drew a frame."""
    with game(package) as stage:
        stage.step()
        picture = stage.screenshot()
        for name, point in {"WOOD": (5, 300), "WHITE": (42, 66), "GREEN": pixel(15)}.items():
            wanted = tuple(getattr(package.look, name).to_bytes(4)[1:])
            expect(f"the colour at {point}, look.{name},", picture.getpixel(point), wanted)
        across_an_edge = {colour_name(picture, (x, 246)) for x in range(250, 255)}
        if across_an_edge != {"green", "white"}:
            hint = "Call no_stroke() before you draw a square."
            fail("the squares to have no outline", "There was a line between two", hint)


@step("window")
def test_the_pieces(package: Any) -> None:
    """Drew a black man and a black king on squares 6 and 7, and red ones on 26 and 27."""
    with game(package) as stage:
        stage.sketch.show(package.history.History(position(package, "b6 B7 r26 R27")))
        stage.step()
        picture = stage.screenshot()
        expect("the middle of the empty square 15", colour_name(picture, pixel(15)), "green")
        for man, king, colour in ((6, 7, "black"), (26, 27, "red")):
            expect_centred_piece(picture, man, empty_square=15)
            expect_centred_piece(picture, king, empty_square=15)
            expect(f"the middle of square {man}", colour_name(picture, pixel(man)), colour)
            if cut_out(picture, man) == cut_out(picture, king):
                fail(f"the king on square {king} to have a crown", "It looked like a man")


@step("window")
def test_show_and_new_game(package: Any) -> None:
    """Left a message, called show() with red to move on 'R5 b12 r30', and then new_game()."""
    history = package.history.History(position(package, "R5 b12 r30", "r"))
    with game(package) as stage:
        sketch = stage.sketch
        sketch.message = "An old message"
        sketch.show(history)
        expect("the board after show() (a capital is a king)", on_board(stage), "R5 b12 r30")
        expect("turn after show()", sketch.turn, "r")
        expect("history after show()", sketch.history, history)
        expect("selection after show()", sketch.selection, type(sketch.selection)(history.position))
        if sketch.message == "An old message":
            fail("show() to clear the message", "The old one stayed")
        expect("message after show()", sketch.message, "")
        sketch.new_game()
        expect("board_status after new_game()", rows(sketch.board_status), START)
        expect("turn after new_game()", sketch.turn, "b")


@step("status")
def test_the_status_bar(package: Any) -> None:
    """Started a game. Then set three black pieces and two red ones, red's turn, and a message."""
    with game(package) as stage:
        expect_words(stage, "Black: 12", "Red: 12", "Black's turn")
        set_up(stage, "b1 B2 b3 r31 R32", turn="r")
        stage.sketch.message = "Mind the gap"
        name = stage.sketch.developer.name
        expect_words(stage, "Black: 3", "Red: 2", "Red's turn", "Mind the gap", name)
        parts = {"Black: 3": "upper right", "Red's turn": "upper left"}
        parts |= {"Mind the gap": "lower left", name: "lower right"}
        for index, (words, corner) in enumerate(parts.items()):
            if not says(part := stage.sketch.status_parts()[index], words):
                hint = "The order is the counts, the turn, the message and the developer."
                fail(f"status_parts()[{index}] to say {words!r}", f"It said {part!r}", hint)
            hint = "Hand the four parts to look.draw_status_bar in the same order."
            expect(f"the place of {words!r} in the bar", corner_of(stage, words), corner, hint)


@step("status")
def test_following_the_board(package: Any) -> None:
    """Changed the board with its setters, and later only the turn, and called follow_board()."""
    with game(package) as stage:
        for turn in "br":
            edit_board(stage, "b9 R20", turn)
            stage.sketch.follow_board()
            wanted = position(package, "b9 R20", turn)
            expect("history.position", stage.sketch.history.position, wanted)


@step("status")
def test_a_frame_after_an_edit(package: Any) -> None:
    """Changed the board with its setters, and drew a frame."""
    with game(package) as stage:
        set_up(stage, "B3 r17")
        expect("history.position", stage.sketch.history.position, position(package, "B3 r17"))


@step("status")
def test_the_result(package: Any) -> None:
    """Started a game, and then showed a History that has had 40 quiet moves on each side."""
    with game(package) as stage:
        expect("result at the start", stage.sketch.result, None)
        stage.sketch.show(package.history.History(position(package, "B1 R32"), quiet_moves=80))
        result = stage.sketch.result
        hint = "A position knows nothing of draws, but a History does." if result is None else ""
        expect("result", result, "draw", hint)


@step("status")
def test_the_result_before_a_frame(package: Any) -> None:
    """Showed a drawn game, changed the board with its setters, and read result at once."""
    with game(package) as stage:
        stage.sketch.show(package.history.History(position(package, "B1 R32"), quiet_moves=80))
        edit_board(stage, "b14", turn="r")
        expect("result", stage.sketch.result, position(package, "b14", "r").winner)


@step("steps")
def test_the_rules_for_steps(package: Any) -> None:
    """Asked for the legal moves on boards with no jump."""
    backward = "A man moves forward only: black down the board, and red up."
    expect_moves(package, "b14 r32", "14-17 14-18", slips={"14-9": backward})
    expect_moves(package, "b1 r23", "23-18 23-19", turn="r", slips={"23-26": backward})
    expect_moves(package, "B14 r32", "14-9 14-10 14-17 14-18")
    expect_moves(package, "b1 r5 b12", "1-6 12-16", slips={"1-5": "The square must be empty."})


@step("steps")
def test_clicking_steps(package: Any) -> None:
    """Clicked legal steps."""
    with game(package) as stage:
        expect_play(stage, "b9 r24", "9-14", "b14 r24")
        expect("turn after black's move", stage.sketch.turn, "r")
        click(stage, "24-19")
        expect("the board after red's 24-19", on_board(stage), "b14 r19")
        hint = "A History's play() returns one that remembers the earlier moves."
        expect("the number of moves in history", len(stage.sketch.history.line()) - 1, 2, hint)
        expect_play(stage, "B14 R28", "14-9 28-32 9-6", "B6 R32")
        expect_play(stage, "b9 b12 r32", "9 12-16", "b9 b16 r32")


@step("steps")
def test_invalid_clicks(package: Any) -> None:
    """Clicked steps that the rules do not allow, a white square, and outside the board."""
    with game(package) as stage:
        for moves in ("14-10", "14-23", "32-28"):
            expect_play(stage, "b14 r32", moves, "b14 r32")
            if not stage.sketch.message:
                fail(f"a message that says why {moves} is invalid", "There was none")
        for point in ((42, 66), (500, 570), (5, 300)):
            stage.click(*point)
        expect("the board and the turn", (on_board(stage), stage.sketch.turn), ("b14 r32", "b"))


@step("steps")
def test_the_selection(package: Any) -> None:
    """Clicked the piece on 9, typed x, clicked the far square 20, pressed Esc, and clicked 13."""
    with game(package) as stage:
        set_up(stage, "b9 r32")
        unmarked = stage.screenshot()
        click(stage, "9")
        stage.key("x")
        for square, what in {9: "selected piece", 13: "target"}.items():
            if cut_out(stage.screenshot(), square) == cut_out(unmarked, square):
                fail(f"a mark on the {what}, square {square}, until Esc", "There was none")
        click(stage, "20")
        stage.key("esc")
        if not stage.is_running:
            hint = "Processing quits at Esc, unless key_pressed() calls self.intercept_escape()."
            fail("the window to stay open", "It closed", hint)
        expect("message after Esc", stage.sketch.message, "")
        click(stage, "13")
        expect("the board, since Esc drops the selection,", on_board(stage), "b9 r32")


@step("steps")
def test_what_a_click_leaves(package: Any) -> None:
    """Clicked the far square 20, the piece on 9, beside the board, a white square, and 13."""
    with game(package) as stage:
        sketch = stage.sketch
        set_up(stage, "b9 r32")
        click(stage, "20 9")
        advice = sketch.selection.advice()
        expect("message after the click on 9", sketch.message, advice)
        stage.click(5, 300)
        expect("message after the click beside the board", sketch.message, advice)
        stage.click(42, 66)
        why = sketch.selection.why_not(None)
        expect("message after the click on a white square", sketch.message, why)
        click(stage, "13")
        expect("the board, since an invalid click keeps 9 selected,", on_board(stage), "b13 r32")


@step("steps")
def test_a_click_right_after_an_edit(package: Any) -> None:
    """Set the board to 'b18 r32', and clicked 18-22 before the next frame."""
    with game(package) as stage:
        edit_board(stage, "b18 r32")
        click(stage, "18-22")
        expect("the board", on_board(stage), "b22 r32")


@step("jumps")
def test_the_rules_for_jumps(package: Any) -> None:
    """Asked for the legal moves on boards with single jumps, some of them not allowed."""
    expect_moves(package, "b14 r17 R18", "14x21 14x23")
    expect_moves(package, "b14 r18", "18x9", turn="r")
    expect_moves(package, "r10 B14", "14x7")
    expect_moves(package, "b1 b14 r18", "14x23", slips={"1-5": "A jump must be taken."})
    expect_moves(package, "r10 b14", "14-17 14-18", slips={"14x7": "A man jumps forward only."})
    expect_moves(
        package, "b14 r18 r23", "14-17", slips={"14x23": "It must land on an empty square."}
    )
    expect_moves(package, "b14 b18", "14-17 18-22 18-23", slips={"14x23": "Jump only an enemy."})
    expect_moves(package, "b9 r13", "9-14")


@step("jumps")
def test_clicking_jumps(package: Any) -> None:
    """Clicked a jump, and then a step while there was a jump."""
    with game(package) as stage:
        expect_play(stage, "b14 R18 r32", "14x23", "b23 r32")
        expect_play(stage, "b1 b14 r18", "1-5", "b1 b14 r18")
        if "jump" not in stage.sketch.status_text.lower():
            fail("status_text to say that black must jump", f"It said {stage.sketch.status_text!r}")


@step("multi_jumps")
def test_the_rules_for_multi_jumps(package: Any) -> None:
    """Asked for the legal moves on boards with multi-jumps."""
    slips = {"10x19": "A jump that can go on is not a move yet."}
    expect_moves(package, "b10 r14 r15 r24", "10x17 10x19x28", slips=slips)
    expect_moves(package, "r6 r7 r14 r15 b2", "2x9x18 2x11x18")
    slips = {"10x17x26x19": "The square that the king started from is empty once it has left."}
    expect_moves(package, "B10 r14 r15 r22 r23", "10x17x26x19x10 10x19x26x17x10", slips=slips)


@step("multi_jumps")
def test_clicking_hop_by_hop(package: Any) -> None:
    """From 'b1 b10 r15 r24 r29', clicked the hop 10x19, then other moves, and then 28."""
    with game(package) as stage:
        expect_play(stage, "b1 b10 r15 r24 r29", "10x19", "b1 b19 r24 r29")
        if not stage.sketch.selection.is_mid_jump():
            hint = "follow_board() must not take the hops that the board shows for an edit."
            is_restarted = stage.sketch.history.position == position(package, "b1 b19 r24 r29")
            fail("the jump to be under way", "It was not", hint if is_restarted else "")
        expect("message", stage.sketch.message, "Black must finish the jump")
        click(stage, "29-25 1-5")
        expect("the board after 29-25 and 1-5", on_board(stage), "b1 b19 r24 r29")
        click(stage, "28")
        expect("the board after 28", on_board(stage), "b1 b28 r29")
        expect("turn", stage.sketch.turn, "r")


@step("multi_jumps")
def test_escape_in_mid_jump(package: Any) -> None:
    """From 'b10 r15 r24 r29', clicked 10x19, pressed Esc, and clicked 28."""
    with game(package) as stage:
        set_up(stage, "b10 r15 r24 r29")
        click(stage, "10x19")
        stage.key("esc")
        click(stage, "28")
        expect("the board, since Esc drops no jump that has begun,", on_board(stage), "b28 r29")


@step("crowning")
def test_crowning(package: Any) -> None:
    """Moved men to the far row, and to the row before it."""
    with game(package, trying="crowned") as stage:
        expect_play(stage, "r6 b25", "25-29 6-1", "R1 B29")
        expect_play(stage, "r10 b21", "21-25 10-6", "r6 b25")
        expect_play(stage, "B1 b22 r26 r27", "22x31", "B1 r27 B31")
        expect("turn, since a new king stops,", stage.sketch.turn, "r")


@step("winner")
def test_the_winner(package: Any) -> None:
    """Captured the last piece of each side, and blocked red's last piece."""
    with game(package, trying="winner") as stage:
        for move, turn, words in [("18x9", "r", "Red wins"), ("14x23", "b", "Black wins")]:
            set_up(stage, "b14 r18", turn)
            click(stage, move)
            expect(f"result after {move} from 'b14 r18'", stage.sketch.result, turn)
            expect_words(stage, words)
        set_up(stage, "b1 b22 b25 r29")
        expect("result of 'b1 b22 b25 r29' with black to move", stage.sketch.result, None)
        click(stage, "1-5")
        expect("result after 1-5, with red to move and blocked,", stage.sketch.result, "b")


@step("winner")
def test_the_result_of_an_edit(package: Any) -> None:
    """Took all the red pieces off the board with red to move, and read result at once."""
    with game(package, trying="winner") as stage:
        history = stage.sketch.history
        edit_board(stage, "b14", turn="r")
        expect("result", stage.sketch.result, "b")
        if stage.sketch.history is not history:
            fail("reading result to change nothing", "It replaced history")


@step("winner")
def test_a_draw(package: Any) -> None:
    """Moved two kings to and fro until the position came up a third time, and then clicked 1-5."""
    with game(package, trying="winner") as stage:
        expect_play(stage, "B1 R32", "1-5 32-28 5-1 28-32 " * 2, "B1 R32")
        expect("result", stage.sketch.result, "draw")
        expect_words(stage, "Draw")
        expect("the place of 'Draw' in the bar", corner_of(stage, "Draw"), "upper left")
        click(stage, "1-5")
        expect("the board after the end", on_board(stage), "B1 R32")


@step("menus")
def test_the_game_menu(package: Any) -> None:
    """Played 11-15, and chose Game > New, and then Game > Exit."""
    with game(package) as stage:
        click(stage, "11-15")
        choose(stage, "Game", "New")
        expect("board_status after New", rows(stage.sketch.board_status), START)
        choose(stage, "Game", "Exit")
        if stage.is_running:
            fail("Exit to close the window", "It stayed open")


@step("menus")
def test_closing_a_menu(package: Any) -> None:
    """Opened the Game menu and pressed Esc. Opened it again, and clicked 11-15."""
    with game(package) as stage:
        choose(stage, "Game")
        stage.key("esc")
        if not stage.is_running or "Exit" in texts_in_view(stage):
            fail("Esc to close the menu", "It stayed open" if stage.is_running else "It quit")
        choose(stage, "Game")
        click(stage, "11-15")
        hint = "A press that the menu bar has used must not reach the board."
        expect("board_status", rows(stage.sketch.board_status), START, hint)


@step("menus")
def test_the_rules_dialog(package: Any) -> None:
    """Chose Help > Checker Game Rules, clicked 11-15 and Game behind it, and pressed Esc."""
    with game(package) as stage:
        stage.step()
        menu_bar_colour = stage.screenshot().getpixel((400, 12))
        choose(stage, "Help", "Checker Game Rules")
        if "http" not in (words := words_in_view(stage)):
            fail("a dialog with the rules and their link", f"The window said {words!r}")
        if stage.screenshot().getpixel((400, 12)) == menu_bar_colour:
            fail("the dialog to dim the menu bar", "The bar was drawn over the dialog")
        click(stage, "11-15")
        expect("board_status behind the dialog", rows(stage.sketch.board_status), START)
        stage.click(20, 13)
        expect("the menu that is open behind the dialog", stage.sketch.menu_bar.open_title, None)
        stage.key("esc")
        if "http" in words_in_view(stage):
            fail("Esc to close the dialog", "It was still drawn")


@step("menus")
def test_the_about_dialog(package: Any) -> None:
    """Chose Help > About Checker Game App, clicked OK, and clicked 11-15."""
    with game(package) as stage:
        choose(stage, "Help", "About Checker Game App")
        if "University" not in (words := words_in_view(stage)):
            fail("a dialog with the developer's details", f"The window said {words!r}")
        choose(stage, "OK")
        if "University" in words_in_view(stage):
            fail("OK to close the dialog", "It was still drawn")
        click(stage, "11-15")
        expect("turn after the move", stage.sketch.turn, "r")


@demo
def in_mid_jump(stage: Any) -> None:
    """Crown a red man, make the first hop of black's multi-jump, and open the Game menu."""
    stage.sketch.developer = replace(stage.sketch.developer, name="Your Name")
    set_up(stage, "b4 b6 r7 b8 b9 b10 b12 r15 r21 r23 r24 r25 B29 r30 r32", turn="r")
    click(stage, "7-3 10x19")
    choose(stage, "Game")
