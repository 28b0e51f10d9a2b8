"""What the supervisor and a worker say to each other.

A request is pickled. An event is a line of JSON, since it comes from where students' code runs.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from sketches.homework.model.assignment import Assignment
from sketches.homework.model.plays import Moment, Play
from sketches.homework.model.results import Failure, Screenshot


@dataclass(frozen=True)
class Request:
    """One run of the checks on one copy of the package."""

    assignment: Assignment
    blank: dict[str, str]
    broken: frozenset[str] = frozenset()  # Files that will not import, so the starter's stand in.
    steps: list[str] = field(default_factory=list)  # Their ids, in the order to run them.
    done: frozenset[str] = frozenset()  # Checks that need not run, or that have been run.
    hidden: bool = False
    demo: bool = False
    details: bool = False
    stop_at_first: bool = False
    record: bool = False
    is_grading: bool = False
    window: bool = False  # Whether to send the window after the demo.
    play: Play | None = None  # If there is one, no check is run.
    folder: Path = Path()  # The supervisor fills these two in.
    checks: Path = Path()


@dataclass(frozen=True)
class WhereAreYou:
    """Asks a worker that seems stuck for a `Position`."""


@dataclass(frozen=True)
class Event:
    """Something that has happened in a worker."""

    def encoded(self) -> bytes:
        """Return the line that `decoded` reads."""
        return json.dumps([type(self).__name__, asdict(self)]).encode() + b"\n"


@dataclass(frozen=True)
class Ready(Event):
    """Java has started."""

    pid: int
    landlock: int  # The version of the kernel's wall, or 0 if it is not used.


@dataclass(frozen=True)
class Unfit(Event):
    """This machine cannot run the checks."""

    reason: str


@dataclass(frozen=True)
class ImportStarted(Event):
    """A file of the package is being imported."""

    file: str


@dataclass(frozen=True)
class ImportEnded(Event):
    """The latest of those imports is over."""


@dataclass(frozen=True)
class FileBroken(Event):
    """A file of the package cannot be imported."""

    file: str
    failure: Failure


@dataclass(frozen=True)
class Collected(Event):
    """The checks have been imported."""

    steps: dict[str, str]  # The step's id for each check, such as "checks.py::test_swim".


@dataclass(frozen=True)
class ChecksUnusable(Event):
    """The checks cannot be imported."""

    failure: Failure
    at: str  # Such as "checks.py:3".
    is_students: bool  # Whether the student's code is the cause.


@dataclass(frozen=True)
class CheckStarted(Event):
    """A check is running. It has passed unless a failure comes next."""

    name: str
    step: str
    did: str
    is_hidden: bool


@dataclass(frozen=True)
class CheckFailed(Event):
    """The running check has failed."""

    failure: Failure
    at: str


@dataclass(frozen=True)
class CheckRan(Event):
    """The check is over, and these are the student's functions that it ran."""

    functions: list[str]  # Such as "fish.py:Fish.swim".


@dataclass(frozen=True)
class Refused(Event):
    """A line of the student's has run into the wall. The work may have gone on."""

    remark: str


@dataclass(frozen=True)
class PictureTaken(Event):
    """The solution has drawn a picture for a check to compare with."""

    name: str
    content: str  # A PNG file, in base 64.


@dataclass(frozen=True)
class DemoStarted(Event):
    """The checks are over, and the student's own file is being run with the demo's input."""


@dataclass(frozen=True)
class NothingLaunched(Event):
    """The file ran to its end, and did not start its sketch."""


@dataclass(frozen=True)
class DemoFailed(Event):
    """The demo did not get to its end."""

    failure: Failure


@dataclass(frozen=True)
class DemoWindow(Event):
    """The window after the demo."""

    window: Screenshot


@dataclass(frozen=True)
class Played(Event):
    """The sketch has taken one more action of a play."""

    moment: Moment
    hooks: list[str]  # That it defines.


@dataclass(frozen=True)
class Position(Event):
    """Where the student's code is at this moment."""

    failure: Failure


@dataclass(frozen=True)
class Finished(Event):
    """The request is done, and the worker can take another."""


@dataclass(frozen=True)
class Closed(Event):
    """The worker's pipe has closed. The supervisor makes this event itself."""


@dataclass(frozen=True)
class Ended(Event):
    """The student's code has cost the worker its life. The supervisor makes this one too."""

    failure: Failure


def decoded(line: bytes) -> Event:
    """Return the event that a line stands for."""
    from cattrs import structure  # Not at the top: a worker only encodes.

    name, fields = json.loads(line)
    kinds = {kind.__name__: kind for kind in Event.__subclasses__()}
    return structure(fields, kinds[name])
