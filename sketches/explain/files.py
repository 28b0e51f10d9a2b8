"""Diagnose a file that a sketch cannot load: it is not there, or it is not what it seems."""

import re
from pathlib import Path

from sketches.errors import WORKING_FOLDER
from sketches.explain.crash import Crash
from sketches.runtime import file_names
from sketches.source.slip import Slip

_PY5S_WORDS = re.compile(
    r"(?:cannot load|Unable to find) (?:shape|.*?file) (.*?)(?:\. error message|$)", re.MULTILINE
)


def missing_file(crash: Crash) -> Slip | None:
    """Python's own `open` found no file."""
    if not (isinstance(crash.error, FileNotFoundError) and crash.error.filename):
        return None
    name = str(crash.error.filename)
    start = getattr(crash.error, WORKING_FOLDER, None) or Path.cwd()
    folders = [start, *([crash.program.folder] if crash.program else [])]
    fix = file_names.advice(name, folders)
    fix = fix or f"check its name. A relative path starts in {start}."
    return crash.slip(f"There is no file {name}.", fix)


def unloaded_file(crash: Crash) -> Slip | None:
    """One of py5's `load_` methods failed."""
    found = _PY5S_WORDS.match(crash.message)
    if found is None or crash.program is None:
        return None
    name, folder = found[1], crash.program.folder
    if crash.called_name == "load_font" and not name.lower().endswith(".vlw"):
        cause = "load_font() reads only Processing's own .vlw files."
        return crash.slip(cause, f'write {crash.prefix}create_font("{name}", 32), with your size.')
    folders = [folder, folder / "data"]
    for file in (folder / name for folder in folders):
        if file.exists():
            return crash.slip(*_why_unusable(file, str(crash.called_name)))
    fix = file_names.advice(name, folders)
    fix = fix or f"check its name. py5 looks in {folder}, and in data/ there."
    return crash.slip(f"The file {name} is missing.", fix)


def _why_unusable(file: Path, method: str) -> tuple[str, str]:
    if file.is_dir():
        return f"{file.name} is a folder.", "give the name of a file that is in it."
    if not file.stat().st_size:
        return f"{file.name} is there, but it is empty.", "download or save it again."
    if file.suffix.lower() == ".svg" and method != "load_shape":
        return f"{file.name} is a shape, and not an image.", "use load_shape() and shape()."
    kind = _image_format(file)
    if kind and method == "load_shape":
        return f"{file.name} is an image, and not a shape.", "use load_image() and image()."
    if kind and kind not in ("PNG", "JPEG", "GIF"):
        cause = f"{file.name} is there, but it is really a {kind} image, which py5 cannot read."
        return cause, "open it in an image editor, and export it as a PNG. Renaming is not enough."
    cause = f"{file.name} is there, but it is damaged, or is not what its name says."
    return cause, "check that another program opens it, and download or save it again."


def _image_format(file: Path) -> str | None:
    from PIL import Image  # Not at the top: a sketch that runs well has no use for it.

    try:
        with Image.open(file) as image:
            return "WebP" if image.format == "WEBP" else image.format
    except OSError:
        return None
