"""Read the command line of `python -m sketches`, and hand it to the command's module.

Each such module has `add_arguments(parser)`, and `main(args)`, which returns the exit status.
"""

import argparse
import importlib
import importlib.util
import sys

from sketches.errors import friendly_errors
from sketches.terminal import accept_any_file_name, accept_any_text

COMMANDS = {
    "doctor": "try Java, a window and the checks on this machine",
    "list": "list the lessons and programs",
    "run": "open any py5 sketch in a window, and explain its slips",
    "snap": "save a sketch's picture or animation, with no display",
    "web": "save a sketch as one web page, which needs no Java and no network",
    "check": "check one student's work, step by step",
    "pack": "zip a student's work to hand in, and check that zip",
    "author": "begin an assignment of your own",
    "verify": "prove that an assignment's checks give right grades",
    "new": "write an assignment's starter, or copy a lesson",
    "grade": "grade a class, from the download to the upload",
    "review": "mark a graded class in the browser",
    "merge": "take in the marks from other markers' copies of a class",
    "gradescope": "build an autograder",
}


@friendly_errors()
def main() -> int:
    """Carry out the command. Only its own module is imported."""
    accept_any_file_name()
    accept_any_text()
    words = sys.argv[1:]
    parser = argparse.ArgumentParser(
        prog="python -m sketches", description="Tools for teaching with py5 sketches."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        if importlib.util.find_spec(f"sketches.cli.{name}") is None:
            continue  # A starter leaves out the teacher's commands.
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"sketches.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(main=module.main)

    args = argparse.Namespace(sketch_arguments=[])
    if words[:1] in (["run"], ["snap"]) and "--" in words:
        words, args.sketch_arguments = words[: words.index("--")], words[words.index("--") + 1 :]
    status: int = parser.parse_args(words, args).main(args)
    return status
