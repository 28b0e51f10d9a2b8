"""Build a Gradescope autograder. It carries `sketches` and the checks, and no solution."""

import io
import zipfile

from sketches.homework.assignment import Assignment
from sketches.teacher.starter import requirements, supporting_files

_OPENING = """\
#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
"""

_SETUP = """\
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3 python3-venv fontconfig fonts-dejavu-core
python=/usr/bin/python3
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  apt-get install -y python3.11 python3.11-venv  # Ubuntu 22.04's own is 3.10.
  python=/usr/bin/python3.11
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install -r "$root/source/requirements.txt"
"""

_RUN = """\
results="$root/results/results.json"
mkdir -p "$root/results"
rm -f "$results"
cd "$root/source"
# Its status is 1 below full marks, which is no failure of the autograder.
"$root/venv/bin/python" -m sketches check "$root/submission" --assignment {name} \\
  --no-pictures --json "$results" || test -s "$results"
"""


def autograder(assignment: Assignment) -> bytes:
    """Give the zip's content."""
    scripts = {"setup.sh": _SETUP, "run_autograder": _RUN.format(name=assignment.name)}
    files = {name: (_OPENING + text).encode() for name, text in scripts.items()}
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements()).encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in (files | supporting_files(assignment)).items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count when built on Windows.
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
