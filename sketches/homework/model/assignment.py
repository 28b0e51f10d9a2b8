"""What an assignment is made of, as its assignment.toml says."""

import keyword
import re
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from sketches.errors import SketchError, problem
from sketches.source.decoding import decode_source
from sketches.source.definitions import Definition

FILE = "assignment.toml"
FORMAT = 1

_TAKEN_NAMES = {"checks", "data", "images", "py5", "sketches", *sys.stdlib_module_names}
_PLACE = re.compile(r"((?:\w+/)*\w+\.py)(?::(\w+(?:\.\w+)*))?")

# Each key's kind of value. A key that is not among the defaults is required.
_KEYS = {"format": int, "title": str, "package": str, "introduction": str, "step": list}
_KEYS |= {"sketch": str, "requires": list, "solution": str, "leave_out": list}
_KEYS |= {"follow_through": bool}
_DEFAULTS: dict[str, Any] = {"introduction": "", "sketch": "", "requires": [], "solution": ""}
_DEFAULTS |= {"leave_out": [], "follow_through": True}
_STEP_KEYS = {"id": str, "title": str, "points": float, "write": list, "task": str}
_STEP_KEYS |= {"needs": list, "hint": str, "partial": bool, "manual": bool}
_STEP_DEFAULTS = {
    "write": [],
    "task": "",
    "needs": [],
    "hint": "",
    "partial": False,
    "manual": False,
}
_KINDS = {int: "a whole number", float: "a number", str: "text in quotes", list: "a list in [ ]"}
_KINDS |= {bool: "true or false, with no quotes"}


class Signature(NamedTuple):
    """How a method that the student must add is called."""

    name: str
    text: str  # Such as "swim(self, speed)". For a property it is the name alone.
    counts: list[int]  # The numbers of arguments that it must accept, not counting `self`.
    has_self: bool


class ClassSpec(NamedTuple):
    """What a step requires of a class that the student creates. It is all in the handout."""

    file: str
    name: str
    parents: list[str]
    not_parents: list[str]  # The assignment's classes that it must not extend.
    constants: dict[str, str]  # With the repr of each value that is fixed, and "" for the others.
    methods: list[Signature]


@dataclass(frozen=True)
class Step:
    """A part of the homework. It earns its points when all of its checks pass."""

    number: int
    id: str
    title: str
    points: float
    write: tuple[Definition, ...]  # What the student writes or changes.
    task: str  # For the handout, in Markdown.
    hint: str
    needs: tuple[int, ...]  # The numbers of earlier steps.
    partial: bool = False  # Whether each check earns a share of the points.
    manual: bool = False  # Whether the teacher marks it by hand. Then it has no checks.
    # Where assignment.toml names a class or a file, `teacher/authoring/whole_classes.py` fills in
    # these two, and puts the methods in `write`.
    creates: tuple[Definition, ...] = ()  # Classes, functions and constants that the starter lacks.
    class_specs: tuple[ClassSpec, ...] = ()

    @property
    def parts(self) -> tuple[Definition, ...]:
        """All that the student creates or writes."""
        return self.creates + self.write

    @property
    def files(self) -> list[str]:
        """The files that the step is written in."""
        return list(dict.fromkeys(method.file for method in self.parts))


@dataclass(frozen=True)
class Assignment:
    """A program to write."""

    title: str
    package: str
    introduction: str
    steps: tuple[Step, ...]
    sketch: Definition | None  # The class to open. With no name, it is a file in any mode.
    requires: tuple[str, ...]  # Libraries, as pip names them.
    solution: str  # The finished package's folder, from the assignment's own.
    leave_out: tuple[str, ...]  # Its files and folders that a starter does not get.
    follow_through: bool = True  # Whether grading tries a failed step again, inside the solution.

    @property
    def points(self) -> float:
        """The full marks."""
        return round(sum(step.points for step in self.steps), 6)

    @property
    def checked_steps(self) -> tuple[Step, ...]:
        """The steps that are not marked by hand."""
        return tuple(step for step in self.steps if not step.manual)

    @property
    def student_files(self) -> set[str]:
        """The files that have something to write."""
        return {file for step in self.steps for file in step.files}

    @property
    def creators(self) -> dict[str, Step]:
        """The step that creates each name which the starter lacks."""
        return {part.name: step for step in self.steps for part in step.creates}

    @property
    def student_classes(self) -> set[Definition]:
        """The classes that have something to write."""
        methods = (method for step in self.steps for method in step.write if "." in method.name)
        return {Definition(file, name.partition(".")[0]) for file, name in methods}

    def step(self, number: int) -> Step:
        """Return the checked step with a number that a user gave."""
        if not 1 <= number <= len(self.steps):
            raise problem(f"There is no step {number}.", f"give 1 to {len(self.steps)}.")
        if self.steps[number - 1].manual:
            raise problem(f"Step {number} is marked by hand, and has no checks.", "give another.")
        return self.steps[number - 1]


def read(folder: Path) -> Assignment:
    """Return the assignment in a folder. A SketchError names the file and the fix."""
    path = folder / FILE
    try:
        return _assignment(tomllib.loads(decode_source(path.read_bytes())))
    except OSError as error:
        fix = "give an assignment's folder, or begin one with `python -m sketches author`."
        raise problem(f"Cannot read {path}: {error.strerror}.", fix) from None
    except tomllib.TOMLDecodeError as error:
        fix = 'put text in straight quotes, and text of several lines in """ quotes.'
        raise problem(f"{path} is not TOML: {error}.", fix) from None
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from None


def _assignment(table: dict[str, Any]) -> Assignment:
    if table.get("format") != FORMAT:
        fix = f"write format = {FORMAT} at the top, or upgrade papplet-classroom for a later one."
        raise problem(f"Its format is {table.get('format', 'missing')!r}.", fix)
    table = _checked(table, _KEYS, _DEFAULTS, "It")
    package = table["package"]
    if not package.isidentifier() or keyword.iskeyword(package) or package in _TAKEN_NAMES:
        fix = "choose a name of letters, digits and _ that Python and py5 do not use."
        raise problem(f"A package cannot be named {package!r}.", fix)
    steps: list[Step] = []
    for entry in table["step"]:
        steps.append(_step(entry, steps))
    if not any(step.write and not step.manual for step in steps):
        fix = 'give a [[step]] a line such as write = ["fish.py:Fish.swim"].'
        raise problem("No step has anything to write.", fix)
    if not any(step.points for step in steps):
        raise problem("No step has any points.", "give a [[step]] a line such as points = 10.")
    return Assignment(
        title=table["title"],
        package=package,
        introduction=table["introduction"],
        steps=tuple(steps),
        sketch=_definition(table["sketch"]) if table["sketch"] else None,
        requires=tuple(table["requires"]),
        solution=table["solution"] or package,
        leave_out=tuple(PurePosixPath(name).as_posix() for name in table["leave_out"]),
        follow_through=table["follow_through"],
    )


def _step(table: dict[str, Any], earlier: list[Step]) -> Step:
    number = len(earlier) + 1
    table = _checked(table, _STEP_KEYS, _STEP_DEFAULTS, f"Step {number}")
    numbers = {step.id: step.number for step in earlier}
    if table["id"] in numbers:
        raise problem(f"Two steps have the id {table['id']!r}.", "give each an id of its own.")
    if not 0 <= table["points"] <= 10_000:
        raise problem(f"Step {number} has {table['points']} points.", "give from 0 to 10000.")
    if table["manual"] and (table["partial"] or table["hint"]):
        raise problem(f"Step {number} is manual, so it has no checks.", "drop partial and hint.")
    for needed in table["needs"]:
        if needed not in numbers:
            fix = f"name earlier steps only ({', '.join(numbers) or 'there are none'})."
            raise problem(f"Step {number} needs {needed!r}, which is no earlier step's id.", fix)
    return Step(
        number=number,
        id=table["id"],
        title=" ".join(table["title"].split()),
        points=table["points"],
        write=tuple(_definition(text) for text in table["write"]),
        task=table["task"],
        hint=table["hint"],
        needs=tuple(sorted(numbers[needed] for needed in table["needs"])),
        partial=table["partial"],
        manual=table["manual"],
    )


def _definition(text: str) -> Definition:
    found = _PLACE.fullmatch(text.replace("\\", "/"))
    if found is None:
        forms = '"fish.py:Fish.swim", "fish.py:Fish" or "fish.py"'
        fix = f"write it like {forms}, with the path from inside the package."
        raise problem(f"{text!r} does not name a file.", fix)
    return Definition(found[1], found[2] or "")


def _checked(
    table: dict[str, Any], kinds: dict[str, type], defaults: dict[str, Any], whose: str
) -> dict[str, Any]:
    """Return a table with its defaults, if its keys and its kinds of values are right."""
    for key in table:
        if key not in kinds:
            fix = f"use only {', '.join(kinds)}. A key below a [[step]] line belongs to that step."
            raise problem(f"{whose} has the unknown key {key!r}.", fix)
    table = defaults | table
    for key, kind in kinds.items():
        if key not in table:
            raise problem(f"{whose} has no {key}.", f"add {'[[step]]' if key == 'step' else key}.")
        value, item_kind = table[key], dict if key == "step" else str
        is_right = type(value) is kind or (kind is float and type(value) is int)
        if not is_right or (kind is list and any(type(item) is not item_kind for item in value)):
            wanted = "tables, each under a [[step]] line" if key == "step" else _KINDS[kind]
            raise problem(f"{whose} has the wrong kind of value for {key}.", f"write {wanted}.")
    return table
