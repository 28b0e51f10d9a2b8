"""Open the Carrot Patch: python -m carrotpatch"""

import argparse

from carrotpatch.animal import Animal
from sketches import run
from sketches.arguments import add_xray_flags
from sketches.errors import friendly_errors


@friendly_errors()
def main() -> None:
    """Read the command line, and open the window."""
    parser = argparse.ArgumentParser(
        prog="python -m carrotpatch",
        description="A garden with carrots, rabbits and wolves. Drag an animal, or click a rabbit.",
        epilog="Keys: R adds a rabbit, W adds a wolf, D removes the animal under the mouse.",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="put animals in the same places")
    add_xray_flags(parser)
    args = parser.parse_args()

    from carrotpatch.carrot_patch import CarrotPatch  # This starts Java, so --help comes first.

    Animal.rand_gen.seed(args.seed)
    run(CarrotPatch, xray=args.xray, trace=args.trace)


if __name__ == "__main__":
    main()
