"""The lessons and programs that can be run by name. Finding them imports none of them."""

import argparse
import importlib.util
from pathlib import Path

from sketches.runtime.paths import PACKAGE
from sketches.runtime.script import Script

LESSONS = {
    name: PACKAGE / "lessons" / f"{name}.py"
    for name in (
        "lifecycle",
        "state",
        "classes",
        "events",
        "objects",
        "listeners",
        "dragging",
        "overriding",
        "testing",
    )
}
_PROGRAMS = ("carrotpatch", "rabbits", "checkers")


def programs() -> dict[str, Path]:
    """Return the folder of each program that is installed. A starter has only one."""
    specs = {name: importlib.util.find_spec(name) for name in _PROGRAMS}
    return {name: Path(spec.origin).parent for name, spec in specs.items() if spec and spec.origin}


def add_sketch_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say which sketch a command is for."""
    parser.add_argument(
        "sketch", metavar="FILE|NAME", help="a py5 sketch, a package's folder, or a name from list"
    )
    parser.add_argument(
        "--class", dest="class_name", metavar="NAME", help="which sketch, if the file has several"
    )
    parser.epilog = "Whatever follows -- goes to the sketch, as its own command line."


def chosen_script(args: argparse.Namespace) -> Script:
    """Return the script that those arguments name. A file comes before a lesson of its name."""
    path, working_folder = Path(args.sketch), None
    known = LESSONS | programs()
    if args.sketch in known and not (path.is_file() or (path / "__main__.py").is_file()):
        path, working_folder = known[args.sketch], Path.cwd()  # Never inside the install.
    return Script(path, args.sketch_arguments, args.class_name, working_folder)
