"""What a worker may read and write. Both walls enforce this one list."""

import os
import site
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from sketches.runtime.paths import ARTWORK_HOME, PACKAGE

# Shared libraries, fonts, time zones, and what Java asks about the processor and the memory.
_OF_THE_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /nix/store /etc/ld.so.cache
    /etc/fonts /usr/share/fontconfig /usr/share/fonts /usr/local/share/fonts /var/cache/fontconfig
    /etc/localtime /etc/timezone /usr/share/zoneinfo /usr/share/locale /etc/mime.types
    /proc/self /proc/cpuinfo /proc/meminfo /proc/stat /proc/cgroups /sys/fs/cgroup
    /sys/devices/system/cpu /dev/random /dev/urandom
"""


@dataclass(frozen=True)
class Orders:
    """What the supervisor tells a worker before anything else."""

    readable: list[Path]  # Besides Python and the system's libraries.
    writable: list[Path]
    secrets: list[Path]  # These stay out of reach, even inside a readable folder.
    dummy: Path  # A file that is out of reach, to try the walls on.
    uses_kernel: bool
    screen_port: int | None = None  # The X server's, if the process is to open a window.


class Reach:
    """Real paths, with no links in them. A folder stands for everything below it."""

    def __init__(self, orders: Orders) -> None:
        self.writable = _real([*orders.writable, Path(os.devnull)])
        self.readable = set(self.writable)
        self.listable: set[Path] = set()  # Folders that hold a secret. Their names may be read.
        secrets = _real([*orders.secrets, *_our_solutions()])
        for path in _real([*orders.readable, *_python(), *map(Path, _OF_THE_SYSTEM.split())]):
            self._add(path, secrets)
        # Each call that opens a file is checked, and texts compare much faster than paths.
        self._writable, self._readable, self._listable = (
            tuple(map(_as_folder, paths)) for paths in (self.writable, self.readable, self.listable)
        )

    def allows(self, path: Path, *, writing: bool) -> bool:
        """Return whether a path may be written, or may be read."""
        real = _as_folder(os.path.realpath(path))
        if writing:
            return real.startswith(self._writable)
        return real.startswith(self._readable) or real in self._listable

    def _add(self, path: Path, secrets: Collection[Path]) -> None:
        """Make a path readable, but for the secrets inside it."""
        if path in secrets or not os.access(path, os.R_OK) or path.is_symlink():
            return
        inside = [secret for secret in secrets if secret.is_relative_to(path)]
        if not inside:
            self.readable.add(path)
        else:
            self.listable.add(path)
            for child in path.iterdir():
                self._add(child, inside)


def _python() -> list[Path]:
    """Return Python's libraries and ours. A checkout's root holds much else, so it is left out."""
    searched = [Path(folder) for folder in sys.path if Path(folder) != PACKAGE.parent]
    installed = [*site.getsitepackages(), site.getusersitepackages(), f"{sys.base_prefix}/lib"]
    # An installer may fill site-packages with links. Each library then lies in a folder of its own.
    folders = (Path(folder) for folder in installed if os.access(folder, os.R_OK))
    records = (path for folder in folders for path in folder.glob("*.dist-info/METADATA"))
    linked = {path.resolve().parents[1] for path in records}
    return [*searched, *map(Path, installed), *linked, PACKAGE, ARTWORK_HOME / "images"]


def _our_solutions() -> list[Path]:
    """Return our own assignments, and the finished programs that are installed beside us."""
    programs = [folder.name for folder in (PACKAGE / "assignments").glob("[a-z]*")]
    roots = {PACKAGE.parent, (PACKAGE / "__init__.py").resolve().parents[1]}  # It may be a link.
    return [root / name for root in roots for name in ("sketches/assignments", *programs)]


def _as_folder(path: Path | str) -> str:
    """Return a path with a slash at its end, so that /a is not taken for the start of /ab."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def _real(paths: Iterable[Path]) -> set[Path]:
    return {Path(os.path.realpath(path)) for path in paths}
