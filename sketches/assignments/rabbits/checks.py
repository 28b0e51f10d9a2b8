"""The checks of Find the Rabbits. Each docstring tells the student what the check did."""

from typing import Any

import pytest

from sketches.checks import (
    demo,
    drawing_calls,
    drawn_texts,
    expect,
    expect_error,
    fail,
    printed_by,
    step,
)

BAD_POSITIONS = {
    "repeated": [[1, 1, 2], [1, 2, 3, 3]],
    "miscounted": [[1, 2], [1, 2, 3, 4]],
    "outside": [[-1, 2, 3], [1, 2, 16]],
}


def open_spaces(board: Any) -> list[int]:
    """Return the indexes that a board has revealed."""
    return [index for index in range(16) if board.check_revealed(index)]


def hiding_places(board: Any) -> list[int]:
    """Return the indexes at which a board has rabbits."""
    return [index for index in range(16) if board.get_is_rabbit(index)]


def expect_rows(board: Any, rows: list[str]) -> None:
    """Compare what display_board() prints. Lines with no bars in them are allowed."""
    lines = [line.rstrip() for line in printed_by(board.display_board)]
    expect("the rows", [line for line in lines if line.count("|") > 1] or lines, rows)


def expect_greeting(game: Any, greeting: str) -> None:
    """Look for the greeting among whatever print_starting_greeting() prints."""
    returned: list[object] = []
    lines = printed_by(lambda: returned.append(game.print_starting_greeting()))
    if greeting not in map(str.strip, lines):
        happened = f"It printed {' '.join(lines)!r}" if lines else "It printed nothing"
        hint = "The method returns the greeting. Print it." if returned == [greeting] else ""
        fail(f"it to print {greeting!r}", happened, hint)


@step("player")
def test_names(package: Any) -> None:
    """Made Player("Ada", 20) and Player("Zoe", 7)."""
    players = [package.Player("Ada", 20), package.Player("Zoe", 7)]
    names = [player.get_name() for player in players]
    hint = "Both players share one name. Keep it in self." if names == ["Zoe", "Zoe"] else ""
    expect("their names", names, ["Ada", "Zoe"], hint)


@step("player")
def test_ages(package: Any) -> None:
    """Made Player("Ada", 20) and Player("Zoe", 7)."""
    players = [package.Player("Ada", 20), package.Player("Zoe", 7)]
    expect("their ages", [player.get_age() for player in players], [20, 7])


@step("space")
def test_which_space_has_a_rabbit(package: Any) -> None:
    """Made Space(True, 0) and Space(False, 15)."""
    spaces = [package.Space(True, 0), package.Space(False, 15)]
    expect("get_is_rabbit()", [space.get_is_rabbit() for space in spaces], [True, False])


@step("space")
def test_hidden_spaces(package: Any) -> None:
    """Made Space(True, 0) and Space(False, 15)."""
    spaces = [package.Space(True, 0), package.Space(False, 15)]
    expect("get_as_string()", [space.get_as_string() for space in spaces], ["A", "P"])


@step("space")
def test_revealing(package: Any) -> None:
    """Made Space(True, 0), and called reveal()."""
    space = package.Space(True, 0)
    expect("get_is_revealed() at first", space.get_is_revealed(), False)
    space.reveal()
    expect("get_is_revealed() after reveal()", space.get_is_revealed(), True)


@step("space")
def test_revealing_twice(package: Any) -> None:
    """Made Space(False, 15), and called reveal() twice."""
    space = package.Space(False, 15)
    space.reveal()
    space.reveal()
    expect("get_is_revealed()", space.get_is_revealed(), True)


@step("space")
@pytest.mark.parametrize("has_rabbit", [True, False])
def test_an_open_space(package: Any, has_rabbit: bool) -> None:
    """Made a space, and called reveal()."""
    space = package.Space(has_rabbit, 3)
    space.reveal()
    what = f"get_as_string() of an open Space({has_rabbit}, 3)"
    expect(what, space.get_as_string(), "X" if has_rabbit else " ")


@step("board")
def test_the_spaces(package: Any) -> None:
    """Made Board([15, 0, 6]), and called get_spaces()."""
    spaces = package.Board([15, 0, 6]).get_spaces()
    expect("what they show", "".join(space.get_as_string() for space in spaces), "ABCDEFGHIJKLMNOP")


@step("board")
def test_the_hiding_places(package: Any) -> None:
    """Made Board([15, 0, 6]), and asked get_is_rabbit() about each index."""
    expect("the rabbits' indexes", hiding_places(package.Board([15, 0, 6])), [0, 6, 15])


@step("board")
def test_revealing_spaces(package: Any) -> None:
    """Made Board([15, 0, 6]), revealed spaces 2 and 15, and asked check_revealed() about each."""
    board = package.Board([15, 0, 6])
    board.reveal_space(2)
    board.reveal_space(15)
    expect("the open spaces", open_spaces(board), [2, 15])


@step("board")
def test_boards_are_separate(package: Any) -> None:
    """Made Board([15, 0, 6]), and then Board([1, 2, 3])."""
    boards = [package.Board([15, 0, 6]), package.Board([1, 2, 3])]
    found = [hiding_places(board) for board in boards]
    hint = "All boards share one list. Make a new one in __init__." if found[0] == found[1] else ""
    expect("the rabbits' indexes on each", found, [[0, 6, 15], [1, 2, 3]], hint)


@step("board")
def test_the_spaces_are_the_boards_own(package: Any) -> None:
    """Made a board, revealed the third Space of its get_spaces(), and asked the board."""
    board = package.Board([15, 0, 6])
    board.get_spaces()[2].reveal()
    hint = "Return the board's own Space objects, and not copies of them."
    expect("the open spaces", open_spaces(board), [2], hint)


@step("bad_boards")
@pytest.mark.parametrize("fault", BAD_POSITIONS)
def test_bad_positions(package: Any, fault: str) -> None:
    """Made boards from positions that cannot be played."""
    for positions in BAD_POSITIONS[fault]:
        expect_error(ValueError, "Board", package.Board, positions)


@step("bad_boards")
@pytest.mark.parametrize("index", [16, -1])
def test_bad_indexes(package: Any, index: int) -> None:
    """Asked a board about a space that it does not have."""
    board = package.Board([1, 2, 3])
    for name in ("get_is_rabbit", "check_revealed", "reveal_space"):
        expect_error(IndexError, name, getattr(board, name), index)


@step("display")
def test_the_rows(package: Any) -> None:
    """Made Board([3, 7, 8]), called display_board(), and looked only at its letters."""
    lines = printed_by(package.Board([3, 7, 8]).display_board)
    lines = [line for line in lines if line.count("|") > 1] or lines
    rows = ["".join(filter(str.isalpha, line)) for line in lines]
    expect("the letters of each row", rows, ["ABCD", "EFGH", "IJKL", "MNOP"])


@step("display")
def test_display(package: Any) -> None:
    """Made Board([3, 7, 8]), revealed spaces 2 and 3, and called display_board()."""
    board = package.Board([3, 7, 8])
    board.reveal_space(2)
    board.reveal_space(3)
    rows = ["| A | B |   | X |", "| E | F | G | H |", "| I | J | K | L |", "| M | N | O | P |"]
    expect_rows(board, rows)


@step("game")
def test_a_new_game(package: Any) -> None:
    """Made Game([0, 5, 15], Player("Ada", 20))."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    expect("get_play_count()", game.get_play_count(), 0)


@step("game")
def test_its_player(package: Any) -> None:
    """Made Game([0, 5, 15], Player("Ada", 20))."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    expect("the class of get_player()", type(game.get_player()).__name__, "Player")


@step("game")
def test_its_board(package: Any) -> None:
    """Made Game([0, 5, 15], Player("Ada", 20))."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    expect("the class of get_board()", type(game.get_board()).__name__, "Board")
    expect("the rabbits' indexes", hiding_places(game.get_board()), [0, 5, 15])
    if game.get_board() is not game.get_board():
        hint = "Make the Board once, in __init__, and keep it."
        fail("get_board() to return the same board each time", "It returned a new one", hint)


@step("game")
def test_the_greeting(package: Any) -> None:
    """Made a game for Player("Ada", 20), and called print_starting_greeting()."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    expect_greeting(game, "Hello Ada! Your game is starting...")


def played(package: Any, letters: str) -> Any:
    """Return a game with rabbits in A, F and P, after some turns."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    for letter in letters:
        game.next_play(letter)
    return game


@step("turn")
def test_counting_turns(package: Any) -> None:
    """Hid rabbits in A, F and P, and played B, A and C."""
    expect("get_play_count()", played(package, "BAC").get_play_count(), 3)


@step("turn")
def test_a_turn_opens_its_space(package: Any) -> None:
    """Hid rabbits in A, F and P, and played B, a, C and p."""
    expect("the open spaces", open_spaces(played(package, "BaCp").get_board()), [0, 1, 2, 15])


@step("turn")
def test_the_end(package: Any) -> None:
    """Hid rabbits in A, F and P, and played B, A, C, F and P."""
    game = played(package, "")
    for letter in "BACFP":
        game.next_play(letter)
        expect(f"get_is_game_over() after {letter}", game.get_is_game_over(), letter == "P")


@step("turn")
def test_the_same_rabbit(package: Any) -> None:
    """Hid rabbits in A, F and P, and played A three times. Then played F and P."""
    hint = "A rabbit counts only if its space was still hidden."
    expect(
        "get_is_game_over() after A, A, A", played(package, "AAA").get_is_game_over(), False, hint
    )
    expect("get_is_game_over() at the end", played(package, "AAAFP").get_is_game_over(), True)


@step("turn")
def test_an_open_space_costs_a_turn(package: Any) -> None:
    """Played B three times."""
    turns = played(package, "BBB").get_play_count()
    expect("get_play_count()", turns, 3, "An open space still costs a turn." if turns == 1 else "")


@step("bad_plays")
def test_bad_letters(package: Any) -> None:
    """Played Q, an empty string, AB and 1."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    for letter in ("Q", "", "AB", "1"):
        expect_error(ValueError, "next_play", game.next_play, letter)


@step("bad_plays")
def test_a_bad_letter_costs_no_turn(package: Any) -> None:
    """Played Q."""
    game = played(package, "")
    expect_error(ValueError, "next_play", game.next_play, "Q")
    turns = game.get_play_count()
    hint = "Check the letter before you count the turn." if turns > 0 else ""
    expect("get_play_count()", turns, 0, hint)
    expect("the open spaces", open_spaces(game.get_board()), [])


@step("bad_plays")
def test_a_play_after_the_end(package: Any) -> None:
    """Found all the rabbits in three turns, and then played B."""
    game = package.Game([0, 5, 15], package.Player("Ada", 20))
    for letter in "AFP":
        game.next_play(letter)
    expect_error(ValueError, "next_play", game.next_play, "B")
    expect("get_play_count()", game.get_play_count(), 3)
    expect("the open spaces", open_spaces(game.get_board()), [0, 5, 15])


@step("window")
def test_the_window(stage: Any) -> None:
    """Filled in the form, and typed every letter from A to P."""
    with stage.between_frames():
        stage.type("Ada\t20\nabcdefghijklmnop")
    with drawing_calls(stage.sketch, "clip") as rabbits:  # Each one is clipped to its hole.
        shown = [text for text, _, _ in drawn_texts(stage)]
    expect("the number of rabbits on the screen", len(rabbits), 3)
    if "Play Again" not in shown:
        fail("the game to end, with a Play Again button", "There was no such button")


@demo
def two_rabbits_found(stage: Any) -> None:
    """Open three empty burrows and two with rabbits, and wait for the rabbits to rise."""
    stage.sketch.rand_gen.seed(4)  # This hides the rabbits in H, E and B.
    with stage.between_frames():
        stage.type("Ada\t20\ncehkm")
    stage.step(20)
