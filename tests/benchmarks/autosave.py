"""What saving after every move costs a frame, in a real window. Linux, Xvfb.

python -m tests.benchmarks.autosave [FOLDER]

Moves are played in turn with the store switched on and off. The games go in a temporary folder,
inside FOLDER if one is given, so that another disk can be tried.
"""

import os
import statistics
import sys
import tempfile
import time

from checkers.club.pdn.reader import MOST_PLIES
from checkers.club.timeline import Timeline
from checkers.history import History
from checkers.rules import Position
from sketches import run
from tests.commands import python
from tests.desktop import virtual_screen

FRAME = 1 / 60
MOVES = 200
FRAMES_A_MOVE = 4


def long_game(plies):
    """Return a game of this many plies, in which two kings go to and fro."""
    history = History(Position.from_fen("B:W21-26,28-31,K32:BK1,2-4,6-12"))
    for move in ["1-5", "32-27", "5-1", "27-32"] * (plies // 4):
        history = history.play(history.position.parse_move(move))
    return history


def measure(name, history):
    from checkers.club.club_game import ClubGame

    work, gaps = {True: [], False: []}, {True: [], False: []}

    class Timed(ClubGame):
        began, is_saving = 0, True

        def setup(self):
            super().setup()
            self.real_write = self.autosave.write
            self.autosave.write = lambda: self.is_saving and self.real_write()
            self.base = Timeline.ending_at(history)

        def draw(self):
            began = time.perf_counter()
            moves, phase = divmod(self.frame_count - 180, FRAMES_A_MOVE)  # It warms up first.
            if moves > 0:
                gaps[self.is_saving].append(began - self.began)
            if phase == 0:
                self.is_saving, self.timeline = moves % 2 == 0, self.base
                self.play(history.position.parse_move("9-13"))
                if moves >= 0:
                    work[self.is_saving].append(time.perf_counter() - began)
            super().draw()
            self.began = began
            if moves == MOVES:
                report(name, work, gaps)
                self.exit_sketch()

    run(Timed)


def report(name, work, gaps):
    cost = statistics.median(work[True]) - statistics.median(work[False])
    dropped = [sum(gap > 2 * FRAME for gap in gaps[key]) for key in (True, False)]
    print(
        f"{name}: saving takes {cost / FRAME:.2f} of a frame ({cost * 1000:.1f} ms), and the "
        f"slowest saved move {max(work[True]) / FRAME:.2f}; frames dropped in {len(gaps[True])}: "
        f"{dropped[0]} with saving, {dropped[1]} without"
    )


SCENES = {
    f"{MOST_PLIES - 4} plies, near the limit": lambda: long_game(MOST_PLIES - 4),
    "200 plies, a long real game": lambda: long_game(200),
}

if __name__ == "__main__":
    if scene := os.environ.get("AUTOSAVE_SCENE"):
        measure(scene, SCENES[scene]())
    with virtual_screen() as display:
        for scene in SCENES:
            with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as state:
                env = {"DISPLAY": display, "XDG_STATE_HOME": state, "AUTOSAVE_SCENE": scene}
                result = python("-m", __spec__.name, env=env)
                print(result.stdout + result.stderr, end="", flush=True)
