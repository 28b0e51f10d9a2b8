import os

import pytest

from checkers import look
from checkers.club import files, marks
from checkers.club.club_game import ClubGame
from checkers.club.glide import FRAMES_A_HOP
from checkers.club.house_rule import is_forced
from checkers.rules import START
from checkers.squares import centre_of
from tests.checkers.club.test_pdn import END, GAME
from tests.checkers.table import choose, click, fen, game_at, random_game
from tests.checkers.test_game import rgb
from tests.commands import wait_for
from tests.spies import texts


@pytest.fixture
def stage():
    with game_at(kind=ClubGame) as stage:
        yield stage


def colour(stage, square, dx=0):
    x, y = centre_of(square)
    return stage.screenshot().getpixel((x + dx, y))


def test_a_move_glides_and_is_marked_and_so_is_a_piece_that_must_jump(stage):
    click(stage, "11-15")
    assert stage.sketch.turn == "r" and colour(stage, 15) == rgb(look.GREEN)
    stage.step(FRAMES_A_HOP)
    assert colour(stage, 15) == colour(stage, 1) and colour(stage, 11) == rgb(look.GREEN)
    assert colour(stage, 11, -27) == colour(stage, 15, -27) == rgb(marks.LAST_MOVE)
    click(stage, "22-18")
    assert colour(stage, 15, -24) == rgb(marks.MUST_JUMP) != colour(stage, 10, -24)


def test_dragging():
    with game_at("B:W15,24,29:B10", ClubGame) as stage:
        stage.drag(*centre_of(10), *centre_of(14))
        assert stage.sketch.message == "Black must jump"
        stage.drag(*centre_of(10), -90, 900)
        assert fen(stage) == "B:W15,24,29:B10"
        stage.drag(*centre_of(10), *centre_of(19))
        stage.drag(*centre_of(19), *centre_of(28))
        assert fen(stage) == "W:W29:B28"


def test_undo_then_redo_restores_everything(stage):
    def state():
        game = stage.sketch
        kings = [game.board.get_checker_piece(r, c).is_king for r in range(8) for c in range(8)]
        history = game.history
        return game.board_status, kings, game.status_text, history.quiet_moves, history.repeatable()

    states = [state()]
    for history in random_game(3)[1:]:
        click(stage, str(history.last_move))
        states.append(state())
    assert any(quiet for *_, quiet, _ in states)
    for key, expected in [
        *(("ctrl+z", s) for s in states[-2::-1]),
        *(("ctrl+y", s) for s in states[1:]),
    ]:
        stage.key(key)
        assert state() == expected


def test_undo_takes_back_a_begun_jump_and_a_new_move_ends_redo():
    with game_at("W:W15,24,29:B6,10", ClubGame) as stage:
        click(stage, "29-25 10x19")
        choose(stage, "Move", "Undo")
        assert fen(stage) == "B:W15,24,25:B6,10" and "Red: 3" in stage.sketch.status_text
        choose(stage, "Move", "Undo")
        click(stage, "29-25 10x19x28")
        stage.type("zz")
        click(stage, "24-20")
        stage.key("right")
        assert fen(stage) == "B:W15,20,29:B6,10"


def test_square_numbers(stage):
    assert "32" not in texts(stage)
    choose(stage, "Options", "Square Numbers")
    assert {str(n) for n in range(1, 33)} <= set(texts(stage))


def test_the_house_rule_is_saved_and_can_be_switched_off_again(stage, tmp_path):
    game = stage.sketch
    click(stage, "11-15 22-18")
    choose(stage, "Options", "Jumping Is Optional")
    click(stage, "9-13")
    played = fen(stage)
    game.save_file(tmp_path / "a.pdn")
    choose(stage, "Options", "Jumping Is Optional")
    assert (fen(stage), is_forced(game.history.position), played[0]) == (played, True, "W")
    game.open_file(tmp_path / "a.pdn")
    assert (fen(stage), is_forced(game.history.position)) == (played, False)


def test_stepping_through_a_file(stage, tmp_path):
    (tmp_path / "a.pdn").write_text(f"{GAME}1. 9-5 *\n1. 9-13 *", encoding="utf-8")
    stage.sketch.open_file(tmp_path / "a.pdn")
    seen = []
    for key in ("right", "home", "right", "left", "end", "pagedown", "esc", "pagedown", "pagedown"):
        stage.key(key)
        seen.append(fen(stage))
    start, other = START.fen(), START.play("9-13").fen()
    assert seen == [END, start, START.play("11-15").fen(), start, END, END, END, other, other]


def test_a_failed_open_or_save_changes_nothing_and_says_why(stage, tmp_path, monkeypatch):
    path = tmp_path / "a.pdn"
    path.write_text("1. 9-5 *")
    click(stage, "11-15")
    history = stage.sketch.history

    def disk_full(number):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    for action, words in (
        (stage.sketch.open_file, "illegal move"),
        (stage.sketch.save_file, "No space"),
    ):
        action(path)
        assert words in " ".join(texts(stage)) and stage.sketch.history is history
    assert [file.read_text() for file in tmp_path.iterdir()] == ["1. 9-5 *"]
    stage.sketch.new_game()
    assert "cannot be resumed" in " ".join(texts(stage))


def test_a_game_survives_new_and_exit():
    first, second = START.play("11-15").fen(), START.play("9-13").fen()
    with game_at(kind=ClubGame) as stage:
        click(stage, "11-15")
        choose(stage, "Game", "New")
        choose(stage, "Game", "New")
        click(stage, "9-13")
        for expected in (first, second):  # They change places.
            choose(stage, "Game", "Resume")
            assert fen(stage) == expected
        choose(stage, "Game", "Exit")
    with game_at(kind=ClubGame):
        pass  # A window in which nothing was played loses nothing.
    with game_at(kind=ClubGame) as stage:
        choose(stage, "Game", "Resume")
        assert fen(stage) == second
        stage.key("ctrl+z")
        assert fen(stage) == START.fen()


@pytest.mark.parametrize(("key", "shown"), [("left", START.play("11-15")), ("home", START)])
def test_looking_back_before_closing_loses_no_move(tmp_path, key, shown):
    with game_at(kind=ClubGame) as stage:
        click(stage, "11-15 23-19")
        last = fen(stage)
        stage.key(key)
    with game_at(kind=ClubGame) as stage:
        choose(stage, "Game", "Resume")
        assert fen(stage) == shown.fen()
        stage.key("end")
        assert fen(stage) == last
        stage.sketch.save_file(tmp_path / "a.pdn")
    assert "StepsBack" not in (tmp_path / "a.pdn").read_text() + files.resume_path().read_text()


def test_a_finished_game_is_not_resumed():
    with game_at("B:W23:B14", ClubGame) as stage:
        click(stage, "14-18")
        choose(stage, "Game", "New")
        choose(stage, "Game", "Resume")
        click(stage, "23x14")
        stage.key("left")
    assert not files.resume_path().exists()


def test_resume_and_the_file_dialogs_in_the_real_window(watch, tmp_path):
    state, played = "sketch.history.position.fen()", START.play("11-15").fen()
    game = watch(state, "Checkers", "checkers")
    game.window.drag(*centre_of(11), *centre_of(15))
    game.until(played)
    game.window.close()
    assert (game.program.process.wait(20), game.program.output) == (0, "")

    game = watch(state, "Checkers", "checkers")
    game.window.click(20, 9)
    game.window.click(40, 121)
    game.until(played)

    def use_dialog(key, title):
        game.window.focus()
        game.window.key(key)
        dialog = game.program.window(title)
        dialog.key("ctrl+a")
        dialog.type(str(tmp_path / "a.pdn") + "\n", delay=15)

    use_dialog("ctrl+s", "Save the game")
    wait_for((tmp_path / "a.pdn").exists, "the file")
    game.window.focus()
    game.window.key("ctrl+z")
    game.until(START.fen())
    use_dialog("ctrl+o", "Open a PDN file")
    game.until(played)
    game.window.close()
    assert (game.program.process.wait(20), game.program.output) == (0, "")
