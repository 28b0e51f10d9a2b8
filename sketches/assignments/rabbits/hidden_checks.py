"""The same tasks with other values, so that answers copied from checks.py earn nothing."""

from typing import Any

from sketches.checks import expect, expect_error, step

from .checks import expect_greeting, expect_rows, hiding_places, open_spaces


@step("player")
def test_another_player(package: Any) -> None:
    """Made Player("mary Jane", 104)."""
    player = package.Player("mary Jane", 104)
    expect("get_name()", player.get_name(), "mary Jane")
    expect("get_age()", player.get_age(), 104)


@step("space")
def test_every_letter(package: Any) -> None:
    """Made a space for each index, with a rabbit at the odd ones, and revealed the last eight."""
    spaces = [package.Space(index % 2 == 1, index) for index in range(16)]
    expect("the letters", "".join(space.get_as_string() for space in spaces), "ABCDEFGHIJKLMNOP")
    for space in spaces[8:]:
        space.reveal()
    expect("what they show", "".join(space.get_as_string() for space in spaces), "ABCDEFGH X X X X")
    expect("get_is_rabbit()", [space.get_is_rabbit() for space in spaces], [False, True] * 8)


@step("board")
def test_another_board(package: Any) -> None:
    """Made Board([9, 4, 13]), and revealed spaces 0, 9, 14 and 9 again."""
    board = package.Board([9, 4, 13])
    for index in (0, 9, 14, 9):
        board.reveal_space(index)
    expect("the rabbits' indexes", hiding_places(board), [4, 9, 13])
    expect("the open spaces", open_spaces(board), [0, 9, 14])


@step("bad_boards")
def test_other_bad_values(package: Any) -> None:
    """Made boards from other bad positions, and asked a board about other bad indexes."""
    for positions in ([], [7, 7, 7], [4, 9, 4], [4, 9, 9], [40, 5, 6], [5, 16, 6], [5, 6, -16]):
        expect_error(ValueError, "Board", package.Board, positions)
    board = package.Board([4, 9, 13])
    for name in ("get_is_rabbit", "check_revealed", "reveal_space"):
        for index in (17, 100, -2, -16):
            expect_error(IndexError, name, getattr(board, name), index)
    expect("the open spaces afterwards", open_spaces(board), [])


@step("display")
def test_another_display(package: Any) -> None:
    """Made Board([4, 10, 13]), revealed spaces 4, 7, 10 and 12, and called display_board()."""
    board = package.Board([4, 10, 13])
    for index in (4, 7, 10, 12):
        board.reveal_space(index)
    rows = ["| A | B | C | D |", "| X | F | G |   |", "| I | J | X | L |", "|   | N | O | P |"]
    expect_rows(board, rows)


@step("game")
def test_another_game(package: Any) -> None:
    """Made Game([14, 2, 7], Player("Kim", 9)), and printed its greeting."""
    game = package.Game([14, 2, 7], package.Player("Kim", 9))
    expect("the rabbits' indexes", hiding_places(game.get_board()), [2, 7, 14])
    expect("the player's name", game.get_player().get_name(), "Kim")
    expect_greeting(game, "Hello Kim! Your game is starting...")


@step("turn")
def test_a_long_game(package: Any) -> None:
    """Hid rabbits in C, H and O, and played every letter, some of them twice, with O last."""
    game = package.Game([14, 2, 7], package.Player("Kim", 9))
    for turn, letter in enumerate("hHaAbCcDeFgIjKlMnPhO", 1):
        game.next_play(letter)
        expect(f"get_play_count() after turn {turn}", game.get_play_count(), turn)
        expect(f"get_is_game_over() after turn {turn}", game.get_is_game_over(), letter == "O")
    expect("the open spaces", open_spaces(game.get_board()), list(range(16)))


@step("bad_plays")
def test_other_bad_plays(package: Any) -> None:
    """Played C, then things that are not spaces, then H and O to win, and then C again."""
    game = package.Game([14, 2, 7], package.Player("Kim", 9))
    game.next_play("C")
    for letter in ("q", "Z", "@", " ", "op", "7"):
        expect_error(ValueError, "next_play", game.next_play, letter)
    game.next_play("H")
    game.next_play("O")
    expect_error(ValueError, "after the end, next_play", game.next_play, "C")
    expect("get_play_count()", game.get_play_count(), 3)
