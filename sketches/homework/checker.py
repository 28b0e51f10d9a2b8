"""Check one submission, and give a result for each step."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sketches.errors import SketchError, problem
from sketches.homework import blanks
from sketches.homework.assignment import Assignment, Step
from sketches.homework.files import write_new
from sketches.homework.submission import read_submission
from sketches.homework.supervisor import worker_events
from sketches.runtime import artwork, paths

SECONDS = 10.0  # For each check, and for importing each file.


@dataclass
class Result:
    """How one step went. It has passed if nothing `happened`."""

    step: Step
    happened: str = ""
    did: str = ""
    expected: str = ""
    hint: str = ""
    blocked_by: tuple[int, ...] = ()
    screenshot: Path | None = None

    @property
    def passed(self) -> bool:
        """Whether every check of the step passed."""
        return not self.happened

    @property
    def score(self) -> int:
        """All of the step's points, or none."""
        return self.step.points if self.passed else 0


def check(
    path: Path, assignment: Assignment, seconds: float = SECONDS, screenshots: Path | None = None
) -> list[Result]:
    """Check a folder or a zip. A SketchError means a fault of this machine, never the student's."""
    job = {
        "assignment": assignment.name,
        "blank": blanks.blank(assignment),
        "seconds": seconds,
        "screenshots": screenshots is not None,
    }
    with tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        try:
            write_new(read_submission(path, assignment), folder)
        except SketchError as error:
            return [Result(step, " ".join(str(error).split())) for step in assignment.steps]
        (folder / "images").mkdir(exist_ok=True)
        for image in artwork.SUPPLIED:
            shutil.copyfile(paths.ARTWORK_HOME / "images" / image, folder / "images" / image)

        run = _Run(assignment)
        while run.waiting:
            run.use_one_worker(folder, job)
        results = run.results()
        for result in results:
            picture = folder / f"step-{result.step.number}.png"
            if screenshots is not None and picture.exists() and result.did:
                screenshots.mkdir(exist_ok=True)
                result.screenshot = Path(shutil.copy(picture, screenshots))
        return results


class _Run:
    """The results so far. When the student's code ends a worker, another takes the steps left."""

    def __init__(self, assignment: Assignment) -> None:
        self._results = {step.number: Result(step) for step in assignment.steps}
        self._faults: dict[str, str] = {}  # Why a file cannot be imported.
        self.waiting = list(self._results)

    def use_one_worker(self, folder: Path, job: dict[str, Any]) -> None:
        """Follow a worker to its end."""
        current: Result | None = None
        importing: list[str] = []
        is_finished = False
        for event in worker_events(folder, job | {"steps": self.waiting, "faults": self._faults}):
            match event["event"]:
                case "unfit":
                    raise SketchError(event["reason"])
                case "importing":
                    importing.append(event["file"])
                case "imported":
                    importing.pop()
                    if event["fault"]:
                        self._faults[event["file"]] = event["fault"]
                case "check":
                    current = self._results[event["step"]]
                    current.did = event["did"]
                    self.waiting = [number for number in self.waiting if number >= event["step"]]
                case "failed" if current is not None:
                    current.happened = event["happened"]
                    current.expected, current.hint = (
                        event.get("expected", ""),
                        event.get("hint", ""),
                    )
                case "finished":
                    is_finished = True
                case "ended" if is_finished:
                    self.waiting = []
                case "ended" if importing:
                    file = importing[-1]
                    self._faults[file] = f"{file} cannot be imported. {event['reason']}"
                case "ended" if current is not None:
                    current.happened = current.happened or event["reason"]
                    self.waiting.remove(current.step.number)
                    if event.get("stalled"):
                        self._give_up_on_what_needs(current.step.number)
                case "ended":
                    cause = f"The checks could not start. {event['reason']}."
                    raise problem(cause, "run `python -m sketches doctor`.")

    def _give_up_on_what_needs(self, stalled: int) -> None:
        """Each of those steps would only wait out the same loop."""
        for number in self.waiting.copy():
            if stalled in self._results[number].step.needs:
                self._results[number].happened = "It was not run"
                self.waiting.remove(number)

    def results(self) -> list[Result]:
        """Give the final results."""
        for number, result in self._results.items():
            faults = [self._faults[file] for file in result.step.todos if file in self._faults]
            if faults:
                result = self._results[number] = Result(result.step, " ".join(faults))
            if not result.passed:
                needs = result.step.needs
                result.blocked_by = tuple(n for n in needs if not self._results[n].passed)
        return list(self._results.values())
