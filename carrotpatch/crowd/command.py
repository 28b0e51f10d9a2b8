"""The flag --crowd of `python -m carrotpatch`."""

import argparse

from carrotpatch.options import HINT
from sketches import run
from sketches.arguments import at_least


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add --crowd."""
    parser.add_argument("--crowd", type=at_least(0, 5000), metavar="N", help="start with N rabbits")


def is_chosen(options: argparse.Namespace) -> bool:
    """Return whether --crowd was given."""
    return options.crowd is not None


def start(options: argparse.Namespace) -> None:
    """Open the crowded patch."""
    from carrotpatch.crowd.crowded_patch import CrowdedPatch  # This import starts Java.

    run(lambda: CrowdedPatch(rabbits=options.crowd), hint=HINT)
