"""Find the file that a sketch meant, when it asked for one that is not there."""

import contextlib
import os
from os import listdir  # A worker replaces `os.listdir` by one that calls `in_any_case`.
from pathlib import Path

from sketches.source import spelling


def in_any_case(folder: Path, name: str) -> Path | None:
    """Return the file that Windows would find for a name: with any capitals, and either slash."""
    found = folder
    for part in Path(name.replace("\\", "/")).parts:
        names = []
        with contextlib.suppress(OSError, ValueError):
            names = [part] if os.access(found / part, os.F_OK) else sorted(listdir(found))  # noqa: PTH208
        alike = [entry for entry in names if entry.casefold() == part.casefold()]
        if not alike:
            return None
        found /= alike[0]
    return found


def advice(name: str, folders: list[Path]) -> str | None:
    """Return the fix, if one of the folders has a file that is nearly so named."""
    for folder in folders:
        if (found := in_any_case(folder, name)) and found != folder / name:
            why = "Use /, and not \\." if "\\" in name else "Capital letters count."
            return f'write "{_written(found, folder, name)}", as the file is named. {why}'
    stem = _stem(Path(name))
    for folder in folders:
        nearby = [*(folder / name).parent.glob("*.*"), *folder.glob("*.*"), *folder.glob("*/*.*")]
        files = {_stem(file): file for file in sorted(nearby) if _is_data(file, like=Path(name))}
        if meant := stem if stem in files else spelling.closest(stem, files):
            return f'there is a file "{_written(files[meant], folder, name)}". Did you mean that?'
    return None


def _stem(file: Path) -> str:
    """Windows hides a file's suffix, so fox.png is often saved as fox.png.png."""
    return file.name.partition(".")[0]


def _is_data(file: Path, like: Path) -> bool:
    pictures = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg"}
    wanted = like.suffix.lower()
    suffixes = {suffix.lower() for suffix in file.suffixes}
    is_same_kind = wanted in suffixes or (wanted in {"", *pictures} and bool(suffixes & pictures))
    return is_same_kind and not file.parent.name.startswith(".") and file.is_file()


def _written(file: Path, folder: Path, asked: str) -> str:
    return (file if Path(asked).is_absolute() else file.relative_to(folder)).as_posix()
