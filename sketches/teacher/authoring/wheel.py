"""Pack the part of `sketches` that a student runs as one wheel.

It has a name and a folder of its own, which a .pth file puts at the end of Python's search path.
So in a venv that has the full package it replaces no file, and the full package is found first.
"""

import base64
import hashlib
import importlib.metadata

from sketches.homework.model import check_suite, files
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.runtime import artwork, paths
from sketches.startup.wheel_files import start_up_files

_NAME = "papplet_classroom_starter"
_TEACHERS_COMMANDS = ("author", "verify", "new", "grade", "review", "merge", "gradescope")
_TEACHERS_CODE = ("teacher/", "assignments/", *(f"cli/{name}.py" for name in _TEACHERS_COMMANDS))
_TEACHERS_LIBRARIES = ("flask", "jinja2", "pyyaml", "ruff", "tqdm")


def with_requirements(suite: CheckSuite) -> Files:
    """Return the wheel, and the requirements.txt that names it."""
    content = _content()
    # With a version of its own, it replaces the wheel of an earlier assignment in the same venv.
    version = f"{importlib.metadata.version('papplet-classroom')}+v{files.digest(content)[:8]}"
    about = f"{_NAME}-{version}.dist-info"
    content[f"{about}/METADATA"] = _metadata(version)
    content[f"{about}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in content.items()]
    content[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    path = f"{check_suite.FOLDER}/{_NAME}-{version}-py3-none-any.whl"
    lines = [f"./{path}", *suite.assignment.requires]
    return {path: files.zipped(content), "requirements.txt": "\n".join([*lines, ""]).encode()}


def _content() -> Files:
    inside = {"sketches/py.typed": b""}
    for path in sorted(
        [
            *paths.PACKAGE.rglob("*.py"),
            *paths.PACKAGE.glob("web/page/*"),
            *paths.PACKAGE.glob("sounds/*"),
        ]
    ):
        name = path.relative_to(paths.PACKAGE).as_posix()
        if not name.startswith(_TEACHERS_CODE):
            inside[f"sketches/{name}"] = path.read_bytes()
    for name in artwork.SUPPLIED:
        inside[f"sketches/images/{name}"] = (paths.ARTWORK_HOME / "images" / name).read_bytes()
    content = {f"{_NAME}/{name}": data for name, data in inside.items()}
    return content | start_up_files(_NAME, folder=_NAME)


def _metadata(version: str) -> bytes:
    lines = ["Metadata-Version: 2.1", f"Name: {_NAME.replace('_', '-')}", f"Version: {version}"]
    lines.append(
        f"Requires-Python: {importlib.metadata.metadata('papplet-classroom')['Requires-Python']}"
    )
    for needed in importlib.metadata.requires("papplet-classroom") or []:
        if "extra ==" not in needed and not needed.lower().startswith(_TEACHERS_LIBRARIES):
            lines.append(f"Requires-Dist: {needed}")
    return "\n".join([*lines, ""]).encode()


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
