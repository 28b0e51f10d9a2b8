"""Make `pip install -e .` work under a folder such as José.

The install is a .pth file that holds the folder's path as UTF-8. Before 3.13, Python on Windows
reads that file in the ANSI code page, and then misreads the path or cannot start at all.
"""

import base64
import hashlib
import re
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPathHook(BuildHookInterface):
    """Replaces a path that is not ASCII with a line of Python that spells it in escapes."""

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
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
