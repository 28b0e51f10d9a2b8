import sys

import pytest

from checkers.club.club_game import ClubGame
from checkers.club.opponent import Settings
from checkers.rules import START
from checkers.squares import centre_of
from sketches.headless import play
from tests.checkers.club.dialogs import moves, resume
from tests.checkers.table import choose, click, fen, game_at
from tests.commands import wait_for


@pytest.fixture
def stage():
    with game_at(kind=ClubGame) as stage:
        choose(stage, "Players", "Computer Plays Red")
        yield stage


def until(stage, condition):
    wait_for(lambda: stage.step() or condition(), "the computer")


def test_it_answers_and_undo_goes_back_to_the_human(stage):
    game = stage.sketch
    choose(stage, "Level", "Easy")
    click(stage, "9-13 22-17")  # The second is not the human's to play.
    assert fen(stage) == START.play("9-13").fen()
    until(stage, lambda: game.turn == "b")
    answered = fen(stage)
    stage.key("ctrl+z")
    assert fen(stage) == START.fen()
    stage.key("ctrl+y")
    assert (fen(stage), game.opponent.engine, game.opponent.settings.level) == (
        answered,
        None,
        "easy",
    )


@pytest.mark.parametrize("way", ["New", "Undo", "Open", "Exit"])
@pytest.mark.parametrize("is_late", [False, True])
def test_thinking_is_cancelled_and_its_answer_never_played(stage, tmp_path, way, is_late):
    click(stage, "9-13")
    process = stage.sketch.opponent.engine.process
    if is_late:
        process.wait(30)
    if way == "Open":
        (tmp_path / "a.pdn").write_text('[Event ""] *')
        stage.sketch.files.open(tmp_path / "a.pdn")
    else:
        choose(stage, "Move" if way == "Undo" else "Game", way)
    assert process.returncode is not None
    if way != "Exit":
        stage.step(30)
        assert fen(stage) == START.fen()


def test_if_it_dies_the_game_goes_on(stage):
    click(stage, "9-13")
    stage.sketch.opponent.engine.process.kill()
    until(stage, lambda: "computer stopped" in stage.sketch.status_text)
    click(stage, "22-18")
    assert stage.sketch.turn == "b"


def test_a_hint_shows_the_move_on_the_board_and_plays_nothing():
    with game_at("B:WK29:BK18", ClubGame) as stage:
        choose(stage, "Move", "Hint")
        until(stage, lambda: stage.sketch.hinted_move)
        stage.step()
        assert stage.screenshot().getpixel(centre_of(22)) == (0x6F, 0xE3, 0xFF)
        assert not stage.sketch.message
        assert fen(stage) == "B:WK29:BK18"


@pytest.mark.parametrize(("computer", "nearest"), [("r", "b"), ("b", "r")])
def test_a_persons_own_pieces_are_at_the_bottom_and_take_clicks(computer, nearest):
    with play(lambda: ClubGame(settings=Settings(side=computer))) as stage:
        stage.step()
        red, green, _ = stage.screenshot().getpixel(centre_of(32))
        assert (red > green + 100) == (nearest == "r")
        if nearest == "b":
            stage.drag(*centre_of(33 - 11), *centre_of(33 - 15))
            assert (
                str(stage.sketch.timeline.go(-stage.sketch.timeline.index + 1).current.last_move)
                == "11-15"
            )
        stage.key("t")
        assert stage.sketch.view.is_turned == (nearest == "r")


def test_the_flags_in_the_real_window(watch):
    state = "[sketch.turn, sketch.opponent.settings.level]"
    game = watch(state, "Checkers", "checkers", "--computer", "black", "--level", "hard")
    game.until(["r", "hard"])
    game.window.key("h")
    game.window.close()
    assert (game.program.process.wait(20), game.program.output) == (0, "")


def test_the_engine_stops_when_its_window_has_gone(stage):
    choose(stage, "Level", "Hard")
    click(stage, "9-13")
    process = stage.sketch.opponent.engine.process
    process.stdin.close()
    assert (process.wait(30), process.stdout.read()) == (1, "")


def test_resume_brings_back_the_computers_side_and_level(stage):
    choose(stage, "Level", "Easy")
    click(stage, "9-13")
    with game_at(kind=ClubGame) as other:
        choose(other, "Game", "Resume")
        assert other.sketch.dialog.rows[0][0].label.endswith("last 9-13  \u00b7  easy computer")
        other.key("esc")
        resume(other, 0)
        assert other.sketch.opponent.settings == Settings("r", "easy")
        until(other, lambda: other.sketch.turn == "b")
        assert len(other.sketch.timeline.line) == 3


def test_it_plays_on_from_an_earlier_position_and_the_later_moves_are_kept():
    with game_at(kind=ClubGame) as stage:
        click(stage, "11-15 23-19 8-11")
        stage.key("home")
        choose(stage, "Players", "Computer Plays Black")
        until(stage, lambda: stage.sketch.turn == "r")
        resume(stage, 0)
        assert moves(stage.sketch.timeline) == "11-15 23-19 8-11"


def test_if_it_cannot_start_the_game_goes_on(stage, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    click(stage, "9-13")
    until(stage, lambda: "computer stopped" in stage.sketch.status_text)
    assert stage.sketch.opponent.settings.side is None
