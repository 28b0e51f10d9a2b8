"""What an assignment is made of."""

import importlib
from dataclasses import dataclass

NAMES = ("carrotpatch", "checkers", "rabbits")


@dataclass(frozen=True)
class Step:
    """A part of the homework. It earns its points when all of its checks pass."""

    number: int
    title: str
    points: int
    todos: dict[str, str]  # For each file, the methods that the student writes, between spaces.
    task: str  # For the handout, in Markdown.
    hint: str
    needs: tuple[int, ...] = ()


@dataclass(frozen=True)
class Assignment:
    """A program to write. `name` is also its package's name."""

    name: str
    title: str
    introduction: str
    steps: tuple[Step, ...]

    @property
    def student_files(self) -> set[str]:
        """The names of the files that have something to write."""
        return {file for step in self.steps for file in step.todos}


def load(name: str) -> Assignment:
    """Give the assignment with one of the NAMES."""
    assignment: Assignment = importlib.import_module(
        f"sketches.assignments.{name}.steps"
    ).ASSIGNMENT
    return assignment
