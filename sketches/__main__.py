"""The classroom tools: python -m sketches COMMAND"""

import argparse
import sys
from pathlib import Path

from sketches.errors import friendly_errors, report
from sketches.terminal import accept_any_text
from sketches.window import run


def _doctor(args: argparse.Namespace) -> int:
    from sketches.doctor import doctor

    return 0 if doctor() else 1


def _run(args: argparse.Namespace) -> int:
    from sketches.sketch_file import load_sketch

    try:
        run(load_sketch(args.file, args.class_name))
    except Exception as error:  # From the file's top level, or from the sketch's __init__.
        report(error)
        return 1


@friendly_errors()
def main() -> int:
    """Read the command line, and carry out its command."""
    parser = argparse.ArgumentParser(
        prog="python -m sketches", description="Tools for teaching with py5 sketches."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("doctor", help="check Java, the display, fonts and images")
    command.set_defaults(carry_out=_doctor)

    command = commands.add_parser("run", help="check a sketch's hooks, and open it in a window")
    command.add_argument(
        "file", type=Path, metavar="FILE", help="a file with a py5.Sketch subclass"
    )
    command.add_argument(
        "--class", dest="class_name", metavar="NAME", help="which sketch, if the file has several"
    )
    command.set_defaults(carry_out=_run)

    args = parser.parse_args()
    accept_any_text()
    return int(args.carry_out(args))


if __name__ == "__main__":
    sys.exit(main())
