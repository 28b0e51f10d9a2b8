"""The lessons and programs that can be run by name. Listing them imports none of them."""

import ast
import importlib.util
from pathlib import Path

LESSONS = {
    name: Path(__file__).parent / "lessons" / f"{name}.py"
    for name in (
        "lifecycle",
        "state",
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
    """Give each program that is installed, with its `__init__.py`. A starter has only one."""
    specs = {name: importlib.util.find_spec(name) for name in _PROGRAMS}
    return {name: Path(spec.origin) for name, spec in specs.items() if spec and spec.origin}


def print_list() -> None:
    """Print the lessons in order and then the programs, each with its docstring's first line."""
    for heading, files in (("Lessons", LESSONS), ("Programs", programs())):
        print(f"{heading}:")
        for name, path in files.items():
            docstring = ast.get_docstring(ast.parse(path.read_bytes())) or ""
            print(f"  {name:12} {docstring.partition(chr(10))[0]}")
    print("Run one with: python -m sketches run NAME [--xray] [--trace]")
