"""What the evaluation's features are worth. Written by `python -m tests.benchmarks.tune`."""

MAN_EARLY = (106,) * 4 + (100,) * 28
MAN_LATE = (100,) * 16 + (104,) * 8 + (110,) * 8
KING = (132,) * 8 + (138,) * 16 + (132,) * 8
BACKED = 1
MAN_STEP = 2
KING_STEP = 2
