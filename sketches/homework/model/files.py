"""A set of files that are written together."""

import hashlib
import io
import json
import zipfile
from collections.abc import Collection
from pathlib import Path

from sketches.errors import problem

Files = dict[str, bytes]  # By relative path, with forward slashes.


def digest(files: Files, salt: str = "") -> str:
    """Return a hash of the files' names and contents."""
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return hashlib.sha256(json.dumps([salt, hashes], sort_keys=True).encode()).hexdigest()[:32]


def write(files: Files, folder: Path) -> None:
    """Write the files below a folder of our own."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_new(files: Files, folder: Path) -> None:
    """Write the files below a user's folder, or none of them if one is there already."""
    fix = "choose a new or empty folder that you can write to."
    try:
        for path in (folder / name for name in files):
            blockers = [parent for parent in path.parents if parent.is_file()]
            if path.exists() or path.is_symlink() or blockers:
                raise problem(f"{(blockers or [path])[0]} exists, so nothing was written.", fix)
        write(files, folder)
    except OSError as error:
        raise problem(f"Cannot write {error.filename or folder}: {error.strerror}.", fix) from None


def add_to_zip(archive: zipfile.ZipFile, name: str, content: bytes, mode: int = 0o644) -> None:
    """Add a file with no date, so that the same files always make the same zip."""
    entry = zipfile.ZipInfo(name)
    entry.create_system = 3  # Unix, so that the permissions count when built on Windows.
    entry.external_attr = (0o100000 | mode) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def zipped(files: Files, executables: Collection[str] = ()) -> bytes:
    """Return the content of a zip of the files."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            add_to_zip(archive, name, data, 0o755 if name in executables else 0o644)
    return content.getvalue()
