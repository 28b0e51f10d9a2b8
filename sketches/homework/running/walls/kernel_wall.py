"""The second wall, on Linux: Landlock holds the whole process, with Java in it."""

import contextlib
import os
import sys
from pathlib import Path

from sketches.homework.running.walls.reach import Reach

if sys.platform == "linux":
    import landlockpy
    from landlockpy import AccessFS, AccessNet, Scope

    _OF_A_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    _READ = AccessFS.READ_FILE | AccessFS.READ_DIR
    _WRITE = _OF_A_FILE | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    _WRITE |= AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

STOPS_TCP = 4  # The first version of Landlock that does, in Linux 6.7.


def version() -> int:
    """Return the version of this kernel's Landlock, or 0."""
    return landlockpy.abi_version() if sys.platform == "linux" else 0


def build(reach: Reach, screen_port: int | None) -> None:
    """Confine this thread, and the threads that it starts. No file may be run as a program."""
    if sys.platform == "linux":
        grants = [(reach.readable, _READ), (reach.writable, _WRITE)]
        grants.append((reach.listable, AccessFS.READ_DIR))
        # An X server listens on an abstract socket, or under `ssh -X` on a port.
        scoped = Scope.SIGNAL if screen_port else Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
        with landlockpy.Ruleset(scoped=scoped) as rules:
            if screen_port and version() >= STOPS_TCP:
                rules.allow_port(screen_port, AccessNet.CONNECT_TCP)
            for paths, rights in grants:
                for path in paths:
                    with contextlib.suppress(FileNotFoundError):  # A cache's file may have gone.
                        rules.allow_path(path, rights if path.is_dir() else rights & _OF_A_FILE)
            rules.restrict()


def try_what_is_allowed(reach: Reach, home: Path) -> None:
    """Raise an OSError if the wall refuses something that it was told to allow.

    It does so on some shared folders, such as WSL's /mnt/c. The first version of Landlock also
    refuses to move a file from one folder to another.
    """
    if sys.platform == "linux":
        for path in reach.readable:
            if path.is_dir() or path.is_file():
                with contextlib.suppress(FileNotFoundError):
                    os.close(os.open(path, os.O_RDONLY))
        trial = home / "trial"
        trial.touch()
        trial.replace(home / "Temp" / trial.name).unlink()
