"""The files with which a wheel has Python call `python_start.install` whenever it starts.

Our own wheel and a starter's both have them. The build runs this, so it imports nothing of ours.
"""

from pathlib import Path


def start_up_files(name: str, folder: str = "") -> dict[str, bytes]:
    """Return the files by their paths. A wheel may keep its modules in a folder of their own.

    From Python 3.15, a .start file replaces the import line of the .pth file of its name (PEP 829).
    """
    prefix, path_line = (f"{folder}/", f"{folder}\n") if folder else ("", "")
    return {
        f"{prefix}_papplet_startup.py": Path(__file__).with_name("python_start.py").read_bytes(),
        f"{name}.pth": f"{path_line}import _papplet_startup; _papplet_startup.install()\n".encode(),
        f"{name}.start": b"_papplet_startup:install\n",
    }
