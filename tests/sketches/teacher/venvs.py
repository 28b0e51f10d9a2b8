"""A student's venv. To need no network, it borrows this one's libraries, but not this project."""

import sys
import sysconfig
import venv
from pathlib import Path

from tests.commands import python
from tests.sketches.homework_tools import write

OFFLINE = {"PIP_NO_INDEX": 1, "PIP_DISABLE_PIP_VERSION_CHECK": 1, "JAVA_HOME": None}


def bare(home):
    """Make the venv, and return its Python and its site-packages."""
    venv.create(home, symlinks=sys.platform != "win32")
    site, scripts = (sysconfig.get_path(n, "venv", {"base": home}) for n in ("purelib", "scripts"))
    folders = [folder for folder in sys.path if "site-packages" in folder]
    dlls = "import pywin32_bootstrap" if sys.platform == "win32" else ""
    write(Path(site), {"zz_borrowed.pth": "\n".join([*folders, dlls])})
    executable = Path(scripts, Path(sys.executable).name)
    assert python("-c", "import sketches", executable=executable, cwd=home).returncode == 1
    return executable, Path(site)


def pip(executable, *arguments, cwd):
    result = python("-m", "pip", "-q", *arguments, executable=executable, cwd=cwd, env=OFFLINE)
    assert result.returncode == 0, result.stderr


def installed(starter, home):
    """Return the Python of a new venv that has a starter's requirements."""
    executable, _ = bare(home)
    pip(executable, "install", "-r", "requirements.txt", cwd=starter)
    return executable
