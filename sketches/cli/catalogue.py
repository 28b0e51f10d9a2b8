"""The lessons and programs that can be run by name. Finding them imports none of them."""

import argparse
import importlib.metadata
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
        "game",
    )
}


def programs() -> dict[str, Path]:
    """Return the folder of each package with a `__main__.py`, installed with us or found here."""
    commands = importlib.metadata.entry_points(group="console_scripts")
    ours = [
        command.name
        for command in commands
        if command.dist and command.dist.name == "papplet-classroom"
    ]
    specs = filter(None, map(importlib.util.find_spec, ours))
    folders = [Path(spec.origin).parent for spec in specs if spec.origin]
    folders += sorted(main.parent for main in Path.cwd().glob("*/__main__.py"))
    return {folder.name: folder for folder in folders if folder.name != PACKAGE.name}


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
    if not (path.is_file() or (path / "__main__.py").is_file()):
        known = LESSONS.get(args.sketch) or programs().get(args.sketch)
        if known is not None:
            path, working_folder = known, Path.cwd()  # Never inside the install.
    return Script(path, args.sketch_arguments, args.class_name, working_folder)
