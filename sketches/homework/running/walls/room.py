"""A worker's folders and variables, as the supervisor prepares them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from site import getuserbase

from sketches.homework.model import files
from sketches.homework.model.files import Files
from sketches.homework.running import process_group
from sketches.homework.running.walls.reach import Orders
from sketches.runtime.paths import PACKAGE
from sketches.startup import cache, desktop, java

USER_VARIABLE = "SKETCHES_WORKER_USER"  # Root may name another user for the workers to be.

# Python and Java need these to start. A worker drops them before it runs anyone's code.
_NAME_LIBRARIES = [java.VARIABLE, cache.VARIABLE, "PY5_HOME", "PY5_JARS", "LD_LIBRARY_PATH"]
_JAVA_OPTIONS = "JAVA_TOOL_OPTIONS"  # Only a window gets these. Some screens need one.
FOR_STARTING = [*_NAME_LIBRARIES, _JAVA_OPTIONS, "PYTHONPATH", "PYTHONUSERBASE"]
_NAME_FONTS = ["FONTCONFIG_FILE", "FONTCONFIG_PATH"]  # Java reads these at its first text.
_OF_WINDOWS = ["SYSTEMROOT", "WINDIR", "PROGRAMDATA", "PROCESSOR_ARCHITECTURE"]
_OF_THE_SCREEN = ["DISPLAY", "XAUTHORITY", "GDK_SCALE", _JAVA_OPTIONS]
_FILES_OF_THE_SCREEN = ["/usr/share/X11", "/etc/hosts", "/etc/nsswitch.conf"]
_FIRST_SCREEN_PORT = 6000
_NO_GROUP = 65534

_private: set[Path] = set()


def keep_private(*paths: Path | None) -> None:
    """Keep these from every worker, even where they lie among Python's libraries."""
    _private.update(path.absolute() for path in paths if path)


def home_variables(home: Path) -> dict[str, str]:
    """Return the variables by which programs find a user's folders."""
    homes = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    return homes | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home / "Temp"))


class Room:
    """The folders of one worker. Each job gets a new home, with its work inside."""

    def __init__(self, folder: Path, checks: Files, *, has_window: bool = False) -> None:
        self._has_window = has_window
        self.user = os.environ.get(USER_VARIABLE) or None
        self.checks = folder / "room" / "the_checks"
        self._folder = folder
        self._homes = folder / "room" / "homes"
        self._count = 0
        files.write({"dummy": b""}, folder)
        files.write(checks, self.checks)
        (self.checks / "__pycache__").mkdir()  # With that, pytest rewrites the checks only once.
        self._hand_over(self.checks / "__pycache__")
        if self.user:
            folder.chmod(0o755)
        self.first_home = self.new_home({})

    def new_home(self, work: Files) -> Path:
        """Make a home, with some files in its `work` folder."""
        self._count += 1
        home = self._homes / str(self._count)
        home.mkdir(parents=True)
        for name in ("Desktop", "Documents", "Temp", "work"):
            (home / name).mkdir()
        files.write(work, home / "work")
        self._hand_over(home)
        return home

    def start(self, module: str) -> subprocess.Popen[bytes]:
        """Run a module of ours in this room. It reads its orders from its standard input."""
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            cwd=self.first_home,
            env=self.variables(),
            user=self.user,
            group=_NO_GROUP if self.user else None,
            extra_groups=[] if self.user else None,
            stdin=subprocess.PIPE,
            stdout=None if self._has_window else subprocess.PIPE,
            stderr=None if self._has_window else subprocess.DEVNULL,
            start_new_session=True,
            creationflags=process_group.CREATION_FLAGS,
        )

    def orders(self, *, uses_kernel: bool) -> Orders:
        """Return what the worker must know to build its walls."""
        variables, kept = self.variables(), cache.folder()
        needed = [variables.get(name, "") for name in _NAME_LIBRARIES + _NAME_FONTS]
        if self._has_window:
            needed += [variables["XAUTHORITY"], *_FILES_OF_THE_SCREEN]
        screen = re.search(r":(\d+)[.\d]*$", variables.get("DISPLAY", ""))
        folders = [Path(path) for text in needed for path in text.split(os.pathsep)]
        secrets = [*_private, Path(tempfile.gettempdir()), Path.home()]
        return Orders(
            readable=[self.checks.parent, *(path for path in folders if path.is_absolute())],
            writable=[self._homes, self.checks / "__pycache__"],
            secrets=secrets + ([kept / "proofs"] if kept else []),
            dummy=self._folder / "dummy",
            uses_kernel=uses_kernel,
            screen_port=_FIRST_SCREEN_PORT + int(screen[1]) if screen else None,
        )

    def variables(self) -> dict[str, str]:
        """Return all the variables that the worker starts with."""
        inherited = _NAME_LIBRARIES + _NAME_FONTS + _OF_WINDOWS
        inherited += _OF_THE_SCREEN if self._has_window else []
        kept = {name: os.environ[name] for name in inherited if name in os.environ}
        if self._has_window:
            kept.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))
        py5s = Path.home() / ("AppData/Local/py5" if sys.platform == "win32" else ".cache/py5")
        if py5s.is_dir():  # It holds Processing's libraries.
            kept.setdefault("PY5_HOME", str(py5s))
        fixed = {
            "PYTHONPATH": str(PACKAGE.parent),  # This very copy of sketches.
            "PYTHONUSERBASE": getuserbase(),
            java.VARIABLE: str(java.find_java().home),
            cache.VARIABLE: str(cache.folder() or "off"),
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "USER": "student",
            "USERNAME": "student",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "SDL_AUDIODRIVER": "dummy",  # Then pygame needs no sound device or screen.
            "SDL_VIDEODRIVER": "dummy",
            "OPENBLAS_NUM_THREADS": "1",
            desktop.HEADLESS_VARIABLE: "0" if self._has_window else "1",
        }
        return kept | fixed | home_variables(self.first_home)

    def _hand_over(self, folder: Path) -> None:
        """Give a new folder to the worker's user. Its top goes last, so nothing is slipped in."""
        if self.user:
            for path in sorted([folder, *folder.rglob("*")], reverse=True):
                shutil.chown(path, self.user)
