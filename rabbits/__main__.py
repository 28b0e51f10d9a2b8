"""Play Find the Rabbits: python -m rabbits"""

import argparse
import sys

from rabbits import console
from sketches import run
from sketches.errors import friendly_errors
from sketches.window import add_xray_flags


@friendly_errors()
def main() -> int:
    """Read the command line, and start one of the two views."""
    parser = argparse.ArgumentParser(
        prog="python -m rabbits", description="Find three rabbits that hide in sixteen burrows."
    )
    parser.add_argument("--console", action="store_true", help="play in the terminal")
    parser.add_argument("--seed", type=int, metavar="N", help="hide the rabbits in the same places")
    add_xray_flags(parser)
    args = parser.parse_args()

    if args.console and (args.xray or args.trace):
        parser.error(
            "the console has no hooks to watch: leave out --console, or --xray and --trace"
        )
    if args.console:
        return console.main(args.seed)

    from rabbits.rabbit_finder import RabbitFinder  # This starts Java. The console needs none.

    run(lambda: RabbitFinder(args.seed), xray=args.xray, trace=args.trace)


if __name__ == "__main__":
    sys.exit(main())
