"""Make a class archive: python archive_builder.py STEM CLAIM JAVA_COMMAND... < CLASS_LIST

This runs by itself in the background, so it imports nothing of ours. It may be killed at any
moment: an archive gets its name only when it is whole.
"""

import contextlib
import os
import subprocess
import sys
import time
import zlib
from pathlib import Path

_MOST_ARCHIVES = 8  # Each takes about 25 MB, and each install has up to two.
_HOUR = 60 * 60


def checksum(file: Path) -> str:
    """Return the last part of an archive's name."""
    value = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 18):
            value = zlib.crc32(block, value)
    return f"{value:08x}"


def main(stem: Path, claim: Path, java_command: list[str]) -> None:
    """Build the archive. After a failure the claim stays, and holds off the next try."""
    _make_room(stem.parent)
    classes = _read_class_list()
    if b"SunGraphics2D" not in classes:
        return  # The sketch never drew, so the list lacks most of what the next one needs.
    class_list, partial = (stem.with_suffix(f".{os.getpid()}.{end}") for end in ("list", "partial"))
    try:
        class_list.write_bytes(classes)
        files = [f"-XX:SharedClassListFile={class_list}", f"-XX:SharedArchiveFile={partial}"]
        subprocess.run([*java_command, "-Xshare:dump", *files], check=True, timeout=120)
        partial.chmod(0o600)  # Java makes it read-only, and Windows will not delete such a file.
        partial.replace(f"{stem}-{checksum(partial)}.jsa")
        claim.unlink()
    finally:
        _delete([class_list, partial])


def _read_class_list() -> bytes:
    """Return the whole lines of the list, once Java has stopped adding to it."""
    classes = b""
    for _ in range(10):
        time.sleep(1)
        if not (more := sys.stdin.buffer.read()):
            break
        classes += more
    return classes[: classes.rfind(b"\n") + 1]


def _make_room(folder: Path) -> None:
    """Delete the oldest archives, and whatever killed builders have left."""
    with contextlib.suppress(OSError):
        files = sorted(folder.glob("java-classes-*"), key=os.path.getmtime)
        archives = [file for file in files if file.suffix == ".jsa"]
        old = [file for file in files if file.stat().st_mtime < time.time() - _HOUR]
        _delete(archives[: 1 - _MOST_ARCHIVES] + [file for file in old if file not in archives])


def _delete(files: list[Path]) -> None:
    for file in files:
        with contextlib.suppress(OSError):
            file.chmod(0o600)
            file.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
