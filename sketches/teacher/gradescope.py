"""Build a Gradescope autograder. It has the solution only if follow-through marks need it."""

from dataclasses import replace

from sketches.homework import check_suite, files
from sketches.homework.check_suite import CheckSuite
from sketches.teacher import wheel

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
cd "$root/source"
"$root/venv/bin/pip" install -r requirements.txt
SKETCHES_HEADLESS=1 "$root/venv/bin/python" -m sketches doctor
"""

_RUN = """\
results="$root/results/results.json"
mkdir -p "$root/results"
rm -f "$results"
cd "$root/source"
# Its status is 1 below full marks, which is no failure of the autograder.
"$root/venv/bin/python" -m sketches check "$root/submission" --assignment "$root/source" \\
  {hidden}--no-pictures --json "$results" || test -s "$results"
"""


def autograder(suite: CheckSuite) -> bytes:
    """Return the zip's content."""
    if not suite.assignment.follow_through:
        suite = replace(suite, solution=None)
    run = _RUN.format(hidden="--hidden " if suite.has_hidden_checks else "")
    scripts = {
        "setup.sh": (_OPENING + _SETUP).encode(),
        "run_autograder": (_OPENING + run).encode(),
    }
    content = scripts | check_suite.stored(suite) | wheel.with_requirements(suite)
    return files.zipped(content, executables=scripts)
