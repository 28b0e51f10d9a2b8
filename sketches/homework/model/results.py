"""How checking went."""

import enum
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sketches.homework.model.assignment import Step
from sketches.source.definitions import Definition

MOST_IF_A_CHECK_FAILS, MOST_IF_IT_DOES_NOT_RUN = 0.99, 0.95  # As shares of the full marks.


class Kind(enum.StrEnum):
    """What went wrong. Decisions follow from this, and never from a failure's words."""

    ERROR = enum.auto()  # An exception of no other kind.
    VALUE = enum.auto()  # A check found a wrong value.
    PICTURE = enum.auto()
    STOPPED = enum.auto()  # It ran out of time or memory, or ended Python.
    # The rest may work on the student's own machine. The failure's `name` says what was wanted.
    NO_MODULE = enum.auto()
    NO_NAME = enum.auto()  # In Python's own library, such as "itertools.batched".
    NO_FILE = enum.auto()
    NO_SCREEN = enum.auto()


class Place(NamedTuple):
    """A line of the student's."""

    file: str  # Its path inside the package.
    line: int
    function: str = ""  # Such as "Fish.swim".
    code: str = ""  # The line itself. For a `raise`, the `if` above it comes first.
    values: str = ""  # What its names stood for, such as "x = 3, self.y = 4".
    is_supplied: bool = False  # Whether its function came finished with the starter.

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Screenshot(NamedTuple):
    """The student's window after the demo. Each picture is a file in base 64, or is empty."""

    fingerprint: str = ""  # Of its pixels. This is empty if it showed nothing.
    is_the_solutions: bool = False
    small: str = ""  # JPEG
    whole: str = ""  # JPEG. Only a window that differs has this and the next.
    difference: str = ""  # PNG, to lay over the whole. It is clear where the two are the same.


class Difference(NamedTuple):
    """Both windows where the work first plays unlike the solution, as JPEG files in base 64."""

    theirs: str = ""
    solutions: str = ""


class Share(NamedTuple):
    """Whether a check that failed has earned its points all the same."""

    check: str  # What it did, or else its name.
    run: str  # The run in which it passed, in words, or "" if its share is lost.


@dataclass
class Failure:
    """Why a check did not pass. It travels as JSON, from the worker and into a teacher's files."""

    happened: str
    check: str = ""  # Such as "checks.py::test_swim".
    did: str = ""
    expected: str = ""  # This is empty for an exception or a loop.
    hint: str = ""
    hint_at: tuple[str, int] | None = None  # The file and line that a diagnosis is about.
    places: list[Place] = field(default_factory=list)  # The student's calls, the innermost first.
    missing: str = ""  # A class or a function that the student has yet to create.
    printed: str = ""
    picture: str = ""  # A PNG file, in base 64.
    warnings: list[tuple[Place, str]] = field(default_factory=list)  # The runtime's warnings.
    is_hidden: bool = False
    was_stopped: bool = False  # Whether its worker ended, or had to be ended.
    kind: Kind = Kind.ERROR
    name: str = ""
    broken_file: str = ""  # The student's file that is missing, or cannot be imported.
    slips: list[tuple[Place, str]] = field(default_factory=list)  # Found by reading the source.

    @property
    def place(self) -> Place | None:
        """The student's own line: the one that a diagnosis is about, or else the innermost."""
        return min(self.places, key=lambda p: (p.is_supplied, p[:2] != self.hint_at), default=None)

    def marked_lines(self, file: str) -> set[int]:
        """Return the lines of a file that the exception or the hint points at."""
        places = [*self.places, *(place for place, _ in self.slips)]
        return {place.line for place in places if place.file == file}

    @property
    def hints(self) -> str:
        """The hint, and then each slip with its line."""
        return "\n".join(filter(None, [self.hint, *(f"{at}: {words}" for at, words in self.slips)]))

    @property
    def calls(self) -> str:
        """The student's functions that were running, without their lines."""
        return " < ".join(f"{place.file}:{place.function}" for place in self.places)

    @property
    def summary(self) -> str:
        """What happened and where, on one line."""
        where = f" ({self.place})" if self.place else ""
        return " ".join(self.happened.split()) + where

    @property
    def in_a_line(self) -> str:
        """What was expected, and the summary."""
        return (f"Expected {self.expected}. " if self.expected else "") + self.summary


def as_endless(position: Failure, seconds: float) -> Failure:
    """Return the failure of code that was still at some lines when its time was up."""
    happened = f"It was still running after {seconds:g} seconds"
    return replace(position, happened=happened, hint="Is there an endless loop?")


@dataclass
class Result:
    """How one step went."""

    step: Step
    failure: Failure | None = None
    blocked_by: tuple[int, ...] = ()  # The steps to fix first, where the failure comes from those.
    look_at: list[Definition] = field(default_factory=list)
    is_unwritten: bool = False
    points: float | None = None  # What it earns, if that is not simply all or nothing.
    also_failed: list[str] = field(default_factory=list)  # The step's other failures, a line each.
    held_up_by: tuple[int, ...] = ()  # For one that passed alone, the steps that are at fault.
    passed_alone: bool | None = None  # Inside the solution. None if it was not tried there.
    culprit: Definition | None = None  # The check passes once this method is the solution's.
    shares: list[Share] = field(default_factory=list)  # For each check that failed.

    @property
    def passed(self) -> bool:
        """Whether every check of the step passed, in the work as it was handed in."""
        return self.failure is None

    @property
    def needs_work(self) -> bool:
        """Whether the step failed, and did not pass on its own either."""
        return not (self.passed or self.passed_alone)

    @property
    def score(self) -> float:
        """The points earned."""
        if self.points is not None:
            return self.points
        return self.step.points if self.passed else 0


@dataclass
class Outcome:
    """How one piece of work went."""

    results: list[Result]
    remarks: list[str] = field(default_factory=list)  # About faults that belong to no step.
    window: Screenshot = field(default_factory=Screenshot)
    score_without_trials: float | None = None  # This is set if follow-through marks have raised it.
    run_failure: Failure | None = None  # Why the program does not work when its file is run.
    causes: list[Failure] = field(
        default_factory=list
    )  # Those that want something, from any check.
    broken_files: list[str] = field(default_factory=list)
    fails_only_pictures: bool = False
    difference: Difference = field(default_factory=Difference)

    def without_details(self) -> "Outcome":
        """Return a copy with no pictures and no output, which takes little memory."""
        results = [
            replace(
                result, failure=result.failure and replace(result.failure, picture="", printed="")
            )
            for result in self.results
        ]
        return replace(
            self, results=results, window=Screenshot(*self.window[:2]), difference=Difference()
        )

    @property
    def score(self) -> float:
        """The points earned."""
        return round(sum(result.score for result in self.results) - self.deduction, 6)

    @property
    def deduction(self) -> float:
        """What the steps have earned above the most that a program with such a fault can get."""
        share = (
            1
            if self.passed
            else MOST_IF_IT_DOES_NOT_RUN
            if self.run_failure
            else MOST_IF_A_CHECK_FAILS
        )
        return round(max(0, sum(result.score for result in self.results) - share * self.most), 6)

    @property
    def most(self) -> float:
        """The points to be had."""
        return round(sum(result.step.points for result in self.results), 6)

    def result_of(self, step: Step) -> Result | None:
        """Return a step's result. One that is marked by hand has none."""
        return next((result for result in self.results if result.step.id == step.id), None)

    def wanted(self, kind: Kind) -> list[str]:
        """Return the names of a kind that the work asks for in vain."""
        return sorted({failure.name for failure in self.causes if failure.kind == kind})

    @property
    def passed(self) -> bool:
        """Whether every step passed, and the program works when it is run."""
        return all(result.passed for result in self.results) and self.run_failure is None
