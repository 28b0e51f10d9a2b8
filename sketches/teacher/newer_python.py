"""Keep syntax that only a newer Python allows from passing for the student's mistake."""

import ast
import platform
import re
import subprocess
import sys

from sketches.errors import problem
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Outcome
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import checker
from sketches.homework.running.run import Settings

_ADDED_IN = re.compile(r"^-:(\d+):.*syntax was added in Python (3\.\d+)", re.MULTILINE)


def check(suite: CheckSuite, work: Files, settings: Settings) -> Outcome:
    """Check work, or raise a SketchError if a file that fails is written for a newer Python."""
    outcome = checker.check(suite, work, settings)
    failures = [result.failure for result in outcome.results if result.failure]
    failing = {place.file for failure in failures for place in failure.places}
    failing |= {remark.split()[0] for remark in outcome.remarks if failures}
    for file, text in sorted(StudentSource(suite, work).texts.items()):
        if file in failing and (newer := _newer_syntax(text)):
            line, version = max(newer, key=lambda found: int(found[1][2:]))
            cause = f"{file}, line {line} needs Python {version}, and this is "
            fix = f"install papplet-classroom on Python {version} or newer, and run this there."
            raise problem(f"{cause}{platform.python_version()}.", fix)
    return outcome


def _newer_syntax(text: str) -> list[tuple[str, str]]:
    """Return each line that this Python cannot read, with the version that can. Ruff reads all."""
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        command = [sys.executable, "-P", "-m", "ruff", "check", "--isolated", "--no-cache", "-"]
        command += ["--output-format=concise", f"--target-version=py3{sys.version_info.minor}"]
        said = subprocess.run(command, input=text.encode(), capture_output=True).stdout
        return _ADDED_IN.findall(said.decode())
    return []
