"""The computer's way of choosing a move. Read the files in this order:

    bitboard.py              a position as three ints, and its moves
    evaluation.py            how good a position looks, without searching
    search.py                negamax with alpha-beta pruning, and quiescence search
    transposition_table.py   what is known about positions that were searched before
    history_heuristic.py     which moves to try first
    iterative_deepening.py   searching deeper and deeper until the time is up
    process.py               doing all of that in a child process

Each technique has its usual name, so you can look it up in the Chess Programming Wiki.
"""

from checkers.club.engine.iterative_deepening import LEVELS, Analysis, Level, think

__all__ = ["LEVELS", "Analysis", "Level", "think"]
