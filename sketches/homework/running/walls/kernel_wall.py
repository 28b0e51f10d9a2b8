"""The second wall, on Linux: Landlock holds the whole process, with Java in it."""

import contextlib
import sys

from sketches.homework.running.walls.reach import Reach

if sys.platform == "linux":
    import landlockpy
    from landlockpy import AccessFS, AccessNet, Scope

    _OF_A_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    _READ = AccessFS.READ_FILE | AccessFS.READ_DIR
    _WRITE = _OF_A_FILE | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    _WRITE |= AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

_STOPS_TCP = 4  # The first version of Landlock that does, in Linux 6.7.


def is_available() -> bool:
    """Return whether this system has Landlock, and has it switched on."""
    return sys.platform == "linux" and landlockpy.supported()


def in_words() -> str:
    """Return which walls a worker has on this system."""
    if sys.platform == "linux" and is_available():
        network = " and the network" if landlockpy.abi_version() >= _STOPS_TCP else ""
        return f"Python's and the kernel's, which also keeps Java from your files{network}"
    return "Python's alone, which stops accidents but does not hold Java"


def build(reach: Reach, screen_port: int | None) -> None:
    """Confine this thread, and the threads that it starts. No file may be run as a program."""
    if sys.platform == "linux":
        grants = [(reach.readable, _READ), (reach.writable, _WRITE)]
        grants.append((reach.listable, AccessFS.READ_DIR))
        # An X server listens on an abstract socket, or under `ssh -X` on a port.
        scoped = Scope.SIGNAL if screen_port else Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
        with landlockpy.Ruleset(scoped=scoped) as rules:
            if screen_port and landlockpy.abi_version() >= _STOPS_TCP:
                rules.allow_port(screen_port, AccessNet.CONNECT_TCP)
            for paths, rights in grants:
                for path in paths:
                    with contextlib.suppress(FileNotFoundError):  # A cache's file may have gone.
                        rules.allow_path(path, rights if path.is_dir() else rights & _OF_A_FILE)
            rules.restrict()
