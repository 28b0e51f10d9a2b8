"""The first wall, on every system: Python refuses files, programs and the network.

An audit hook stops accidents. It does not see what Java or a C library does.
"""

import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sketches.homework.running.walls.reach import Reach

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_READS = {"os.listdir", "os.scandir", "os.chdir"}
_CHANGE_ONE = {"os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.chmod", "os.chown"}
_CHANGE_ONE |= {"os.chflags", "os.utime", "os.setxattr", "shutil.rmtree", "sqlite3.connect"}
# How many of an event's first arguments are paths that it changes.
_CHANGES = dict.fromkeys(_CHANGE_ONE, 1) | {"os.rename": 2, "os.link": 2, "os.symlink": 2}
_PROGRAMS = {"subprocess.Popen", "_winapi.CreateProcess", "_posixsubprocess.fork_exec"}
_PROGRAMS |= {"os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile"}
_PROGRAMS |= {"os.system", "os.kill", "os.killpg"}
_NETWORK = {"socket.bind", "socket.connect", "socket.sendmsg", "socket.sendto"}
_NETWORK |= {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_WATCHED = {"open", "_winapi.CopyFile2", *_READS, *_CHANGES, *_PROGRAMS, *_NETWORK}

_ONLY_ITS_OWN = "While it is checked, a program can use only its own folder and its home folder."


class RefusedError(FileNotFoundError, PermissionError):
    """Code that copes with a missing file, or with a locked one, copes with this too."""

    def __str__(self) -> str:
        return str(self.strerror)


def only_clears_the_screen(command: object) -> bool:
    """Return whether a command is one with which many games clear the terminal."""
    words = command if isinstance(command, list | tuple) else str(command).split()
    return not {"cls", "clear"}.isdisjoint(map(str, words))


class PythonWall:
    """Refuses what is out of reach, from the moment that it is made until the process ends."""

    def __init__(self, reach: Reach) -> None:
        self.on_refusal: Callable[[str], None] = lambda reason: None
        self._reach = reach

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _WATCHED and (reason := self._objection(event, arguments)):
                self.on_refusal(reason)
                raise RefusedError(errno.EACCES, reason)

        sys.addaudithook(audit)
        os.system = self._system

    def _system(self, command: Any) -> int:
        """Fail as an unknown command does, with no exception. Many games clear the screen so."""
        if not only_clears_the_screen(command):
            self.on_refusal(self._objection("os.system", ()))
        return 1

    def _objection(self, event: str, arguments: tuple[Any, ...]) -> str:
        """Return why a call is refused, or "" if it is not."""
        if event in _NETWORK:
            return "It tried to use the network. While it is checked, a program has none."
        if event == "os.kill" and arguments[0] == os.getpid():
            return ""
        if event in _PROGRAMS:
            return "It tried to start or stop another program. While it is checked, it cannot."
        if event == "open":
            uses = [(arguments[0], bool(arguments[2] & _WRITING))]
        elif event == "_winapi.CopyFile2":
            uses = [(arguments[0], False), (arguments[1], True)]
        else:
            uses = [(name, event in _CHANGES) for name in arguments[: _CHANGES.get(event, 1)]]
        for name, writing in uses:
            path = None if isinstance(name, int) else Path(os.fsdecode(name or "."))
            if path and not self._reach.allows(path, writing=writing):
                return f"It tried to {'change' if writing else 'read'} {path}. {_ONLY_ITS_OWN}"
        return ""
