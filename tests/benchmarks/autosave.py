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
from checkers.history import History
from checkers.rules import Position
from sketches import run
from tests.commands import python
from tests.desktop import virtual_screen

FRAME = 1 / 60
WARM_UP = 40  # These moves are played before the measured ones.
MOVES = 200
FRAMES_A_MOVE = 6
SCENES = {"the longest game allowed": MOST_PLIES, "a long real game": 300}


def with_move(history, ply):
    """Return the history one move later, in a game in which two kings go to and fro."""
    move = ["1-5", "32-27", "5-1", "27-32"][ply % 4]
    return history.play(history.position.parse_move(move))


def measure(name, plies):
    """Play the last moves of a game of this many plies."""
    from checkers.club.club_game import ClubGame

    history = History(Position.from_fen("B:W21-26,28-31,K32:BK1,2-4,6-12"))
    for ply in range(plies - MOVES - WARM_UP):
        history = with_move(history, ply)
    work, gaps = {True: [], False: []}, {True: [], False: []}

    class Timed(ClubGame):
        began, is_saving = 0, True

        def setup(self):
            super().setup()
            self.show(history)
            write = self.autosave.write
            self.autosave.write = lambda: self.is_saving and write()

        def draw(self):
            began = time.perf_counter()
            moves, phase = divmod(self.frame_count - 1, FRAMES_A_MOVE)
            if self.frame_count > WARM_UP * FRAMES_A_MOVE + 1:
                gaps[self.is_saving].append(began - self.began)
            if moves == WARM_UP + MOVES:
                report(f"{name}, {plies:,} plies", work, gaps)
                self.exit_sketch()
            elif phase == 0:
                self.is_saving = moves % 2 == 0
                self.play(with_move(self.history, self.timeline.index).last_move)
                if moves >= WARM_UP:
                    work[self.is_saving].append(time.perf_counter() - began)
            super().draw()
            self.began = began

    run(Timed)


def report(name, work, gaps):
    cost = statistics.median(work[True]) - statistics.median(work[False])
    dropped = [sum(gap > 2 * FRAME for gap in gaps[key]) for key in (True, False)]
    print(
        f"{name}: saving takes {cost / FRAME:.2f} of a frame ({cost * 1000:.1f} ms), and the "
        f"slowest saved move {max(work[True]) / FRAME:.2f}; frames dropped in {len(gaps[True])}: "
        f"{dropped[0]} with saving, {dropped[1]} without"
    )


def main():
    with virtual_screen() as display:
        for scene in SCENES:
            with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as state:
                env = {"DISPLAY": display, "XDG_STATE_HOME": state, "AUTOSAVE_SCENE": scene}
                result = python("-m", __spec__.name, env=env)
                print(result.stdout + result.stderr, end="", flush=True)


if __name__ == "__main__":
    if scene := os.environ.get("AUTOSAVE_SCENE"):  # Each scene has a process of its own.
        measure(scene, SCENES[scene])
    else:
        main()
