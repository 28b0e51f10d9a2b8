import queue
import random
import webbrowser

import pytest

from checkers import CheckerGame, CheckerPiece, look
from checkers.__main__ import HINT
from checkers.developer import Developer
from checkers.help_dialogs import FULL_RULES
from checkers.rules import NAMES, START
from checkers.squares import centre, centre_of, row_and_column
from sketches.headless import play
from tests.checkers.table import choose, click, fen, game_at, random_game
from tests.checkers.test_board import GRID
from tests.spies import contrast, texts


def rgb(colour):
    return tuple(colour.to_bytes(4)[1:])


def test_the_start():
    with play(CheckerGame) as stage:
        game = stage.sketch
        assert (game.width, game.height, CheckerPiece.processing) == (505, 585, game)
        assert game.board_status == [list(row) for row in GRID]
        assert (game.turn, game.result) == ("b", None)
        assert game.status_text == "Black: 12   Red: 12 | Black's turn | by papplet-classroom"
        assert set(game.status_text.split(" | ")) <= set(texts(stage))
        picture = stage.screenshot()
    corners = [picture.getpixel(point) for point in [(12, 36), (72, 36), (491, 515), (11, 36)]]
    assert corners == [rgb(look.WHITE), rgb(look.GREEN), rgb(look.WHITE), rgb(look.WOOD)]


def test_pieces_differ_without_colour_and_a_king_has_a_crown():
    with game_at("B:W21,K22:B1,K2") as stage:
        stage.step()
        picture = stage.screenshot()
    black, black_king, red, red_king = (picture.getpixel(centre_of(n)) for n in (1, 2, 21, 22))
    assert contrast(black, red) > 4.5
    assert black_king == red_king == rgb(look.GOLD)
    x, y = centre_of(1)
    assert picture.getpixel((x, y - 22)) == rgb(look.GREEN) != picture.getpixel((x, y - 19))


def test_a_whole_game_by_clicks():
    histories = random_game(3)
    assert any(len(history.last_move.captures) > 1 for history in histories[1:])
    assert any(history.position.kings for history in histories)
    with game_at() as stage:
        game, counts = stage.sketch, {"b": 12, "r": 12}
        for history in histories[1:]:
            assert f"{NAMES[game.turn]}'s turn" in game.status_text
            click(stage, str(history.last_move))
            counts[game.turn] -= len(history.last_move.captures)
            assert fen(stage) == history.position.fen()
            assert f"Black: {counts['b']}   Red: {counts['r']} " in game.status_text
        assert game.result == histories[-1].position.winner
        assert f"{NAMES[game.result]} wins" in texts(stage)


def test_the_kings_loop_goes_hop_by_hop_and_must_be_finished():
    with game_at("B:W14,15,22,23,32:BK10,1") as stage:
        click(stage, "10x17")
        assert "Red: 4 | Black's turn | Black must finish the jump" in stage.sketch.status_text
        stage.key("esc")
        click(stage, "1 10 21")
        assert stage.sketch.selection.path == (10, 17)
        click(stage, "26x19x10")
        assert fen(stage) == "W:W32:B1,K10"


def test_a_new_king_stops():
    with game_at("B:W26,27:B22") as stage:
        click(stage, "22x31")
        assert stage.sketch.board.get_checker_piece(*row_and_column(31)).is_king
        assert stage.sketch.turn == "r"


def test_a_draw_by_repetition_ends_the_game():
    with game_at("B:WK32:BK1") as stage:
        click(stage, "1-5 32-28 5-1 28-32 1-5 32-28 5-1")
        assert stage.sketch.result is None
        click(stage, "28-32")
        status = stage.sketch.status_text
        assert stage.sketch.result == "draw" and "Draw | The same position" in status
        click(stage, "1-5")
        assert (fen(stage), stage.sketch.status_text) == ("B:WK32:BK1", status)


def test_a_draw_after_40_moves_each():
    chance = random.Random(0)
    with game_at("B:WK32:BK1") as stage:
        for _ in range(80):
            assert stage.sketch.result is None
            position, seen = stage.sketch.history.position, stage.sketch.history.repeatable()
            apart = [move for move in position.legal_moves if move.path[1] not in range(17, 21)]
            chance.shuffle(apart)
            click(stage, str(min(apart, key=lambda move: seen.count(position.play(move)))))
        assert "Draw | 40 moves each" in stage.sketch.status_text


@pytest.mark.parametrize(
    ("start", "clicks", "reason"),
    [
        ("B:W18,32:B1,14", "1-5", "Black must jump"),
        ("B:W18,32:B1,14", "14-17", "Black must jump"),
        ("W:W18,32:B1,14", "32-28", "Red must jump"),
        ("B:W32:B14", "14-10", "Only a king moves backward"),
        ("B:W32:B14", "14-23", "Move one square diagonally"),
        ("B:W32:B14", "14-32", "That square is taken"),
        ("B:W32:B14", "32", "Pick a black piece"),
        ("B:W32:B4,8", "4", "That piece cannot move"),
        ("B:W15,24:B10", "10x28", "one hop at a time"),
    ],
)
def test_an_invalid_move_changes_nothing_and_says_why(start, clicks, reason):
    with game_at(start) as stage:
        before = stage.sketch.board_status
        click(stage, clicks)
        assert (fen(stage), stage.sketch.board_status) == (start, before)
        assert reason in stage.sketch.status_text


def test_the_selection_is_marked_can_change_and_is_dropped_by_esc():
    def gold_dots():
        picture = stage.screenshot()
        return {n for n in range(1, 33) if picture.getpixel(centre_of(n)) == rgb(look.GOLD)}

    with game_at() as stage:
        click(stage, "9")
        x, y = centre_of(9)
        assert stage.screenshot().getpixel((x - 27, y)) == rgb(look.GOLD)
        assert gold_dots() == {13, 14}
        click(stage, "12")
        stage.click(*centre(3, 3))
        assert gold_dots() == {16} and "green squares" in stage.sketch.status_text
        stage.type("\x1b\x1b")
        assert gold_dots() == set() and stage.is_running


def test_clicks_off_the_board_change_nothing():
    with game_at() as stage:
        click(stage, "9")
        for point in [
            (11, 246),
            (492, 186),
            (42, 516),
            (250, 35),
            (300, 10),
            (-50, 246),
            (600, 700),
        ]:
            stage.click(*point)
        assert (stage.sketch.selection.path, stage.sketch.message) == ((9,), "")


def test_the_board_is_the_truth():
    with game_at() as stage:
        game = stage.sketch
        click(stage, "9")
        game.board.set_board_status(["e" * 8] * 8)
        game.board.set_checker_piece(*row_and_column(18), "b", is_king=True)
        assert game.result is None  # Red has nothing, but it is not red's turn.
        game.board.set_checker_piece(*row_and_column(14), "r")
        assert "Black: 1   Red: 1" in game.status_text
        click(stage, "18x9")
        assert game.result == "b"
        game.board.set_checker_piece(*row_and_column(32), "r")
        assert game.result is None
        game.turn = "b"
        click(stage, "9-5")
        assert fen(stage) == "W:W32:BK5"


def test_reading_the_result_changes_nothing():
    with game_at("B:W32:B1") as stage:
        game = stage.sketch
        click(stage, "1-5")
        history = game.history
        game.board.set_checker_piece(*row_and_column(32), "e")
        assert (game.result, game.history) == ("b", history) and "Black wins" in game.status_text
        stage.step()
        assert (game.result, game.history.previous) == ("b", None)


def test_new_and_exit():
    with game_at("W:W29:B22,25") as stage:
        assert stage.sketch.result == "b"
        choose(stage, "Game", "New")
        assert (fen(stage), stage.sketch.result, stage.sketch.turn) == (START.fen(), None, "b")
        choose(stage, "Game", "Exit")
        assert not stage.is_running


def test_an_open_menu_takes_the_click_that_closes_it():
    with game_at() as stage:
        for close in (
            lambda: click(stage, "12"),
            lambda: stage.key("esc"),
            lambda: stage.click(20, 9),
        ):
            stage.click(20, 9)
            assert "Exit" in texts(stage)
            close()
            assert "Exit" not in texts(stage) and not stage.sketch.selection.path


def test_the_rules_dialog_has_a_link_and_shields_the_board(monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    with game_at() as stage:
        choose(stage, "Help", "Checker Game Rules")
        assert {"Checker Game Rules", FULL_RULES} <= set(texts(stage))
        click(stage, "11-15")
        stage.click(20, 9)
        assert (fen(stage), stage.sketch.menu_bar.open_title) == (START.fen(), None)
        stage.click(*stage.sketch.dialog.link_box.centre)
        assert opened.get(timeout=10) == FULL_RULES
        stage.click(*stage.sketch.dialog.ok.box.centre)
        assert (stage.sketch.dialog, stage.sketch.message) == (None, "")


@pytest.mark.parametrize(
    ("developer", "lines"),
    [
        (None, ["Name: papplet-classroom", "Email: not set", "University: not set"]),
        (Developer("N", "E", "U"), ["Name: N", "Email: E", "University: U", "by N"]),
    ],
)
def test_about(developer, lines):
    with play(lambda: CheckerGame(developer=developer)) as stage:
        choose(stage, "Help", "About Checker Game App")
        assert set(lines) <= set(texts(stage))
        stage.key("esc")
        assert stage.sketch.dialog is None and stage.is_running


def test_a_move_new_and_exit_in_the_real_window(watch):
    state = "[sketch.history.position.fen(), *vars(sketch.developer).values()]"
    details = ["--author", "Ñ", "--email", "E", "--university", "U"]
    game = watch(state, "Checkers", "checkers", "--plain", "--fen", "B:W32:B1", *details)
    game.window.key("Escape")
    game.window.click(*centre_of(1))
    game.window.click(*centre_of(5))
    game.until(["W:W32:B5", "Ñ", "E", "U"])
    game.window.click(20, 9)
    game.window.click(30, 43)
    game.until(lambda state: state[0] == START.fen())
    game.window.click(20, 9)
    game.window.click(30, 69)
    assert (game.program.process.wait(20), game.program.output) == (0, f"{HINT}\n")
