"""The club's part of the command line."""

import argparse
import sys
from pathlib import Path

from checkers.club import files
from checkers.club.house_rule import under_rule
from checkers.club.pdn_reader import read_games
from checkers.club.pdn_replay import replay
from checkers.club.pdn_tokens import PdnError
from checkers.developer import Developer
from checkers.rules import START
from sketches import run
from sketches.arguments import at_least
from sketches.errors import problem
from sketches.terminal import accept_any_text


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add the club's flags."""
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE.pdn", help="open a saved game")
    parser.add_argument("--game", type=at_least(1), metavar="N", help="which game of the file")
    parser.add_argument("--no-forced-capture", action="store_true", help="jumping is optional")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="the game with none of these extras")
    mode.add_argument("--verify", type=Path, metavar="FILE", help="replay each game of a PDN file")


def carry_out(args: argparse.Namespace) -> bool:
    """Do what the flags ask, and say whether that leaves nothing for the plain game to do."""
    _check(args)
    args.fen = under_rule(args.fen, not args.no_forced_capture)
    if args.plain or args.perft is not None:
        return False
    accept_any_text()
    try:
        if args.verify:
            sys.exit(verify(args.verify))
        opened = files.open_game(args.file, args.game or 1) if args.file else None
    except PdnError as error:
        sys.exit(str(error))

    from checkers.club.saving_game import SavingGame as ClubGame

    def make_game() -> ClubGame:
        game = ClubGame(args.fen, Developer(args.author, args.email, args.university))
        if opened is not None:
            game.take_up(opened)
        return game

    run(make_game, xray=args.xray, trace=args.trace)


def _check(args: argparse.Namespace) -> None:
    if args.game and not args.file:
        raise problem("--game picks a game of a file.", "name the file too.")
    if args.file and (args.fen is not START or args.no_forced_capture or args.perft is not None):
        raise problem("A file has its own position and rules.", "leave out the file, or the flag.")
    if args.plain and (args.file or args.no_forced_capture):
        raise problem("The plain game has no files and no house rule.", "leave out --plain.")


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
