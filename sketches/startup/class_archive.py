"""Start Java from an archive of its classes, parsed ahead of time. That saves a fifth of a launch.

A launch with no archive has Java list the classes that it loads. When its first sketch starts,
`archive_builder.py` makes the archive from that list in the background.

An archive's name holds a digest of the Java and the jars, so a stale one is never found, and a
checksum, so a corrupt one is never used. Any fault here only costs the time that it would save.
"""

import contextlib
import hashlib
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from sketches.startup import archive_builder, cache, scratch
from sketches.startup.java import Java
from sketches.startup.plain_paths import is_plain

_OLDEST_JAVA = 25  # The bundled one's version. Older ones are untried.
_SECONDS_BETWEEN_TRIES = 600
# A window loads nearly all the classes that a stage does, and more.
_WINDOW, _STAGE = "window", "stage"


class _Archives:
    """The archives for one Java and one class path."""

    def __init__(self, folder: Path, java: Java, jars: list[Path], options: Sequence[str]) -> None:
        self.folder = folder
        self.class_list = scratch.folder() / "classes.txt"
        self.builder: subprocess.Popen[bytes] | None = None
        class_path = os.pathsep.join(map(str, jars))
        self._command = [str(java.home / "bin/java"), *options, "-cp", class_path]
        stamps = [(file.st_size, file.st_mtime_ns) for file in map(os.stat, [java.library, *jars])]
        digest = hashlib.sha256(ascii([self._command, stamps]).encode()).hexdigest()
        self._key = f"java-classes-{digest[:16]}"

    def files(self, kind: str) -> list[Path]:
        return list(self.folder.glob(f"{self._key}-{kind}-*.jsa"))

    def intact(self, kind: str) -> Path | None:
        """Return an archive of this kind that is whole, and delete those that are not."""
        for file in self.files(kind):
            with contextlib.suppress(OSError):
                if file.stem.endswith(f"-{archive_builder.checksum(file)}"):
                    return file
                file.unlink()
        return None

    def build(self, kind: str) -> None:
        """Start the builder. Raise FileExistsError if another launch has done so lately."""
        stem = self.folder / f"{self._key}-{kind}"
        with self.class_list.open("rb") as class_list:
            claim = stem.with_suffix(f".{int(time.time() / _SECONDS_BETWEEN_TRIES)}.claim")
            claim.touch(exist_ok=False)
            # It holds none of this process's pipes, gets none of its signals, and may outlive it.
            self.builder = subprocess.Popen(
                [sys.executable, "-I", "-S", archive_builder.__file__, stem, claim, *self._command],
                stdin=class_list,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=self.folder,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )


_archives: _Archives | None = None
may_build = True  # A process that runs others' code only uses an archive, and never makes one.


def java_options(
    java: Java, jars: list[Path], options: Sequence[str], *, can_open_window: bool
) -> list[str]:
    """Return the options that use the best archive, and list the classes for a better one."""
    global _archives
    folder = cache.folder_for_java()
    if folder is None or java.version < _OLDEST_JAVA or any(map(scratch.holds, jars)):
        return []
    try:
        _archives = _Archives(folder, java, jars, options)
        window = _archives.intact(_WINDOW)
        best = window or _archives.intact(_STAGE)
    except OSError:
        return []
    # Java passes over an archive that does not suit it, and without the log says nothing.
    chosen = [f"-XX:SharedArchiveFile={best}", "-Xshare:auto", "-Xlog:disable"] if best else []
    wants_better = best is None or (can_open_window and not window)
    if may_build and wants_better and is_plain(_archives.class_list):
        chosen.append(f"-XX:DumpLoadedClassList={_archives.class_list}")
    return chosen


def build_soon(*, has_window: bool) -> None:
    """Have the archive built for a sketch that is starting, if there is none yet."""
    if not may_build or _archives is None or _archives.builder is not None:
        return
    with contextlib.suppress(OSError):
        if not (_archives.files(_WINDOW) or (not has_window and _archives.files(_STAGE))):
            _archives.build(_WINDOW if has_window else _STAGE)


def wait_until_built() -> Path | None:
    """Wait for this launch's builder, and return the archive that the next launch will use."""
    if _archives is None:
        return None
    if _archives.builder is not None:
        _archives.builder.wait()
    return _archives.intact(_WINDOW) or _archives.intact(_STAGE)
