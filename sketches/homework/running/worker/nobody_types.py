"""Fail at once where work would wait for somebody to type."""

import builtins
import pdb
from typing import NoReturn

from sketches.errors import problem


def install() -> None:
    """Replace `input` and `breakpoint`."""
    builtins.input = _refuse_input
    pdb.set_trace = _refuse_breakpoint  # breakpoint() calls this.


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, but nobody types while the checks run")


def _refuse_breakpoint(**options: object) -> NoReturn:
    fix = "run `python -m pytest` to stop there, and take the line out before you hand in."
    raise problem("breakpoint() cannot stop these checks, since nobody types while they run.", fix)
