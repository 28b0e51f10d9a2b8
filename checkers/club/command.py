"""The club's part of the command line. checkers/__main__.py calls these three functions."""

import argparse
import contextlib
import sys
from dataclasses import replace
from pathlib import Path

from checkers.arguments import refuse_window_flags
from checkers.club.engine import LEVELS, Level, think
from checkers.club.house_rule import under_rule
from checkers.club.opponent import SIDES, Settings
from checkers.club.pdn.files import open_game, read_games
from checkers.club.pdn.replay import PdnError, replay
from checkers.developer import Developer
from checkers.history import History
from checkers.perft import print_perft
from checkers.rules import NAMES, START, Position
from sketches import run
from sketches.arguments import at_least
from sketches.errors import problem
from sketches.terminal import accept_any_text

# What each way of starting can use. The first that was given decides, and other flags are refused.
_GOES_WITH = {
    "--verify": ["--no-forced-capture"],
    "--best-move": ["--fen", "--no-forced-capture", "--level", "--seconds"],
    "--plain": ["--fen", "--perft"],
    "--perft": ["--fen", "--no-forced-capture"],
    "FILE.pdn": ["--game", "--computer", "--level"],
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add the club's flags to the plain game's."""
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE.pdn", help="open a saved game")
    parser.add_argument("--game", type=at_least(1), metavar="N", help="which game of the file")
    parser.add_argument("--no-forced-capture", action="store_true", help="jumping is optional")
    parser.add_argument("--computer", choices=list(SIDES), help="the side that it plays")
    parser.add_argument("--level", choices=list(LEVELS), help="how well it plays (default: medium)")
    parser.add_argument("--seconds", type=_seconds, metavar="S", help="how long --best-move thinks")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="the game with none of these extras")
    mode.add_argument("--verify", type=Path, metavar="FILE", help="replay each game of a PDN file")
    mode.add_argument("--best-move", action="store_true", help="print the engine's move")


def check_flags(args: argparse.Namespace) -> None:
    """Raise SketchError for a flag that would do nothing."""
    is_given = {
        "--verify": args.verify,
        "--best-move": args.best_move,
        "--plain": args.plain,
        "--perft": args.perft is not None,
        "FILE.pdn": args.file,
        "--game": args.game,
        "--fen": args.fen is not START,
        "--no-forced-capture": args.no_forced_capture,
        "--computer": args.computer,
        "--level": args.level,
        "--seconds": args.seconds,
    }
    given = [flag for flag in is_given if is_given[flag]]
    if given and given[0] in _GOES_WITH:
        first, *others = given
        for flag in others:
            if flag not in _GOES_WITH[first]:
                raise problem(f"{flag} does not go with {first}.", "leave out one of them.")
    if args.game and not args.file:
        raise problem("--game picks a game of a file.", "name the file too.")
    if args.seconds and not args.best_move:
        raise problem("--seconds is the time for --best-move.", "add that, or use --level.")
    if args.verify or args.best_move:
        refuse_window_flags(args, given[0])


def run_command(args: argparse.Namespace) -> None:
    """Print what the flags ask for, or else open the club game's window."""
    accept_any_text()
    forced_capture = not args.no_forced_capture
    position = under_rule(args.fen, forced_capture=forced_capture)
    try:
        if args.perft is not None:
            print_perft(position, args.perft)
        elif args.best_move:
            print_best_move(position, LEVELS[args.level or "hard"], args.seconds)
        elif args.verify:
            sys.exit(verify(args.verify, forced_capture=forced_capture))
        else:
            open_window(position, args)
    except PdnError as error:
        sys.exit(str(error))


def open_window(position: Position, args: argparse.Namespace) -> None:
    """Open the club game, at a position or with a game from a file."""
    opened = open_game(args.file, args.game or 1) if args.file else None
    developer = Developer(args.author, args.email, args.university)
    settings = Settings(SIDES.get(args.computer), args.level or Settings.level)

    from checkers.club.club_game import ClubGame  # Importing a sketch starts Java.

    def make_game() -> ClubGame:
        game = ClubGame(position, developer, settings)
        if opened is not None:
            game.files.show_opened(opened)
        return game

    run(make_game)


def print_best_move(position: Position, level: Level, seconds: float | None) -> None:
    """Print what the engine found, with its move as the last line."""
    if not position.legal_moves:
        sys.exit(f"{NAMES[position.turn]} has no legal move.")
    analysis = think(History(position), replace(level, seconds=seconds or level.seconds))
    print(f"depth {analysis.depth}, {analysis.nodes:,} positions, score {analysis.score:+}")
    print("line:", *analysis.line)
    print(analysis.line[0])


def verify(path: Path, *, forced_capture: bool) -> int:
    """Print each game's last position or its error, and return the exit status."""
    status = 0
    for number, game in enumerate(read_games(path), 1):
        try:
            print(f"{number}: {replay(game, forced_capture=forced_capture).position.fen()}")
        except PdnError as error:
            print(f"{number}: error: {error}")
            status = 1
    return status


def _seconds(text: str) -> float:
    """Return the number that --seconds gives, or make argparse report what is wrong with it."""
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 3600:
            return float(text)
    raise argparse.ArgumentTypeError(f"give a number above 0 and up to 3600, not {text!r}")
