"""The options that every program shares, and the types of arguments."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence

from sketches.runtime.launches import Options

_HELP = {
    "xray": "show hooks, calls and objects, and take in each saved change",
    "trace": "print the calls of each event",
    "watch": "take in each saved change while the sketch runs",
    "full_screen": "fill the screen; F11 or Alt+Enter switches to a window",
}
_FLAGS = {name: f"--{name.replace('_', '-')}" for name in Options._fields}

_parsed: set[str] = set()  # A parser also accepts a shortened flag, which sys.argv would not show.


class _Flag(argparse.Action):
    def __call__(self, parser: object, args: argparse.Namespace, *more: object) -> None:
        setattr(args, self.dest, True)
        _parsed.add(self.dest)


def add_xray_flags(parser: argparse.ArgumentParser) -> None:
    """Let a command's parser accept and describe the flags that `sketches.run` acts on."""
    for name, flag in _FLAGS.items():
        parser.add_argument(flag, action=_Flag, nargs=0, default=False, help=_HELP[name])


def window_flags(args: argparse.Namespace) -> list[str]:
    """Return those flags of `add_xray_flags` that were given, for refusing them with no window."""
    return [flag for name, flag in _FLAGS.items() if getattr(args, name)]


def command_line_options(words: Sequence[str]) -> Options:
    """Return the options that are among some words, or that a parser of ours has accepted."""
    return Options(*(name in _parsed or flag in words for name, flag in _FLAGS.items()))


def add_timeout(parser: argparse.ArgumentParser) -> None:
    """Add --timeout, for the commands that run checks."""
    from sketches.homework.model.limits import SECONDS

    parser.add_argument(
        "--timeout",
        type=at_least(1),
        default=SECONDS,
        metavar="SECONDS",
        help="the time limit of each check (default: %(default)s)",
    )


def at_least(least: int, most: int | None = None) -> Callable[[str], int]:
    """Make an argparse type for a whole number within limits."""

    def whole_number(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= (most or int(text)):
            return int(text)
        limits = f"from {least} to {most}" if most else f"of {least} or more"
        raise argparse.ArgumentTypeError(f"give a whole number {limits}, not {text!r}")

    return whole_number
