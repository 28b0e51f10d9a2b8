"""Add to the wheel the files that Python reads when it starts."""

import base64
import hashlib
import re
import runpy
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class StartUpHook(BuildHookInterface):
    """Hatch finds this class by itself."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Add the start-up files. They are copies, because Hatch ships a file in one place only."""
        self._copies = tempfile.TemporaryDirectory()
        module = runpy.run_path(str(Path(self.root, "sketches/startup/wheel_files.py")))
        for name, content in module["start_up_files"]("papplet_classroom").items():
            copy = Path(self._copies.name, name)
            copy.write_bytes(content)
            build_data["force_include"][str(copy)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Make `pip install -e .` work under a folder such as José.

        That install is a .pth file that holds the folder's path as UTF-8. Before 3.13, Python on
        Windows reads the file in the ANSI code page. So a line of Python spells it in escapes.
        """
        self._copies.cleanup()
        if version != "editable" or self.root.isascii():
            return
        with ZipFile(artifact_path) as wheel:
            files = {name: wheel.read(name) for name in wheel.namelist()}
        [path_file] = [name for name in files if re.fullmatch(r"_.*\.pth", name)]
        [record] = [name for name in files if name.endswith("/RECORD")]

        line = f"import sys; sys.path.append({self.root!a})\n".encode()
        digest = base64.urlsafe_b64encode(hashlib.sha256(line).digest()).decode().rstrip("=")
        entry = f"{path_file},sha256={digest},{len(line)}"
        files[path_file] = line
        files[record] = re.sub(rb"(?m)^_.*\.pth,.*", entry.encode(), files[record])

        with ZipFile(artifact_path, "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
