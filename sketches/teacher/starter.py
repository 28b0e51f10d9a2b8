"""Write a folder that stands alone: a starter, or its finished version."""

import importlib.metadata
from dataclasses import replace

from sketches.homework import assignment as assignments
from sketches.homework import kit as kits
from sketches.homework.examples import HIDDEN_PREFIX
from sketches.homework.files import Files
from sketches.homework.kit import Kit
from sketches.runtime import artwork, paths
from sketches.teacher.handout import handout
from sketches.teacher.original import Original, check_files

_TEACHERS_COMMANDS = ("author", "verify", "new", "grade", "gradescope")
_TEACHERS_CODE = ("teacher/", "assignments/", *(f"cli/{name}.py" for name in _TEACHERS_COMMANDS))
_TEACHERS_LIBRARIES = ("jinja2", "pyyaml", "tqdm")
_IGNORED = ".venv/\n__pycache__/\ncheck-pictures/\n"


def requirements(kit: Kit) -> bytes:
    """Return the requirements.txt of a student."""
    ours = [
        line
        for line in importlib.metadata.requires("papplet-classroom") or []
        if "extra ==" not in line and not line.lower().startswith(_TEACHERS_LIBRARIES)
    ]
    return "".join(f"{line}\n" for line in [*ours, *kit.assignment.requires]).encode()


def students_sketches() -> Files:
    """Return the part of `sketches` that a student runs, with its artwork."""
    files = {}
    for path in sorted(paths.PACKAGE.rglob("*.py")):
        name = path.relative_to(paths.PACKAGE).as_posix()
        if not name.startswith(_TEACHERS_CODE):
            files[f"sketches/{name}"] = path.read_bytes()
    for name in artwork.SUPPLIED:
        files[f"sketches/images/{name}"] = (paths.ARTWORK_HOME / "images" / name).read_bytes()
    return files


def starter_files(original: Original, proved: Kit, *, solved: bool = False) -> Files:
    """Return every file of a starter, or of its finished version."""
    visible = [assignments.FILE, *check_files(original.folder, kits.CHECKS)]
    students_kit = replace(
        proved,
        checks={name: proved.checks[name] for name in visible},
        pictures={n: one for n, one in proved.pictures.items() if not n.startswith(HIDDEN_PREFIX)},
    )
    return {
        **original.as_work(original.solution if solved else proved.blank),
        "HANDOUT.md": handout(original, proved).encode(),
        "requirements.txt": requirements(proved),
        ".gitignore": _IGNORED.encode(),
        **kits.stored(students_kit),
        **students_sketches(),
    }
