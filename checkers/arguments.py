"""The plain game's command line."""

import argparse

from checkers.developer import Developer
from checkers.fen import InvalidFenError
from checkers.rules import START, Position
from sketches.window import add_xray_flags


def make_parser() -> argparse.ArgumentParser:
    """Make the parser for --fen, --perft and the developer's details."""
    parser = argparse.ArgumentParser(prog="python -m checkers", description="American checkers.")
    parser.add_argument(
        "--fen", type=_position, default=START, help="start from a position, like B:W18,K32:B1,14"
    )
    parser.add_argument("--perft", type=_depth, metavar="N", help="count the games of N moves")
    parser.add_argument("--author", default=Developer.name, help="the name to show")
    parser.add_argument("--email", default=Developer.email, help="the address to show in About")
    parser.add_argument("--university", default=Developer.university, help="likewise")
    add_xray_flags(parser)
    return parser


def _position(text: str) -> Position:
    try:
        return Position.from_fen(text)
    except InvalidFenError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _depth(text: str) -> int:
    if not text.isdecimal() or int(text) > 100:
        raise argparse.ArgumentTypeError(f"give a whole number from 0 to 100, not {text!r}")
    return int(text)
