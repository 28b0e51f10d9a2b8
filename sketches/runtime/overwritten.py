"""Undo slips such as `py5.frame_rate = 30`, which would outlast the sketch that made them."""

from __future__ import annotations

import sys

from sketches.runtime import internals

_originals: dict[str, object] = {}


def remember_originals() -> None:
    """Note what py5's names stand for, before any sketch has run."""
    _originals.update(vars(sys.modules["py5"]))


def restore() -> None:
    """Take back each value put over a name of py5's. A function, such as a test's mock, stays."""
    if not _originals:  # py5 has not been imported.
        return
    names = vars(sys.modules["py5"])
    for name in internals.public_names() & names.keys():
        if callable(names[name]):
            continue
        if name in _originals:
            names[name] = _originals[name]
        else:  # py5 looks up `width` and its like only if the module has no such name.
            del names[name]
