"""Iterative deepening: search 1 ply ahead, then 2, and so on until the time is up.

Little is wasted, because each round tells the next one which moves to try first.
"""

import gc
import random
import time
from dataclasses import dataclass
from typing import NamedTuple

from checkers.club.engine.bitboard import Board
from checkers.club.engine.evaluation import WIN, WON
from checkers.club.engine.search import OutOfTimeError, Search
from checkers.club.house_rule import is_forced
from checkers.history import History
from checkers.move import Move
from checkers.rules import Position


@dataclass(frozen=True)
class Level:
    """How well to play."""

    deepest: int  # The most plies to look ahead.
    noise: int  # Each move's score is misjudged by up to this much. A man is worth about 100.
    seconds: float = 1.0


LEVELS = {
    "easy": Level(deepest=1, noise=80),
    "medium": Level(deepest=4, noise=18),
    "hard": Level(deepest=60, noise=0),
}
_OPENING_NOISE = 4  # Every level has at least this much in the opening, so that games vary.
_INFINITY = 2 * WIN


class Analysis(NamedTuple):
    """What a search found."""

    line: list[Move]  # The chosen move, and then the replies that the engine expects.
    score: int
    depth: int
    nodes: int


@dataclass
class _RootMove:
    """One of the moves in the real position."""

    child: Board  # The board that it leads to.
    quiet: int
    noise: int
    score: int = 0


def think(history: History, level: Level, chance: random.Random | None = None) -> Analysis:
    """Choose a move. There must be a legal one."""
    deadline = time.monotonic() + level.seconds * 0.97
    position = history.position
    seen = {Board.from_position(earlier) for earlier in history.repeatable()}
    search = Search(seen, forced_capture=is_forced(position))
    moves = _root_moves(history, level, chance or random.Random())

    finished_depth = 0
    gc.disable()  # The search makes no cycles, so collecting garbage would only waste its time.
    try:
        for depth in range(1, level.deepest + 1):
            _put_best_first(search, moves, depth)
            finished_depth = depth
            search.deadline = deadline  # The first round has none, so there is always an answer.
            score = moves[0].score
            sees_the_end = abs(score) > WON and WIN - abs(score) <= depth
            if sees_the_end or (len(moves) == 1 and depth >= 4):
                break
    except OutOfTimeError:
        pass  # The best move so far is already first.
    finally:
        gc.enable()
    line = _as_moves(position, search.principal_variation(moves[0].child))
    return Analysis(line, moves[0].score, finished_depth, search.nodes)


def _root_moves(history: History, level: Level, chance: random.Random) -> list[_RootMove]:
    """Return the legal moves in a random order, each with its own error of judgement."""
    is_opening = len(history.position.black | history.position.red) > 20
    noise = max(level.noise, _OPENING_NOISE if is_opening else 0)
    moves = []
    for move in history.position.legal_moves:
        after = history.play(move)
        child = Board.from_position(after.position)
        moves.append(_RootMove(child, after.quiet_moves, noise=chance.randint(-noise, noise)))
    chance.shuffle(moves)
    return moves


def _put_best_first(search: Search, moves: list[_RootMove], depth: int) -> None:
    """Search each move to a depth. Whenever one beats the first in the list, put it first."""
    first, *others = moves
    first.score = -search.negamax(first.child, depth - 1, -_INFINITY, _INFINITY, 1, first.quiet)
    for move in others:
        alpha = moves[0].score + moves[0].noise - move.noise
        score = search.principal_variation_search(
            move.child, depth - 1, reduction=0, alpha=alpha, beta=_INFINITY, ply=1, quiet=move.quiet
        )
        if score > alpha:
            move.score = score
            moves.remove(move)
            moves.insert(0, move)


def _as_moves(position: Position, boards: list[Board]) -> list[Move]:
    """Return the rules' moves that lead from a position through these boards."""
    line = []
    for board in boards:
        move = next(
            m for m in position.legal_moves if Board.from_position(position.play(m)) == board
        )
        line.append(move)
        position = position.play(move)
    return line
