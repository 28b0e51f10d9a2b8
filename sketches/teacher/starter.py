"""Write a folder that stands alone: a starter, a solution, or a copy of a lesson."""

import importlib.metadata
import json
from pathlib import Path

from sketches.homework import blanks
from sketches.homework.assignment import Assignment
from sketches.homework.files import Files
from sketches.runtime import artwork, paths
from sketches.teacher.handout import handout

_SKETCHES = Path(__file__).parents[1]
_PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.24"]
build-backend = "hatchling.build"

[project]
name = "{name}-homework"
version = "1"
requires-python = ">=3.11"
dependencies = {dependencies}

[tool.hatch.build.targets.wheel]
only-include = ["{name}", "sketches", "images"]
sources = {{ "images" = "sketches/images" }}
dev-mode-dirs = ["."]
"""


def requirements() -> list[str]:
    """Give what this package needs in order to run."""
    needed = importlib.metadata.requires("papplet-classroom") or []
    return [line for line in needed if "extra ==" not in line]


def supporting_files(assignment: Assignment) -> Files:
    """Give `sketches` and the images: all that it takes to run and check the assignment."""
    stored = blanks.handed_out_json(assignment).encode()
    files = {f"sketches/{blanks.HANDED_OUT.relative_to(_SKETCHES).as_posix()}": stored}
    for path in sorted(_SKETCHES.rglob("*.py")):
        files[f"sketches/{path.relative_to(_SKETCHES).as_posix()}"] = path.read_bytes()
    for name in artwork.SUPPLIED:
        files[f"images/{name}"] = (paths.ARTWORK_HOME / "images" / name).read_bytes()
    return files


def starter_files(assignment: Assignment, *, solved: bool = False) -> Files:
    """Give every file of a starter, or of its finished version."""
    package = blanks.solution(assignment)  # This also refuses to make a starter from a starter.
    if not solved:
        package = blanks.blank(assignment)
    dependencies = json.dumps(requirements(), indent=4)
    texts = {f"{assignment.name}/{name}": text for name, text in package.items()} | {
        "HANDOUT.md": handout(assignment),
        "pyproject.toml": _PYPROJECT.format(name=assignment.name, dependencies=dependencies),
    }
    return {path: text.encode() for path, text in texts.items()} | supporting_files(assignment)
