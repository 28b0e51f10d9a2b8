"""Play the engine against an earlier commit's, against py-draughts, or level against level.

python -m tests.benchmarks.match commit cf078af --games 200
python -m tests.benchmarks.match peer PYTHON
python -m tests.benchmarks.match levels

Each player is a process that reads a game from each line, and prints a move. py-draughts is GPL,
and imports under the same name as pydraughts. So PYTHON is that of a venv of its own, with
`pip install py-draughts==1.10.1`.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from checkers.club.engine import Level, think
from checkers.history import History
from checkers.rules import START
from tests.commands import ROOT

OURS = """
import dataclasses, sys
from checkers.club.engine import LEVELS, think
from checkers.history import History
from checkers.rules import Position

level = dataclasses.replace(LEVELS[sys.argv[2]], seconds=float(sys.argv[1]))
for line in sys.stdin:
    _, fen, *moves = line.split()
    history = History(Position.from_fen(fen))
    for move in moves:
        history = history.play(history.position.parse_move(move))
    print(think(history, level).line[0], flush=True)
"""
# Between two commits, time is processor time, so other programs cannot disturb the match.
ON_THE_PROCESSORS_CLOCK = "import time; time.monotonic = time.process_time" + OURS
PEER = """
import sys, draughts

class Forced(draughts.AmericanBoard):
    @property
    def legal_moves(self):
        moves = list(super().legal_moves)
        return [move for move in moves if move.captured_list] or moves

engine = draughts.SimpleEngine(depth_limit=60, time_limit=float(sys.argv[1]))
for line in sys.stdin:
    move = engine.get_best_move(Forced.from_fen(line.split()[0]))
    print("-".join(str(square + 1) for square in move.square_list), flush=True)
"""


class Player:
    """An engine in a process. It imports `checkers` from its folder."""

    def __init__(self, name, seconds, level="hard", folder=ROOT, python=sys.executable, code=OURS):
        self.name, self.seconds, self.moves = name, 0, 0
        command = [python, "-c", code, str(seconds), level]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(command, cwd=folder, **pipes)
        self.choose(History(START))
        self.seconds = self.moves = 0  # Its start-up is not thinking time.

    def choose(self, history):
        start, *later = history.line()[-history.quiet_moves - 1 :]
        game = [history.position.fen(), start.position.fen(), *(h.last_move for h in later)]
        began = time.perf_counter()
        print(*game, file=self.process.stdin, flush=True)
        move = history.position.parse_move(self.process.stdout.readline())
        self.seconds, self.moves = self.seconds + time.perf_counter() - began, self.moves + 1
        return move


def openings(count):
    """Return different positions after a few random moves, of which none loses material."""
    chance, found = random.Random(0), set()
    while len(found) < count:
        history = History(START)
        for _ in range(chance.choice([3, 4])):
            history = history.play(chance.choice(history.position.legal_moves))
        if history.position not in found and abs(think(history, Level(6, 0), chance).score) < 50:
            found.add(history.position)
            yield history.position


def play(position, players):
    history = History(position)
    while history.result is None:
        moves = history.position.legal_moves
        player = players[history.position.turn]
        history = history.play(moves[0] if len(moves) == 1 else player.choose(history))
    return history.result


def match(first, second, games):
    """Play each opening from both sides, and print the first player's score."""
    points = Counter()
    for position in openings(games // 2):
        for side, other in ("br", "rb"):
            points[
                {side: 1, "draw": 0.5, other: 0}[play(position, {side: first, other: second})]
            ] += 1
    played = points.total()
    score = (points[1] + points[0.5] / 2) / played
    error = (sum(n * (p - score) ** 2 for p, n in points.items())) ** 0.5 / played
    pace = ", ".join(f"{p.name} {p.seconds / p.moves * 1000:.1f} ms" for p in (first, second))
    print(
        f"{first.name} against {second.name}: {score:.1%} (standard error {error:.1%}); "
        f"won {points[1]}, drawn {points[0.5]}, lost {points[0]}; a move: {pace}",
        flush=True,
    )
    for player in (first, second):
        player.process.communicate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["commit", "peer", "levels"])
    parser.add_argument("which", nargs="?", help="the commit, or the peer's Python")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each move")
    args = parser.parse_args()
    if args.kind == "levels":
        for pair in [("medium", "easy"), ("hard", "medium")]:
            match(*(Player(level, args.seconds, level) for level in pair), args.games)
    elif args.kind == "peer":
        peer = Player("peer", args.seconds, python=args.which, code=PEER)
        match(Player("hard", args.seconds), peer, args.games)
    else:
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, "commit.zip")
            subprocess.run(["git", "archive", "-o", archive, args.which], cwd=ROOT, check=True)
            shutil.unpack_archive(archive, folder)
            earlier = Player(args.which, args.seconds, folder=folder, code=ON_THE_PROCESSORS_CLOCK)
            match(Player("hard", args.seconds, code=ON_THE_PROCESSORS_CLOCK), earlier, args.games)


if __name__ == "__main__":
    main()
