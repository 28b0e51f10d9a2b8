"""Reading time against file size, for real games and for hostile text.

python -m tests.benchmarks.pdn
"""

import contextlib
import time

from checkers.club.pdn.reader import split_games
from checkers.club.pdn.replay import PdnError, replay
from checkers.club.pdn.writer import write_pdn
from tests.checkers.table import random_game

TEXTS = {
    "games": "".join(write_pdn(random_game(seed)[-1], {}) for seed in range(10)),
    "one endless game": "1-5 32-28 5-1 28-32 ",
    "open braces": "{ ",
    "open tags": '[a "',
    "open variations": "(",
    "one endless move": "1-",
    "bad games": "11-15 word 22-18 *\n",
    "open set-ups": "/FEN ",
    "one endless heading": "word 1. ",
}


def seconds(piece, size):
    text, began = '[FEN "B:WK32:BK1"] ' + piece * (size // len(piece)), time.process_time()
    for game in split_games(text):
        with contextlib.suppress(PdnError):
            replay(game)
    return time.process_time() - began


if __name__ == "__main__":
    for name, piece in TEXTS.items():
        small, large = seconds(piece, 100_000), seconds(piece, 1_000_000)
        print(f"{name:20} 1 MB in {large:.2f} s, {large / small:.1f} times 100 kB", flush=True)
