"""Give back the memory of closed sketches, which neither collector is in a hurry to do.

To Python a canvas is a small object, and Java would sooner grow its heap than scan all of it.
"""

import gc
import itertools

import jpype

_SKETCHES_BETWEEN_COLLECTIONS = 16
_closed = itertools.count(1)


def note_closed_sketch() -> None:
    """Run both collectors after every few sketches. Python's goes first, as it holds Java's."""
    if next(_closed) % _SKETCHES_BETWEEN_COLLECTIONS == 0:
        gc.collect()
        jpype.JClass("java.lang.System").gc()
