import itertools
import random

import pytest

from rabbits import Board, Game, Player, Space, get_random_positions, messages

ADA = Player("Ada", 20)


@pytest.mark.parametrize(("is_rabbit", "shown"), [(True, "X"), (False, " ")])
def test_a_space(is_rabbit, shown):
    space = Space(is_rabbit, 2)
    assert (space.get_is_rabbit(), space.get_is_revealed()) == (is_rabbit, False)
    assert space.get_as_string() == "C"
    space.reveal()
    assert (space.get_is_revealed(), space.get_as_string()) == (True, shown)


def test_a_board(capsys):
    board = Board([3, 7, 15])
    board.reveal_space(2)
    board.reveal_space(3)
    assert len(board.get_spaces()) == Board.NUM_SPACES == 16
    assert [i for i in range(16) if board.get_is_rabbit(i)] == [3, 7, 15]
    assert [i for i in range(16) if board.check_revealed(i)] == [2, 3]
    board.display_board()
    assert capsys.readouterr().out == (
        "| A | B |   | X |\n| E | F | G | H |\n| I | J | K | L |\n| M | N | O | P |\n"
    )


@pytest.mark.parametrize("index", [-1, 16])
def test_a_bad_index(index):
    board = Board([0, 1, 2])
    for method in (board.get_is_rabbit, board.check_revealed, board.reveal_space):
        with pytest.raises(IndexError):
            method(index)
    with pytest.raises(IndexError):
        Game.convert_index_to_char(index)


@pytest.mark.parametrize(
    "positions",
    [[], [1, 2], [1, 1, 2], [1, 2, 3, 3], [1, 2, 3, 4], [-1, 2, 3], [1, 2, 16], [1.5, 2, 3]],
)
def test_bad_positions(positions):
    with pytest.raises(ValueError, match="three different"):
        Board(positions)
    with pytest.raises(ValueError, match="three different"):
        Game(positions, ADA)


def test_a_new_game(capsys):
    game = Game([0, 1, 2], ADA)
    assert (game.get_player().get_name(), game.get_player().get_age()) == ("Ada", 20)
    assert (game.get_play_count(), game.get_is_game_over(), Game.MAX_RABBITS) == (0, False, 3)
    game.print_starting_greeting()
    assert capsys.readouterr().out == "Hello Ada! Your game is starting...\n"


def test_the_converters():
    letters = [Game.convert_index_to_char(i) for i in range(16)]
    assert "".join(letters) == "ABCDEFGHIJKLMNOP"
    assert [Game.convert_char_to_index(letter.lower()) for letter in letters] == list(range(16))


@pytest.mark.parametrize(
    "letter", ["Q", "", "AB", " ", "1", "é", "\N{LATIN SMALL LETTER DOTLESS I}", None, 0]
)
def test_a_bad_letter_is_no_turn(letter):
    game = Game([0, 1, 2], ADA)
    with pytest.raises(ValueError, match="A to P"):
        game.next_play(letter)
    assert game.get_play_count() == 0


def test_an_open_space_costs_a_turn_and_finds_nothing():
    game = Game([0, 1, 2], ADA)
    for letter in "AaAb":
        game.next_play(letter)
    assert (game.get_play_count(), game.get_is_game_over()) == (4, False)
    game.next_play("c")
    with pytest.raises(ValueError, match="over"):
        game.next_play("D")
    assert (game.get_play_count(), game.get_board().check_revealed(3)) == (5, False)


def test_all_560_games_can_be_won_and_the_luck_line_counts_them():
    lengths = []
    for positions in itertools.combinations(range(16), 3):
        game = Game(positions, ADA)
        while not game.get_is_game_over():
            game.next_play(Game.convert_index_to_char(game.get_play_count()))
        assert game.get_play_count() == max(positions) + 1
        lengths.append(game.get_play_count())
    for turn in range(3, 17):
        count = sum(length <= turn for length in lengths)
        assert messages.luck(turn).startswith(f"{count} of the {len(lengths)} possible games end")


def test_100_000_drawn_games_never_share_a_space():
    rand_gen = random.Random(0)
    drawn = {tuple(sorted(get_random_positions(rand_gen))) for _ in range(100_000)}
    assert drawn == set(itertools.combinations(range(16), 3))
    assert len(set(get_random_positions())) == 3
