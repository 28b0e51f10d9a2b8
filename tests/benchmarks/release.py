"""The released version, to measure against."""

import contextlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.commands import ROOT

RELEASE = "04c07c3"


@contextlib.contextmanager
def unpacked(commit=RELEASE):
    """Yield a folder that holds a commit. A Python that runs there imports its packages."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "commit.zip")
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder)
