import pytest

from checkers import look
from checkers.club import club_game, marks
from checkers.club.animator import FRAMES_A_HOP
from checkers.club.club_game import ClubGame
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
    game.files.save(tmp_path / "a.pdn")
    choose(stage, "Options", "Jumping Is Optional")
    assert (fen(stage), is_forced(game.history.position), played[0]) == (played, True, "W")
    game.files.open(tmp_path / "a.pdn")
    assert (fen(stage), is_forced(game.history.position)) == (played, False)


def test_stepping_through_a_file(stage, tmp_path):
    (tmp_path / "a.pdn").write_text(f"{GAME}1. 9-5 *\n1. 9-13 *", encoding="utf-8")
    stage.sketch.files.open(tmp_path / "a.pdn")
    seen = []
    for key in ("right", "home", "right", "left", "end", "pagedown", "esc", "pagedown", "pagedown"):
        stage.key(key)
        seen.append(fen(stage))
    start, other = START.fen(), START.play("9-13").fen()
    assert seen == [END, start, START.play("11-15").fen(), start, END, END, END, other, other]


def test_every_shortcut_is_used_once_and_a_key_behind_a_dialog_does_nothing(stage):
    items = [item for menu in stage.sketch.menu_bar.menus.values() for item in menu]
    keys = [item.shortcut.removeprefix("Ctrl+") for item in items if item.shortcut]
    assert len(keys) == len(set(keys)) == 13
    click(stage, "11-15")
    stage.key("backspace")  # This is also Ctrl+H.
    choose(stage, "Help", "Checker Game Rules")
    stage.type("zn")
    game = stage.sketch
    assert (game.turn, game.shows_numbers, game.opponent.is_thinking) == ("r", False, False)


def test_the_window_makes_no_game_too_long_to_read_again(stage, monkeypatch):
    monkeypatch.setattr(club_game, "MOST_PLIES", 1)
    click(stage, "11-15 22-18")
    assert stage.sketch.turn == "r" and "at most 1 plies" in stage.sketch.message


@pytest.mark.long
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
    game.window.click(250, 285)  # The only row of the Resume dialog.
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
