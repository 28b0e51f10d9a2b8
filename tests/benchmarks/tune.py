"""Tune the evaluation by self-play, and rewrite checkers/club/engine/weights.py.

python -m tests.benchmarks.tune [GAMES]

The engine plays itself from random openings. Logistic regression then finds the weights that best
predict each result from the quiet positions, held near the present weights where data is thin.
"""

import multiprocessing
import random
import sys
from pathlib import Path

import numpy as np

from checkers.club.engine import Level, evaluation, think, weights
from checkers.club.engine.bitboard import EVERYWHERE, Board
from checkers.history import History
from checkers.rules import START

TABLES, SINGLES = ("MAN_EARLY", "MAN_LATE", "KING"), ("BACKED", "MAN_STEP", "KING_STEP")
SCALE = 75  # The score at which the odds are e to 1.
STIFFNESS = 0.03


def features(board):
    """Count each feature for the side to move, less the other side's."""
    mine, theirs, kings, is_mine_black = board
    counts, empty = np.zeros(99), EVERYWHERE ^ mine ^ theirs
    for sign, pieces, is_black in ((1, mine, is_mine_black), (-1, theirs, not is_mine_black)):
        men = pieces & ~kings
        table = 0 if men.bit_count() >= evaluation.EARLY else 32
        for offset, group in ((table, men), (64, pieces & kings)):
            for place in evaluation.own_view(group, is_black):
                counts[offset + place] += sign
        ahead = men << 4 | men << 5 if is_black else men >> 4 | men >> 5
        counts[96] += sign * evaluation.backed(men)
        counts[97] += sign * (ahead & empty).bit_count()
        counts[98] += sign * (evaluation.neighbours(pieces & kings) & empty).bit_count()
    return counts


def play(seed):
    """Return (board, result for the side to move) for the quiet positions of one game."""
    chance, history, boards, score = random.Random(seed), History(START), [], 0
    for ply in range(130):
        if history.result or abs(score) > 400:
            break
        position = history.position
        if ply < 6 or chance.random() < 0.01:
            move, boards = chance.choice(position.legal_moves), []
        else:
            analysis = think(history, Level(4, 2), chance)
            move, score = analysis.line[0], analysis.score * (1 if position.turn == "b" else -1)
            board = Board.from_position(position)
            if not board.jumps() and not board.is_threatened():
                boards.append(board)
        history = history.play(move)
    for_black = 0.5 if history.result == "draw" or abs(score) < 130 else float(score > 0)
    return [(board, for_black if board.is_black else 1 - for_black) for board in boards]


def main(games):
    with multiprocessing.Pool() as pool:
        samples = [sample for game in pool.map(play, range(games), 20) for sample in game]
    counts = np.array([features(board) for board, _ in samples])
    results = np.array([result for _, result in samples])
    present = np.hstack([getattr(weights, name) for name in TABLES + SINGLES]).astype(float)
    untuned = np.array([evaluation.evaluate(board) for board, _ in samples]) - counts @ present
    tuned = present.copy()
    for _ in range(8):  # Newton's method.
        expected = 1 / (1 + np.exp(-np.clip((counts @ tuned + untuned) / SCALE, -30, 30)))
        print(f"mean squared error {np.mean((expected - results) ** 2):.5f}")
        slope = counts.T @ (expected - results) / SCALE + STIFFNESS * (tuned - present)
        curve = (counts.T * (expected * (1 - expected))) @ counts / SCALE**2
        tuned -= np.linalg.solve(curve + STIFFNESS * np.eye(99), slope)

    numbers = [round(number) for number in tuned]
    text = f'"""{weights.__doc__}"""\n\n# A row of the board a line, from the piece\'s own side.\n'
    text += "# fmt: off\n"
    for name in TABLES:
        rows = [" ".join(f"{numbers.pop(0):3}," for _ in range(4)) for _ in range(8)]
        text += f"{name} = (\n" + "".join(f"    {row}\n" for row in rows) + ")\n"
    text += "# fmt: on\n" + "".join(f"{name} = {numbers.pop(0)}\n" for name in SINGLES)
    Path(weights.__file__).write_text(text, encoding="utf-8")
    print(f"tuned on {len(samples):,} positions of {games:,} games")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4000)
