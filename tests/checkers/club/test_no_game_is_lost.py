"""A move that was shown is on disk, and nothing that a person made is replaced without a yes."""

import os
import shutil
import signal
from pathlib import Path

import platformdirs
import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix

from checkers.club.club_game import ClubGame
from checkers.club.file_dialogs import GAMES_A_PAGE, unused_name
from checkers.club.house_rule import is_forced
from checkers.club.opponent import Settings
from checkers.club.pdn.files import open_game
from checkers.club.pdn.reader import split_games
from checkers.club.store import GameStore
from checkers.rules import START
from checkers.squares import centre_of
from tests.checkers.club.dialogs import answer, games_in, moves, offered, resume
from tests.checkers.club.test_pdn import GAME, MOVES, RELEASE
from tests.checkers.table import choose, click, fen, game_at, random_game
from tests.spies import texts

FOUR = "11-15 23-19 8-11 22-17"


@pytest.fixture
def stage():
    with game_at(kind=ClubGame) as stage:
        yield stage


@pytest.fixture
def unwritable(state):
    state.parent.mkdir()
    state.write_text("This file is in the folder's way.")


def screen(stage):
    return " ".join(texts(stage))


def kept(stage, state):
    stage.sketch.autosave.store.finish_writing()
    return games_in(state)


def test_save_suggests_a_name_that_is_not_in_use(stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(3):
        stage.sketch.files.save(unused_name())
        assert stage.sketch.dialog is None
    assert len(list(tmp_path.glob("checkers-*.pdn"))) == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"{MOVES} {{a note}} *\n" * 3, "holds 3 games, with comments."),
        (GAME, "holds a game of 4 moves."),
        (f"{GAME}{{an afterword}}", "holds a game of 4 moves, with comments."),
        ("My essay", "holds something other than a checkers game."),
    ],
)
def test_save_replaces_a_file_only_after_a_yes(stage, tmp_path, content, words):
    path = tmp_path / "a.pdn"
    path.write_text(content, encoding="utf-8")
    click(stage, "9-13")
    for refuse in (lambda: stage.key("enter"), lambda: answer(stage, "Cancel")):
        stage.sketch.files.save(path)
        assert words in screen(stage)
        refuse()
        assert (path.read_text(encoding="utf-8"), stage.sketch.dialog) == (content, None)
    stage.sketch.files.save(path)
    answer(stage, "Replace")
    assert open_game(path).history.position == START.play("9-13")


def test_save_asks_about_the_opened_file_and_says_what_a_copy_lacks(stage, tmp_path):
    (tmp_path / "a.pdn").write_text(f"{MOVES} {{a note}} 1-0\n" * 3)
    stage.sketch.files.open(tmp_path / "a.pdn")
    stage.sketch.files.save(tmp_path / "a.pdn")
    assert "3 games, with comments" in screen(stage)
    stage.key("esc")
    stage.key("left")
    stage.sketch.files.save(tmp_path / "b.pdn")
    assert "out 1 move after this one. It leaves out the comments that a.pdn had" in screen(stage)
    assert (tmp_path / "b.pdn").read_text().endswith("2. 15x22 *\n")


def test_a_failed_open_or_save_changes_nothing_and_says_why(stage, tmp_path, monkeypatch):
    path = tmp_path / "mine" / "a.pdn"
    path.parent.mkdir()
    path.write_text("1. 9-5 *")
    click(stage, "11-15")
    history = stage.sketch.history
    stage.sketch.files.open(path)
    assert "illegal move" in screen(stage)

    def disk_full(number):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    stage.sketch.files.save(path)
    answer(stage, "Replace")
    assert "No space" in screen(stage) and stage.sketch.history is history
    assert [file.read_text() for file in path.parent.iterdir()] == ["1. 9-5 *"]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.long
def test_a_killed_window_keeps_every_move(watch, stage, name):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the child would ignore it.
    window = watch("sketch.timeline.index", "Checkers", "checkers")
    signal.signal(signal.SIGHUP, before)
    for square in (11, 15, 23, 19):
        window.window.click(*centre_of(square))
    window.until(2)
    window.program.process.send_signal(getattr(signal, name))
    window.program.process.wait(20)
    resume(stage, 0)
    assert moves(stage.sketch.timeline) == "11-15 23-19"


def test_a_game_is_one_file_that_is_written_before_the_move_is_drawn(stage, state):
    for count, move in enumerate(FOUR.split(), 1):
        stage.sketch.play(stage.sketch.history.position.parse_move(move))
        assert kept(stage, state) == [" ".join(FOUR.split()[:count])]


def test_two_windows_and_a_stray_move_leave_a_waiting_game_alone(stage, state):
    click(stage, FOUR)
    choose(stage, "Game", "New")
    with game_at(kind=ClubGame) as other:
        click(other, "9-13")
        other.key("ctrl+z")
    click(stage, "12-16")
    assert kept(stage, state) == [FOUR, "12-16", "9-13"]
    choose(stage, "Game", "Resume")
    assert offered(stage) == ["1 move", "4 moves"]


def test_two_windows_may_go_on_with_the_same_game(stage, state):
    click(stage, "11-15")
    with game_at(kind=ClubGame) as other:
        resume(other, 0)
        click(other, "23-19")
    click(stage, "22-18")
    assert kept(stage, state) == ["11-15 22-18", "11-15 23-19"]


def test_finishing_a_game_in_one_window_leaves_the_others(state):
    with game_at("B:W23:B14", ClubGame) as stage:
        click(stage, "14-18")
        choose(stage, "Game", "New")
        resume(stage, 0)
        with game_at(kind=ClubGame) as other:
            click(other, "9-13")
        click(stage, "23x14")
        choose(stage, "Game", "New")
        choose(stage, "Game", "Resume")
        assert offered(stage) == ["1 move"]
    assert (games_in(state / "finished"), len(games_in(state))) == (["14-18 23x14"], 2)


def test_a_new_move_after_undo_leaves_the_old_moves_to_resume(stage):
    click(stage, FOUR)
    stage.key("home")
    click(stage, "9-13")
    assert "Game > Resume" in stage.sketch.message
    resume(stage, 0)
    assert moves(stage.sketch.timeline) == FOUR


def test_a_finished_game_whose_end_was_taken_back_can_be_resumed():
    with game_at("B:W23:B14", ClubGame) as stage:
        click(stage, "14-18 23x14")
        stage.key("home")
        choose(stage, "Game", "New")
        resume(stage, 0)
        assert (fen(stage), moves(stage.sketch.timeline)) == ("B:W23:B14", "14-18 23x14")


def test_switching_the_rule_keeps_the_moves_ahead(stage, state):
    click(stage, FOUR)
    stage.key("home")
    choose(stage, "Options", "Jumping Is Optional")
    assert fen(stage) == START.fen()
    stage.key("end")
    assert moves(stage.sketch.timeline) == FOUR and not is_forced(stage.sketch.history.position)
    assert kept(stage, state) == [FOUR]


@pytest.mark.parametrize(("key", "left"), [("home", "11-15 22-18"), ("end", "")])
def test_moves_that_break_the_rule_that_is_switched_on_can_be_resumed(stage, key, left):
    choose(stage, "Options", "Jumping Is Optional")
    click(stage, "11-15 22-18 9-13")
    stage.key(key)
    shown = fen(stage)
    choose(stage, "Options", "Jumping Is Optional")
    assert (fen(stage), moves(stage.sketch.timeline)) == (shown, left)
    resume(stage, 0)
    assert moves(stage.sketch.timeline) == "11-15 22-18 9-13"


def test_resume_brings_back_the_place_in_the_game_and_two_players(stage, tmp_path):
    with game_at(kind=ClubGame) as other:
        click(other, FOUR)
        other.key("left")
    choose(stage, "Players", "Computer Plays Red")
    resume(stage, 0)
    game = stage.sketch
    assert (moves(game.timeline), game.timeline.index, game.opponent.settings) == (
        FOUR,
        3,
        Settings(),
    )
    game.files.save(tmp_path / "a.pdn")
    assert open_game(tmp_path / "a.pdn").tags == {"GameType": "21"}


def test_resume_offers_the_newest_first_a_page_at_a_time(stage):
    game, line = stage.sketch, random_game(0)
    for length in range(1, GAMES_A_PAGE + 3):
        for history in line[1 : length + 1]:
            game.play(history.last_move)
        game.new_game()
    choose(stage, "Game", "Resume")
    assert offered(stage) == [f"{length} moves" for length in range(10, 2, -1)]
    answer(stage, "Older")
    assert offered(stage) == ["2 moves", "1 move"]


def test_a_damaged_file_hides_no_other_and_stays(stage, state):
    click(stage, "11-15")
    choose(stage, "Game", "New")
    (state / "unfinished.pdn").write_text("1. 11-15 22-")
    resume(stage, 0)
    assert "is not a move" in screen(stage) and (state / "unfinished.pdn").exists()
    stage.key("esc")
    resume(stage, 1)
    assert moves(stage.sketch.timeline) == "11-15"


@pytest.mark.parametrize("place", ["usual", "XDG_STATE_HOME", "AppData"])
def test_the_releases_unfinished_game_is_resumed_whole(stage, state, tmp_path, monkeypatch, place):
    # On Windows, the release's folder could be either of the last two, and platformdirs' neither.
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "XDG_STATE_HOME"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    homes = {"usual": state.parent, "AppData": tmp_path / "AppData/Local"}
    folder = homes.get(place, tmp_path / place) / "papplet-classroom"
    folder.mkdir(parents=True)
    shutil.copy(RELEASE / "unfinished.pdn", folder)
    choose(stage, "Game", "Resume")
    assert offered(stage) == ["4 moves"]
    stage.key("esc")
    resume(stage, 0)
    assert (moves(stage.sketch.timeline), stage.sketch.timeline.index) == (FOUR, 3)
    assert kept(stage, tmp_path) == [FOUR]


@pytest.mark.parametrize(
    ("system", "place"), [(Unix, ".local/state"), (MacOS, "Library/Application Support")]
)
def test_the_releases_usual_folder_is_searched(tmp_path, monkeypatch, system, place):
    monkeypatch.delenv("XDG_STATE_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(platformdirs, "PlatformDirs", system)
    folder = tmp_path / place / "papplet-classroom"
    folder.mkdir(parents=True)
    shutil.copy(RELEASE / "unfinished.pdn", folder)
    assert list(GameStore().waiting()) == [folder.resolve() / "unfinished.pdn"]


@pytest.mark.parametrize("addition", ["{my note}", "1. 9-13 *"])
def test_a_stored_file_that_somebody_has_added_to_is_never_deleted(stage, state, addition):
    click(stage, "11-15")
    choose(stage, "Game", "New")
    [path] = state.rglob("*.pdn")
    path.write_text(path.read_text() + addition)
    resume(stage, 0)
    click(stage, "23-19")
    assert kept(stage, state) == ["11-15", "11-15 23-19"]


@pytest.mark.parametrize(("owner", "name"), [(Path, "unlink"), (os, "fsync")])
def test_the_old_file_stays_if_it_is_locked_or_the_new_one_is_not_flushed(
    stage, state, monkeypatch, owner, name
):
    def refuse(*arguments):
        raise PermissionError(13, "It is being used by another process")

    monkeypatch.setattr(owner, name, refuse)
    click(stage, "11-15 23-19")
    assert (kept(stage, state), stage.sketch.dialog) == (["11-15", "11-15 23-19"], None)


def test_a_game_whose_file_has_gone_is_written_again(stage, state):
    click(stage, "11-15")
    kept(stage, state)
    shutil.rmtree(state)
    choose(stage, "Game", "New")
    assert kept(stage, state) == ["11-15"]


@pytest.mark.parametrize("way", ["New", "Exit", "Open", "another move"])
def test_with_an_unwritable_folder_nothing_is_lost_without_a_yes(unwritable, stage, way):
    def try_it():
        if way == "Open":
            stage.sketch.files.open(RELEASE / "tags.pdn")
        elif way == "another move":
            stage.key("home")
            click(stage, "9-13")
        else:
            choose(stage, "Game", way)
        assert "will be lost" in screen(stage)

    click(stage, "11-15")
    assert "not being kept" in screen(stage)
    stage.key("enter")
    click(stage, "23-19")
    assert "not on disk" in stage.sketch.status_text
    try_it()
    stage.key("enter")
    assert moves(stage.sketch.timeline) == "11-15 23-19" and stage.is_running
    try_it()
    answer(stage, "Go On")
    assert moves(stage.sketch.timeline) != "11-15 23-19" or not stage.is_running


def test_with_an_unwritable_folder_a_saved_game_needs_no_question(unwritable, stage, tmp_path):
    click(stage, "11-15")
    stage.key("enter")
    stage.sketch.files.save(tmp_path / "a.pdn")
    choose(stage, "Game", "New")
    assert (fen(stage), stage.sketch.dialog) == (START.fen(), None)


def test_with_an_unwritable_folder_closing_prints_the_game(unwritable, capsys):
    with game_at(kind=ClubGame) as stage:
        click(stage, "11-15")
    [game] = split_games(capsys.readouterr().err)
    assert (game.moves, game.fault) == (["11-15"], "")


def test_a_folder_that_becomes_writable_gets_the_whole_game(unwritable, stage, state):
    click(stage, "11-15")
    stage.key("enter")
    state.unlink()
    click(stage, "23-19")
    assert kept(stage, state) == ["11-15 23-19"] and "disk" not in stage.sketch.status_text
