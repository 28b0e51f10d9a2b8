"""Keep what only a newer Python or a screen allows from passing for the student's mistake."""

import ast
import json
import platform
import subprocess
import sys

from sketches.errors import SketchError, problem
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Kind, Outcome
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import checker
from sketches.homework.running.run import Settings

_NEWEST = 15  # The newest Python 3 whose syntax our oldest ruff knows.


# What each Python has added to the parts of its library that a game might use. It is from typeshed.
_ADDED = {
    12: """itertools.batched math.sumprod int.is_integer Fraction.is_integer typing.override
        random.binomialvariate Random.binomialvariate Path.walk PosixPath.walk WindowsPath.walk
        calendar.Month calendar.Day""",
    13: """copy.replace math.fma typing.ReadOnly typing.TypeIs warnings.deprecated statistics.kde
        glob.translate Path.from_uri os.process_cpu_count""",
    14: """float.from_number date.strptime functools.Placeholder heapq.heappush_max
        heapq.heappop_max heapq.heapify_max uuid.uuid7 PosixPath.copy PosixPath.move
        WindowsPath.copy WindowsPath.move annotationlib compression""",
    15: "math.fmax math.fmin math.signbit re.prefixmatch",
}


def check(suite: CheckSuite, work: Files, settings: Settings) -> Outcome:
    """Check work, or raise a SketchError if it fails for want of a newer Python or a screen."""
    outcome = checker.check(suite, work, settings)
    for cause in outcome.causes:
        if cause.kind == Kind.NO_SCREEN:
            fix = "run the program yourself, and mark each step by hand."
            raise problem(
                f"{cause.place} opens a window of {cause.name}'s, and grading has no screen.", fix
            )
        for minor, names in _ADDED.items():
            if cause.name in names.split() and minor > sys.version_info.minor:
                raise _too_new(f"{cause.place} uses {cause.name}, which", f"3.{minor}")
    failures = [result.failure for result in outcome.results if result.failure]
    failing = {place.file for failure in failures for place in failure.places}
    for file, text in sorted(StudentSource(suite, work).texts.items()):
        if (
            failures
            and file in {*failing, *outcome.broken_files}
            and (newer := _newer_syntax(text))
        ):
            raise _too_new(f"{file}, line {newer[0]}", newer[1])
    return outcome


def _too_new(what: str, version: str) -> SketchError:
    fix = f"install papplet-classroom on Python {version} or newer, and run this there."
    return problem(f"{what} needs Python {version}, and this is {platform.python_version()}.", fix)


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
