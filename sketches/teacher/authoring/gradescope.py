"""Build a Gradescope autograder."""

from dataclasses import replace

from sketches.homework.model import check_suite, files
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.running.walls.room import USER_VARIABLE
from sketches.teacher.authoring import wheel

_PYTHON = "3.15"  # No student has a newer one.
_MINUTES = 9  # Gradescope waits ten by default.

_OPENING = """\
#!/usr/bin/env bash
set -euo pipefail
root="${{AUTOGRADER_ROOT:-/autograder}}"
cd "$root/source"

# This runs as root, and the student's code as a user who can open none of these folders.
[ "$(id -u)" != 0 ] || export {user}="${{{user}-nobody}}"
mkdir -p "$root/results" "$root/submission"
chmod 700 "$root/source" "$root/results" "$root/submission"

check() {{
  "$root/venv/bin/python" -m sketches check "$@" --assignment "$root/source" {hidden}--no-pictures
}}

"""

_SETUP = """\
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3 python3-venv fontconfig fonts-dejavu-core
python="${{AUTOGRADER_PYTHON:-}}"
if [ -z "$python" ]; then  # Ubuntu's own is older than the students'.
  python3 -m venv "$root/uv"
  "$root/uv/bin/pip" install uv
  export UV_PYTHON_INSTALL_DIR="$root/python"
  "$root/uv/bin/uv" python install --no-bin --compile-bytecode {python}
  python=$("$root/uv/bin/uv" python find --managed-python {python})
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install -r requirements.txt
SKETCHES_HEADLESS=1 "$root/venv/bin/python" -m sketches doctor

check solution  # The build fails unless it gets full marks here.
rm -r solution
"""

_RUN = """\
results="$root/results/results.json"
rm -f "$results"
# Its status is 1 below full marks, which is no failure of the autograder.
check "$root/submission" --minutes {minutes} --json "$results" || test -s "$results"
"""


def autograder(suite: CheckSuite) -> bytes:
    """Return the zip's content. After setup, only follow-through marks keep the solution there."""
    folder = f"solution/{suite.assignment.package}"
    solution = {f"{folder}/{name}": text.encode() for name, text in (suite.solution or {}).items()}
    if not suite.assignment.follow_through:
        suite = replace(suite, solution=None)
    hidden = "--hidden " if suite.has_hidden_checks else ""
    opening = _OPENING.format(user=USER_VARIABLE, hidden=hidden)
    scripts = {
        "setup.sh": (opening + _SETUP.format(python=_PYTHON)).encode(),
        "run_autograder": (opening + _RUN.format(minutes=_MINUTES)).encode(),
    }
    content = scripts | solution | check_suite.stored(suite) | wheel.with_requirements(suite)
    return files.zipped(content, executables=scripts)
