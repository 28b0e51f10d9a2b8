"""Choose a move by iterative deepening: search 1 move ahead, then 2, until the time is up.

Little is wasted, because each round tells the next which moves to try first.
"""

import contextlib
import random
import time
from dataclasses import dataclass

from checkers.club.bitboard import Board, board_of
from checkers.club.house_rule import is_forced
from checkers.club.search import WIN, WON, OutOfTimeError, Search
from checkers.history import History
from checkers.move import Move
from checkers.rules import Position
from sketches.garbage import collector_paused


@dataclass(frozen=True)
class Level:
    """How well to play. Each move's score is misjudged by up to `blur`, in 100ths of a man."""

    deepest: int
    blur: int
    seconds: float = 1.0


LEVELS = {"easy": Level(1, 80), "medium": Level(4, 18), "hard": Level(60, 0)}
_OPENING_BLUR = 4  # At any level, so that games vary.


@dataclass(frozen=True)
class Thought:
    """The chosen move, and the line that it expects."""

    line: list[Move]
    score: int
    depth: int
    nodes: int


@collector_paused()  # The search makes no cycles, and a collection would only make it late.
def think(history: History, level: Level, chance: random.Random | None = None) -> Thought:
    """Choose a move. There must be a legal one."""
    deadline = time.monotonic() + level.seconds * 0.97
    chance, position = chance or random.Random(), history.position
    search = Search({board_of(old) for old in history.repeatable()}, is_forced(position))
    blur = max(level.blur, _OPENING_BLUR if len(position.black | position.red) > 20 else 0)
    choices = [
        (board_of(after.position), after.quiet_moves, chance.randint(-blur, blur))
        for after in map(history.play, position.legal_moves)
    ]
    chance.shuffle(choices)

    score = reached = 0
    with contextlib.suppress(OutOfTimeError):
        for depth in range(1, level.deepest + 1):
            alpha = -2 * WIN
            for choice in choices.copy():
                board, quiet, error = choice
                bar = alpha - error  # The true score that this move has to beat.
                value = bar + 1
                if alpha > -2 * WIN:
                    value = -search.score(board, depth - 1, -bar - 1, -bar, 1, quiet)
                if value > bar:
                    value = -search.score(board, depth - 1, -2 * WIN, -bar, 1, quiet)
                if value > bar:  # The best so far goes first, so it is safe to stop at any time.
                    alpha, score = value + error, value
                    choices.remove(choice)
                    choices.insert(0, choice)
            reached, search.deadline = depth, deadline
            if (len(choices) == 1 and depth >= 4) or (
                abs(score) > WON and WIN - abs(score) <= depth
            ):
                break
    line = _as_moves(position, search.table.best_line(choices[0][0]))
    return Thought(line, score, reached, search.nodes)


def _as_moves(position: Position, boards: list[Board]) -> list[Move]:
    """Let the rules say which move leads to each board."""
    moves = []
    for board in boards:
        moves.append(next(m for m in position.legal_moves if board_of(position.play(m)) == board))
        position = position.play(moves[-1])
    return moves
