"""The club's part of the command line."""

import argparse
import contextlib
import sys
from dataclasses import replace
from pathlib import Path

from checkers.club import files
from checkers.club.engine import LEVELS, Level, think
from checkers.club.house_rule import under_rule
from checkers.club.pdn_reader import read_games
from checkers.club.pdn_replay import replay
from checkers.club.pdn_tokens import PdnError
from checkers.developer import Developer
from checkers.history import History
from checkers.perft import print_perft
from checkers.rules import NAMES, START, Position
from sketches import run
from sketches.arguments import at_least
from sketches.errors import problem
from sketches.terminal import accept_any_text


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add the club's flags."""
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE.pdn", help="open a saved game")
    parser.add_argument("--game", type=at_least(1), metavar="N", help="which game of the file")
    parser.add_argument("--no-forced-capture", action="store_true", help="jumping is optional")
    parser.add_argument("--computer", choices=["red", "black"], help="the side that it plays")
    parser.add_argument("--level", choices=list(LEVELS), help="how well it plays (default: medium)")
    parser.add_argument("--seconds", type=_seconds, metavar="S", help="how long --best-move thinks")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="the game with none of these extras")
    mode.add_argument("--verify", type=Path, metavar="FILE", help="replay each game of a PDN file")
    mode.add_argument("--best-move", action="store_true", help="print the engine's move")


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 3600:
            return float(text)
    raise argparse.ArgumentTypeError(f"give a number above 0 and up to 3600, not {text!r}")


def run_command(args: argparse.Namespace) -> None:
    """Do what the flags ask."""
    args.fen = under_rule(args.fen, not args.no_forced_capture)
    if args.perft is not None:
        print_perft(args.fen, args.perft)
        return
    if args.best_move:
        print_best_move(args.fen, LEVELS[args.level or "hard"], args.seconds)
        return
    accept_any_text()
    try:
        if args.verify:
            sys.exit(verify(args.verify))
        opened = files.open_game(args.file, args.game or 1) if args.file else None
    except PdnError as error:
        sys.exit(str(error))

    from checkers.club.club_game import ClubGame

    def make_game() -> ClubGame:
        game = ClubGame(args.fen, Developer(args.author, args.email, args.university))
        game.computer, game.level = args.computer and args.computer[0], args.level or game.level
        if opened is not None:
            game.take_up(opened)
        return game

    run(make_game)


def check_flags(args: argparse.Namespace) -> None:
    """Refuse flags that do not go together."""
    if args.game and not args.file:
        raise problem("--game picks a game of a file.", "name the file too.")
    if args.file and (args.fen is not START or args.no_forced_capture or args.perft is not None):
        raise problem("A file has its own position and rules.", "leave out the file, or the flag.")
    if args.plain and (args.file or args.no_forced_capture or args.computer or args.level):
        raise problem("The plain game has no files, house rule or computer.", "leave out --plain.")
    if args.perft is not None and (args.best_move or args.verify):
        raise problem("--perft is a command of its own.", "leave out --perft, or the other flag.")
    if (args.seconds and not args.best_move) or (args.best_move and args.file):
        raise problem("These flags do not go together.", "write --best-move --fen FEN --seconds S.")


def print_best_move(position: Position, level: Level, seconds: float | None) -> None:
    """Print what the engine found, with its move as the last line."""
    if not position.legal_moves:
        sys.exit(f"{NAMES[position.turn]} has no legal move.")
    thought = think(History(position), replace(level, seconds=seconds or level.seconds))
    print(f"depth {thought.depth}, {thought.nodes:,} positions, score {thought.score:+}")
    print("line:", *thought.line)
    print(thought.line[0])


def verify(path: Path) -> int:
    """Print each game's last position or its error, and give the exit status."""
    status = 0
    for number, game in enumerate(read_games(path), 1):
        try:
            print(f"{number}: {replay(game).position.fen()}")
        except PdnError as error:
            print(f"{number}: error: {error}")
            status = 1
    return status
