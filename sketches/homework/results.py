"""How checking went."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sketches.homework.assignment import Step


class Place(NamedTuple):
    """A line of the student's."""

    file: str  # Its path inside the package.
    line: int
    function: str = ""  # Such as "Fish.swim".

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass
class Failure:
    """Why a check did not pass. It travels as JSON, from the worker and into a teacher's files."""

    happened: str
    did: str = ""
    expected: str = ""  # This is empty for an exception or a loop.
    hint: str = ""
    places: list[Place] = field(default_factory=list)  # The student's calls, the innermost first.
    code: str = ""  # The line at the first of those places.
    printed: str = ""
    picture: str = ""  # A PNG file, in base 64.
    suspects: list[tuple[Place, str]] = field(default_factory=list)  # The runtime's warnings.
    is_hidden: bool = False

    @staticmethod
    def from_json(fields: dict[str, Any]) -> Failure:
        """Return the failure that `dataclasses.asdict` was given."""
        failure = Failure(**fields)
        failure.places = [Place(*place) for place in failure.places]
        failure.suspects = [(Place(*place), text) for place, text in failure.suspects]
        return failure

    @property
    def calls(self) -> str:
        """The student's functions that were running, without their lines."""
        return " < ".join(f"{place.file}:{place.function}" for place in self.places)

    @property
    def summary(self) -> str:
        """What happened and where, on one line."""
        where = f" ({self.places[0]})" if self.places else ""
        return " ".join(self.happened.split()) + where


@dataclass
class Result:
    """How one step went."""

    step: Step
    failure: Failure | None = None
    blocked_by: tuple[int, ...] = ()  # The steps to fix first, where the failure comes from those.

    @property
    def passed(self) -> bool:
        """Whether every check of the step passed."""
        return self.failure is None

    @property
    def score(self) -> float:
        """All of the step's points, or none."""
        return self.step.points if self.passed else 0


@dataclass
class Outcome:
    """How one piece of work went."""

    results: list[Result]
    remarks: list[str] = field(default_factory=list)  # About faults that belong to no step.
    window: str = ""  # After the demo: a small JPEG file, in base 64.
    is_like_solution: bool = False  # Whether that window looks like the solution's.

    @property
    def score(self) -> float:
        """The points earned."""
        return round(sum(result.score for result in self.results), 6)

    @property
    def most(self) -> float:
        """The points to be had."""
        return round(sum(result.step.points for result in self.results), 6)

    @property
    def missing_modules(self) -> list[str]:
        """What the work imports in vain. The student's own machine may well have it."""
        happened = " ".join(result.failure.happened for result in self.results if result.failure)
        return sorted(set(re.findall(r"No module named '([\w.]+)'", happened)))

    @property
    def passed(self) -> bool:
        """Whether every step passed."""
        return all(result.passed for result in self.results)
