"""The rules. The console and the window both use this class, and it knows about neither."""

import random
from collections.abc import Sequence

from rabbits import messages
from rabbits.board import Board
from rabbits.player import Player

LETTERS = "ABCDEFGHIJKLMNOP"


class Game:
    """One player's search for three rabbits."""

    MAX_RABBITS = 3

    def __init__(self, rabbit_positions: Sequence[int], player: Player) -> None:
        """Start a game on a new board, with no turn played."""
        self._board = Board(rabbit_positions)
        self._player = player
        self._play_count = 0
        self._rabbits_found = 0

    def print_starting_greeting(self) -> None:
        """Print `Hello Ada! Your game is starting...`, with the player's name."""
        print(messages.greeting(self._player))

    def next_play(self, letter: str) -> None:
        """Spend a turn to open a space. A space that is open already still costs the turn.

        Raise a ValueError, and count no turn, if the letter is not A to P or the game is over.
        """
        if self.get_is_game_over():
            raise ValueError("The game is over: start a new one.")
        index = Game.convert_char_to_index(letter)
        self._play_count += 1
        if self._board.get_is_rabbit(index) and not self._board.check_revealed(index):
            self._rabbits_found += 1
        self._board.reveal_space(index)

    def get_is_game_over(self) -> bool:
        """Return whether all the rabbits have been found."""
        return self._rabbits_found == Game.MAX_RABBITS

    def get_play_count(self) -> int:
        """Return the number of turns played so far."""
        return self._play_count

    def get_board(self) -> Board:
        """Return the board."""
        return self._board

    def get_player(self) -> Player:
        """Return the player."""
        return self._player

    @staticmethod
    def convert_index_to_char(index: int) -> str:
        """Turn 0 into "A", 1 into "B", and so on up to 15."""
        if not 0 <= index < len(LETTERS):
            raise IndexError(f"There is no space {index}: use 0 to 15.")
        return LETTERS[index]

    @staticmethod
    def convert_char_to_index(letter: str) -> int:
        """Turn "A" or "a" into 0, "B" or "b" into 1, and so on up to P."""
        for index, capital in enumerate(LETTERS):
            if letter in (capital, capital.lower()):
                return index
        raise ValueError(f"There is no space {letter!r}: use one letter from A to P.")


def get_random_positions(rand_gen: random.Random | None = None) -> list[int]:
    """Return three different hiding places, chosen at random.

    sample() never picks a place twice. Three separate picks would do so in 18% of games, and
    such a game could not be won.
    """
    if rand_gen is None:
        rand_gen = random.Random()
    return rand_gen.sample(range(Board.NUM_SPACES), Game.MAX_RABBITS)
