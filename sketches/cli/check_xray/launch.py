"""Start the process that has the window. It gets a room and walls, as a worker does."""

import contextlib
import pickle
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from sketches.errors import problem
from sketches.homework.feedback import near_misses, wording
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Result
from sketches.homework.running import process_group
from sketches.homework.running.messages import Request
from sketches.homework.running.run import completed
from sketches.homework.running.walls import choice
from sketches.homework.running.walls.room import Room
from sketches.saving import save_numbered


class Showing(NamedTuple):
    """What the process is to show."""

    request: Request
    advice: str
    check: str  # The one that fails.
    methods: list[str]  # Those to look at, the likeliest first.
    pictures: Path  # F12 saves them here, since the user's folder is outside the walls.


def show_failure(suite: CheckSuite, work: Files, result: Result, *, hidden: bool) -> None:
    """Open the X-ray where a step's first failing check stops, or say why there is no such view."""
    if result.failure is None:
        print(f"Step {result.step.number} passes, so the X-ray has no failed check to show.")
        return
    if result.failure.was_stopped:
        cause = "The X-ray cannot show a check that had to be stopped, or that ended Python."
        raise problem(cause, "mend the line that is named above.")
    with tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        room = Room(folder, suite.checks_package, has_window=True)
        request = Request(
            assignment=suite.assignment,
            blank=suite.blank,
            broken=frozenset(near_misses.missing_files(suite, work)),
            steps=[result.step.id],
            hidden=hidden,
            stop_at_first=True,
            is_grading=hidden,
            folder=room.new_home(completed(suite, work)) / "work",
            checks=room.checks,
        )
        advice = _message(result) or result.failure.summary
        methods = [method.name for method in (*result.look_at, *result.step.write)]
        _run(
            folder,
            room,
            Showing(request, advice, result.failure.check, methods, room.first_home / "Desktop"),
        )


def _message(result: Result) -> str:
    """Return the advice, without what the Code tab shows in its own way."""
    parts = wording.advice_parts(result)
    labels = ("Did", "Expected", "Happened", "Hint")
    return "\n".join(f"{label}: {parts[label]}" for label in labels if label in parts)


def _run(folder: Path, room: Room, showing: Showing) -> None:
    """Wait for the process, and then bring its pictures out to the working folder."""
    sys.stdout.flush()
    assert choice.found is not None  # The step has just been checked, in a worker.
    orders = room.orders(uses_kernel=bool(choice.found.landlock))
    process = room.start("sketches.cli.check_xray")
    assert process.stdin is not None
    with process_group.killed_on_exit(process.pid, folder):
        try:
            with contextlib.suppress(OSError), process.stdin:  # It may have ended with an error.
                process.stdin.write(pickle.dumps((orders, showing)))
            while process.poll() is None:  # On Windows, Ctrl+C cannot interrupt process.wait().
                time.sleep(0.1)
        finally:
            for picture in sorted(showing.pictures.iterdir(), key=lambda p: p.stat().st_mtime):
                print(f"Saved {save_numbered(Path('xray.png'), picture.read_bytes())}.")
