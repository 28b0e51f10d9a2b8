"""Think in a child process. A busy thread would hold Python's lock, and make the window stutter.

Each question gets a process of its own. Cancelling kills it, so no answer can come late.
"""

import contextlib
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from checkers.club.engine.iterative_deepening import LEVELS, think
from checkers.club.house_rule import is_forced, under_rule
from checkers.history import History
from checkers.move import Move
from checkers.rules import Position


class EngineProcess:
    """One question to the engine. Making it starts the process, or raises OSError."""

    def __init__(self, history: History, level: str) -> None:
        self.history = history
        # The draw rules look back no further than the quiet moves.
        start, *later = history.line()[-history.quiet_moves - 1 :]
        question = [level, time.time(), int(is_forced(start.position)), start.position.fen()]
        question += [step.last_move for step in later]
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, *map(str, question)],
            cwd=Path(__file__).parents[3],
            stdin=subprocess.PIPE,  # Nothing is sent, but the child exits when this pipe closes.
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def answer(self) -> list[Move] | None:
        """Return the best line, or None until it is ready. It is empty if the process died."""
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
    """Print the best line. This runs in the child process."""

    def end_with_the_window() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=end_with_the_window, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)  # A lower priority lets the window draw first.
    history = History(under_rule(Position.from_fen(fen), forced_capture=forced == "1"))
    for move in moves:
        history = history.play(history.position.parse_move(move))
    seconds = LEVELS[level].seconds - max(0, time.time() - float(asked_at))  # Starting up counts.
    print(*think(history, replace(LEVELS[level], seconds=max(seconds, 0.2))).line, flush=True)
    os._exit(0)


if __name__ == "__main__":
    _answer(*sys.argv[1:])
