"""The engine's depth, punctuality, memory and endings, and the window while it thinks. Linux, Xvfb.

python -m tests.benchmarks.engine
"""

import random
import statistics
import tempfile
import time

from checkers.club.engine import LEVELS, think
from checkers.history import History
from checkers.rules import Position
from tests.benchmarks.grading import timed
from tests.checkers.table import random_game
from tests.commands import python
from tests.desktop import virtual_screen

ENDINGS = ("B:WK32:BK1,K5", "B:WK5,K32:BK14,K15,K19")
WINDOW = """
import statistics, time
from checkers.club.club_game import ClubGame
from sketches import run

times, answers = {True: [], False: []}, []

class Timed(ClubGame):
    def draw(self):
        began, was_thinking = time.perf_counter(), self.opponent.is_thinking
        super().draw()
        if self.frame_count > 120:
            times[was_thinking].append(time.perf_counter() - began)
        if was_thinking and not self.opponent.is_thinking:
            answers.append(time.perf_counter() - self.asked)
        if self.frame_count % 120 == 0:
            self.asked = time.perf_counter()
            self.ask_for_hint()
        if len(answers) == 8:
            thinking, waiting = (statistics.median(times[key]) * 1000 for key in (True, False))
            print(f"a frame: {thinking:.1f} ms thinking, {waiting:.1f} ms waiting, "
                  f"ratio {thinking / waiting:.2f} (aim: 1.2); slowest answer {max(answers):.2f} s")
            self.exit_sketch()

run(Timed)
"""


def endings():
    for fen in ENDINGS:
        history, plies, chance = History(Position.from_fen(fen)), 0, random.Random(0)
        while history.result is None:
            history, plies = history.play(think(history, LEVELS["hard"], chance).line[0]), plies + 1
        print(f"{fen}: result {history.result} after {plies} plies", flush=True)


def speed():
    positions = [h for seed in range(4) for h in random_game(seed)[:30:6]]
    depths, nodes, seconds = [], [], []
    for history in (h for h in positions if len(h.position.legal_moves) > 1):
        began = time.perf_counter()
        analysis = think(history, LEVELS["hard"])
        seconds.append(time.perf_counter() - began)
        depths.append(analysis.depth)
        nodes.append(analysis.nodes / seconds[-1])
    print(
        f"depth in {len(depths)} positions: median {statistics.median(depths)}, least {min(depths)}"
    )
    print(f"{statistics.median(nodes):,.0f} nodes/s; longest 1 s search {max(seconds):.2f} s")
    _, peak = timed("-m", "checkers", "--best-move", "--seconds", "20")
    print(f"peak memory of a 20 s search: {peak:.0f} MB (aim: 200)", flush=True)


if __name__ == "__main__":
    speed()
    with virtual_screen() as display, tempfile.TemporaryDirectory() as state:
        print(
            python("-c", WINDOW, env={"DISPLAY": display, "XDG_STATE_HOME": state}).stdout, end=""
        )
    endings()
