"""Grade a folder of submissions into a CSV file."""

import csv
import io
import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from sketches.errors import problem
from sketches.homework.assignment import Assignment
from sketches.homework.checker import check

_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


def find_submissions(folder: Path) -> list[Path]:
    """Give each student's entry. One that is no folder or zip stays in, so that it gets a row."""
    fix = "give a folder that has one subfolder or zip for each student."
    if not folder.is_dir():
        raise problem(f"{folder} is not a folder.", fix)
    entries = [
        path
        for path in folder.iterdir()
        if not (path.name.startswith(".") or path.name in _CLUTTER or path.suffix == ".csv")
    ]
    if not entries:
        raise problem(f"{folder} has no submissions.", fix)
    return sorted(entries, key=lambda path: (path.name.casefold(), path.name))


def grade(
    assignment: Assignment, submissions: list[Path], seconds: float, jobs: int | None
) -> bytes:
    """Check the submissions in parallel, and give the CSV: a row a student, a column a step."""

    def row(path: Path) -> list[object]:
        results = check(path, assignment, seconds)
        reasons: dict[str, list[str]] = {}
        for result in results:
            if not result.passed:
                reason = f"Expected {result.expected}. " if result.expected else ""
                reason += result.happened
                if result.blocked_by:
                    reason = f"needs step {result.blocked_by[0]}"
                reasons.setdefault(reason, []).append(str(result.step.number))
        notes = " | ".join(f"Step {', '.join(steps)}: {text}" for text, steps in reasons.items())
        name = path.stem if path.suffix.lower() == ".zip" else path.name
        scores = [result.score for result in results]
        return [_as_text(name), *scores, sum(scores), notes]

    output = io.StringIO()
    writer = csv.writer(output)
    steps = [f"{step.number}. {step.title}" for step in assignment.steps]
    writer.writerow(["student", *steps, "total", "notes"])
    pool = ThreadPoolExecutor(jobs or min(8, os.cpu_count() or 1))
    try:
        writer.writerows(tqdm(pool.map(row, submissions), total=len(submissions), unit="student"))
    finally:
        pool.shutdown(cancel_futures=True)
    return output.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM.


def _as_text(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    name = unicodedata.normalize("NFC", name)  # macOS keeps an accent apart from its letter.
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
