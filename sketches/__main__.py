"""The classroom tools: python -m sketches COMMAND"""

import argparse
import runpy
import sys
from pathlib import Path

from sketches import catalogue
from sketches.arguments import add_xray_flags
from sketches.assignments.commands import add_commands
from sketches.errors import friendly_errors, report
from sketches.terminal import accept_any_text
from sketches.window import run


def _doctor(args: argparse.Namespace) -> int:
    from sketches.doctor import doctor

    return 0 if doctor() else 1


def _list(args: argparse.Namespace) -> int:
    catalogue.print_list()
    return 0


def _run(args: argparse.Namespace) -> int:
    from sketches.sketch_file import load_sketch

    path = Path(args.sketch)
    if not path.is_file():
        if args.sketch in catalogue.programs():
            sys.argv[1:] = [f"--{flag}" for flag in ("xray", "trace") if getattr(args, flag)]
            runpy.run_module(args.sketch, run_name="__main__")
            return 0
        path = catalogue.LESSONS.get(args.sketch, path)
    try:
        run(load_sketch(path, args.class_name), xray=args.xray, trace=args.trace)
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

    command = commands.add_parser("list", help="list the lessons and programs")
    command.set_defaults(carry_out=_list)

    command = commands.add_parser("run", help="check a sketch's hooks, and open it in a window")
    command.add_argument(
        "sketch", metavar="FILE|NAME", help="a file with a py5.Sketch subclass, or a name from list"
    )
    add_xray_flags(command)
    command.add_argument(
        "--class", dest="class_name", metavar="NAME", help="which sketch, if the file has several"
    )
    command.set_defaults(carry_out=_run)

    add_commands(commands)

    args = parser.parse_args()
    accept_any_text()
    return int(args.carry_out(args))


if __name__ == "__main__":
    sys.exit(main())
