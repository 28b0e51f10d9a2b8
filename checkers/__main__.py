"""Play checkers: python -m checkers"""

from checkers.arguments import make_parser
from checkers.developer import Developer
from checkers.rules import Position, perft
from sketches import run
from sketches.errors import friendly_errors


def print_perft(position: Position, depth: int) -> None:
    """Print the count after each first move, which helps to find a bug, and then the total."""
    total = 0 if depth else 1
    for move in position.legal_moves if depth else ():
        count = perft(position.play(move), depth - 1)
        print(f"{move}: {count}", flush=True)
        total += count
    print(total)


@friendly_errors()
def main() -> None:
    """Read the command line, and count moves or open the window."""
    args = make_parser().parse_args()
    if args.perft is not None:
        print_perft(args.fen, args.perft)
        return

    from checkers.checker_game import CheckerGame  # This starts Java. Counting needs none.

    developer = Developer(args.author, args.email, args.university)
    run(lambda: CheckerGame(args.fen, developer), xray=args.xray, trace=args.trace)


if __name__ == "__main__":
    main()
