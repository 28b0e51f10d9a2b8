"""The checks of Find the Rabbits. A name gives the step, and a docstring tells the student what
was done.
"""

from collections.abc import Iterator
from typing import Any

import pytest

from sketches.checks import drawn_texts, expect, expect_error, play, printed_by, step


@pytest.fixture
def game(package: Any) -> Any:
    return package.Game([0, 5, 15], package.Player("Ada", 20))


@pytest.fixture
def stage(package: Any) -> Iterator[Any]:
    with play(package.RabbitFinder) as stage:
        yield stage


@step("player")
def test_players(package: Any) -> None:
    """Made Player("Ada", 20) and Player("Zoe", 7)."""
    players = [package.Player("Ada", 20), package.Player("Zoe", 7)]
    expect("their names", [player.get_name() for player in players], ["Ada", "Zoe"])
    expect("their ages", [player.get_age() for player in players], [20, 7])


@step("space")
def test_spaces(package: Any) -> None:
    """Made Space(True, 0) and Space(False, 15), and revealed each twice."""
    spaces = [package.Space(True, 0), package.Space(False, 15)]
    expect("get_is_rabbit()", [space.get_is_rabbit() for space in spaces], [True, False])
    for is_revealed, shown in ((False, ["A", "P"]), (True, ["X", " "]), (True, ["X", " "])):
        expect("get_is_revealed()", [s.get_is_revealed() for s in spaces], [is_revealed] * 2)
        expect("get_as_string()", [space.get_as_string() for space in spaces], shown)
        for space in spaces:
            space.reveal()


@step("board")
def test_boards(package: Any) -> None:
    """Made Board([15, 0, 6]) and a second board, and revealed spaces 2 and 15 of the first."""
    board, other = package.Board([15, 0, 6]), package.Board([1, 2, 3])
    expect("the number of spaces", len(board.get_spaces()), 16)
    board.reveal_space(2)
    board.reveal_space(15)
    expect("the rabbits", [i for i in range(16) if board.get_is_rabbit(i)], [0, 6, 15])
    expect("the open spaces", [i for i in range(16) if board.check_revealed(i)], [2, 15])
    expect("the second board's open spaces", [i for i in range(16) if other.check_revealed(i)], [])
    expect("space 15 of get_spaces() revealed", board.get_spaces()[15].get_is_revealed(), True)


@step("bad_boards")
def test_bad_positions(package: Any) -> None:
    """Made boards from positions that cannot be played."""
    for positions in ([1, 1, 2], [1, 2], [1, 2, 3, 4], [1, 2, 3, 3], [-1, 2, 3], [1, 2, 16]):
        expect_error(ValueError, "Board", package.Board, positions)


@step("bad_boards")
def test_bad_indexes(package: Any) -> None:
    """Asked a board about spaces that it does not have."""
    board = package.Board([1, 2, 3])
    for name in ("get_is_rabbit", "check_revealed", "reveal_space"):
        for index in (-1, 16):
            expect_error(IndexError, name, getattr(board, name), index)


@step("display")
def test_display(package: Any) -> None:
    """Made Board([3, 7, 8]), revealed spaces 2 and 3, and called display_board()."""
    board = package.Board([3, 7, 8])
    board.reveal_space(2)
    board.reveal_space(3)
    lines = [line.rstrip() for line in printed_by(board.display_board)]
    rows = ["| A | B |   | X |", "| E | F | G | H |", "| I | J | K | L |", "| M | N | O | P |"]
    expect("the rows", [line for line in lines if line.count("|") > 1] or lines, rows)


@step("game")
def test_new_game(package: Any, game: Any) -> None:
    """Made Game([0, 5, 15], Player("Ada", 20)), and printed its greeting."""
    expect("get_play_count()", game.get_play_count(), 0)
    expect("get_player() a Player", isinstance(game.get_player(), package.Player), True)
    expect("the rabbits", [i for i in range(16) if game.get_board().get_is_rabbit(i)], [0, 5, 15])
    expect("get_board() the same each time", game.get_board() is game.get_board(), True)
    greeting, lines = (
        "Hello Ada! Your game is starting...",
        printed_by(game.print_starting_greeting),
    )
    expect("the greeting", greeting if greeting in lines else "\n".join(lines), greeting)


@step("turn")
def test_a_game(game: Any) -> None:
    """Hid rabbits in A, F and P, and played B, a, C, F and p."""
    for turn, letter in enumerate("BaCFp", 1):
        game.next_play(letter)
        expect(f"the turns played after {letter}", game.get_play_count(), turn)
        expect(f"get_is_game_over() after {letter}", game.get_is_game_over(), letter == "p")
    opened = [i for i in range(16) if game.get_board().check_revealed(i)]
    expect("the open spaces", opened, [0, 1, 2, 5, 15])


@step("turn")
def test_the_same_rabbit(game: Any) -> None:
    """Hid rabbits in A, F and P, and played A three times."""
    for letter in "AAA":
        game.next_play(letter)
    expect("get_is_game_over()", game.get_is_game_over(), False)
    expect("the turns played", game.get_play_count(), 3, "An open space still costs a turn.")


@step("bad_plays")
def test_bad_plays(game: Any) -> None:
    """Played things that are not spaces, then won in three turns, and then played B."""
    for letter in ("Q", "", "AB", "1"):
        expect_error(ValueError, "next_play", game.next_play, letter)
    expect("the turns played", game.get_play_count(), 0)
    for letter in "AFP":
        game.next_play(letter)
    expect_error(ValueError, "after the end, next_play", game.next_play, "B")
    expect("the turns played", game.get_play_count(), 3)


@step("window")
def test_the_window(stage: Any) -> None:
    """Filled in the form, and typed every letter from A to P."""
    stage.type("Ada\t20\nabcdefghijklmnop")
    shown = [text for text, _, _ in drawn_texts(stage)]
    expect("the number of Xs", shown.count("X"), 3)
    expect("Play Again on the screen", "Play Again" in shown, True)
