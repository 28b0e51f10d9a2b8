"""Keep syntax that only a newer Python allows from passing for the student's mistake."""

import ast
import json
import platform
import subprocess
import sys

from sketches.errors import problem
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Outcome
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import checker
from sketches.homework.running.run import Settings

_NEWEST = 15  # The newest Python 3 whose syntax our oldest ruff knows.


def check(suite: CheckSuite, work: Files, settings: Settings) -> Outcome:
    """Check work, or raise a SketchError if a file that fails is written for a newer Python."""
    outcome = checker.check(suite, work, settings)
    failures = [result.failure for result in outcome.results if result.failure]
    failing = {place.file for failure in failures for place in failure.places}
    failing |= {remark.split()[0] for remark in outcome.remarks if failures}
    for file, text in sorted(StudentSource(suite, work).texts.items()):
        if file in failing and (newer := _newer_syntax(text)):
            line, version = newer
            cause = f"{file}, line {line} needs Python {version}, and this is "
            fix = f"install papplet-classroom on Python {version} or newer, and run this there."
            raise problem(f"{cause}{platform.python_version()}.", fix)
    return outcome


def _newer_syntax(text: str) -> tuple[int, str] | None:
    """Return the line that needs the newest Python, if any needs a newer one, and that version."""
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        mistakes = _faults(text, _NEWEST)
        for minor in reversed(range(sys.version_info.minor, _NEWEST)):
            if too_new := _faults(text, minor) - mistakes:
                return min(too_new)[0], f"3.{minor + 1}"
    return None


def _faults(text: str, minor: int) -> set[tuple[int, int]]:
    """Return the line and column of each syntax error, as some Python 3 would see the text."""
    command = [sys.executable, "-P", "-m", "ruff", "check", "--isolated", "--no-cache", "-"]
    command += ["--output-format=json", f"--target-version=py3{minor}"]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    if not done.stdout.startswith(b"["):
        cause = "ruff would not run, so a syntax error cannot be told from a newer Python's syntax."
        raise problem(cause, "run `python -m pip install --force-reinstall ruff`.")
    errors = (found for found in json.loads(done.stdout) if found["code"] == "invalid-syntax")
    return {(error["location"]["row"], error["location"]["column"]) for error in errors}
