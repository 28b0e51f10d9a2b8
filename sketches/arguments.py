"""What the commands' parsers share."""

import argparse
from collections.abc import Callable


def add_xray_flags(parser: argparse.ArgumentParser) -> None:
    """Give a command the flags --xray and --trace, whose values go to `run`."""
    parser.add_argument("--xray", action="store_true", help="show hooks, calls and objects")
    parser.add_argument("--trace", action="store_true", help="print the calls of each event")


def window_flags(args: argparse.Namespace) -> list[str]:
    """Return those flags of `add_xray_flags` that were given, for refusing them with no window."""
    return [f"--{name}" for name in ("xray", "trace") if getattr(args, name)]


def at_least(least: int, most: int | None = None) -> Callable[[str], int]:
    """Make an argparse type for a whole number within limits."""

    def whole_number(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= (most or int(text)):
            return int(text)
        limits = f"from {least} to {most}" if most else f"of {least} or more"
        raise argparse.ArgumentTypeError(f"give a whole number {limits}, not {text!r}")

    return whole_number
