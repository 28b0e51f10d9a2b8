"""Play the levels against each other, and hard against py-draughts' SimpleEngine.

python -m tests.benchmarks.match levels
python -m tests.benchmarks.match peer PYTHON

py-draughts is GPL, and imports under the same name as pydraughts. So PYTHON is that of a venv of
its own, with `pip install py-draughts==1.10.1`.
"""

import argparse
import functools
import multiprocessing
import random
import subprocess
import time
from collections import Counter
from dataclasses import replace

from checkers.club.engine import LEVELS, Level, think
from checkers.history import History
from checkers.rules import START

PEER = """
import sys, draughts

class Forced(draughts.AmericanBoard):
    @property
    def legal_moves(self):
        moves = list(super().legal_moves)
        return [move for move in moves if move.captured_list] or moves

engine = draughts.SimpleEngine(depth_limit=60, time_limit=float(sys.argv[1]))
for fen in sys.stdin:
    move = engine.get_best_move(Forced.from_fen(fen.strip()))
    print("-".join(str(square + 1) for square in move.square_list), flush=True)
"""


def openings(count):
    """Give different positions after three random moves, of which none loses material."""
    chance, found = random.Random(0), {}
    while len(found) < count:
        history = History(START)
        for _ in range(3):
            history = history.play(chance.choice(history.position.legal_moves))
        if abs(think(history, Level(6, 0), chance).score) < 50:
            found[history.position.fen()] = history.position
    return list(found)


def play(players, seconds, peer_python, game):
    """Give the first player's result, and each player's seconds and moves."""
    fen, side = game
    history, chance, clock = History(START.from_fen(fen)), random.Random(str(game)), Counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peer = peer_python and subprocess.Popen([peer_python, "-c", PEER, str(seconds)], **pipes)

    def ask_peer(position):
        print(position.fen(), file=peer.stdin, flush=True)
        return position.parse_move(peer.stdout.readline())

    if peer:
        ask_peer(START)  # Its start-up is not thinking time.
    while history.result is None:
        position, began = history.position, time.perf_counter()
        name = players[position.turn != side]
        if len(position.legal_moves) == 1:
            history = history.play(position.legal_moves[0])
            continue
        if name == "peer":
            move = ask_peer(position)
        else:
            move = think(history, replace(LEVELS[name], seconds=seconds), chance).line[0]
        clock.update({name: time.perf_counter() - began, f"{name} moves": 1})
        history = history.play(move)
    if peer:
        peer.communicate()
    return (
        "draws" if history.result == "draw" else "wins" if history.result == side else "losses",
        clock,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["levels", "peer"])
    parser.add_argument("python", nargs="?")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each move")
    args = parser.parse_args()
    games = [(fen, side) for fen in openings(args.games // 2) for side in "br"]
    pairs = [("hard", "peer")] if args.kind == "peer" else [("medium", "easy"), ("hard", "medium")]
    for players in pairs:
        with multiprocessing.Pool() as pool:
            played = pool.map(functools.partial(play, players, args.seconds, args.python), games, 1)
        results = Counter(result for result, _ in played)
        clock = sum((one for _, one in played), Counter())
        score = (results["wins"] + results["draws"] / 2) / len(games)
        pace = ", ".join(f"{p} {clock[p] / clock[p + ' moves'] * 1000:.0f} ms" for p in players)
        print(
            f"{' against '.join(players)}: {score:.1%} {dict(results)}; a move: {pace}", flush=True
        )


if __name__ == "__main__":
    main()
