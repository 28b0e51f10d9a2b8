"""Think in a child process. A busy thread would hold Python's lock, and make the window stutter.

Each question gets a process of its own, so cancelling is killing it, and no answer can come late.
"""

import contextlib
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from checkers.club.engine import LEVELS, think
from checkers.club.house_rule import is_forced, under_rule
from checkers.history import History
from checkers.move import Move
from checkers.rules import Position


class Thinker:
    """One question to the engine. Making it starts the process, or raises an OSError."""

    def __init__(self, history: History, level: str) -> None:
        self.history = history
        # The draw rules look back no further than the quiet moves.
        start, *later = history.line()[-history.quiet_moves - 1 :]
        question = [level, time.time(), int(is_forced(start.position)), start.position.fen()]
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                __name__,
                *map(str, question),
                *(str(h.last_move) for h in later),
            ],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,  # Nothing is sent. Its closing says that the window has gone.
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def answer(self) -> list[Move] | None:
        """Give the line once it is ready, None until then, or an empty line if the process died."""
        if self.process.poll() is None:
            return None
        line, position = [], self.history.position
        with contextlib.suppress(ValueError):
            for text in self.process.communicate()[0].split():
                line.append(position.parse_move(text))
                position = position.play(line[-1])
        return line

    def cancel(self) -> None:
        """End the process now."""
        with self.process:
            self.process.kill()


def _answer(level: str, asked_at: str, forced: str, fen: str, *moves: str) -> None:
    def end_with_the_window() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=end_with_the_window, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)  # Drawing comes first.
    history = History(under_rule(Position.from_fen(fen), forced == "1"))
    for move in moves:
        history = history.play(history.position.parse_move(move))
    seconds = LEVELS[level].seconds - max(0, time.time() - float(asked_at))  # Starting up counts.
    print(*think(history, replace(LEVELS[level], seconds=max(seconds, 0.2))).line, flush=True)
    os._exit(0)


if __name__ == "__main__":
    _answer(*sys.argv[1:])
