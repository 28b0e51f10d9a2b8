"""A student's source, read without running it: which step each part is for, and what it says."""

import ast
import functools
import re
import textwrap
from typing import NamedTuple

from sketches.explain.lint import common_slips
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Place
from sketches.source import definitions, repair, syntax
from sketches.source.definitions import Definition
from sketches.source.slip import Slip

_MOST_LINES = 80  # Of one excerpt.


class Excerpt(NamedTuple):
    """One of the student's functions."""

    method: Definition
    first_line: int
    lines: list[str]


class StudentSource:
    """A method is found by its name, in whichever file the student has put its class."""

    def __init__(self, suite: CheckSuite, work: Files) -> None:
        self._suite = suite
        prefix = f"{suite.assignment.package}/"
        self.texts = {
            name.removeprefix(prefix): content.decode(errors="replace")
            for name, content in work.items()
            if name.startswith(prefix) and name.endswith(".py")
        }

    @functools.cached_property
    def trees(self) -> dict[str, ast.Module]:
        """Each file's tree. A method with a syntax error is replaced, so that the others count."""
        texts = self._suite.blank | self.texts
        blank = self._suite.blank
        return {file: repair.repaired(text, blank.get(file, "")) for file, text in texts.items()}

    @functools.cached_property
    def functions(self) -> dict[Definition, definitions.Function]:
        """Every function and method."""
        return {
            Definition(file, name): node
            for file, tree in self.trees.items()
            for name, node in definitions.functions(tree)
        }

    @functools.cached_property
    def _homes(self) -> dict[str, list[str]]:
        """The files that define each class or function at their top level."""
        homes: dict[str, list[str]] = {}
        for file in sorted(self.texts):
            for node in self.trees[file].body:
                if isinstance(node, ast.ClassDef | definitions.Function):
                    homes.setdefault(node.name, []).append(file)
        return homes

    @functools.cached_property
    def slips(self) -> list[Slip]:
        """The common slips in all of it."""
        return common_slips.find(self.trees)

    def locate(self, method: Definition) -> Definition:
        """Return where the student has a method or a class, or else where it should be."""
        homes = self._homes.get(method.name.partition(".")[0], [method.file])
        added = [file for file in homes if file not in self._suite.blank]
        return method if method.file in homes else Definition((added or homes)[0], method.name)

    def method_at(self, file: str, line: int) -> str:
        """Return the name of the function that a line is in, or ""."""
        for method, node in self.functions.items():
            if method.file == file and node.lineno <= line <= (node.end_lineno or 0):
                return method.name
        return ""

    def owners(self, place: Place) -> list[int]:
        """Return the steps that have the student write the method at a place."""
        method = Definition(place.file, self.method_at(place.file, place.line))
        steps = self._suite.assignment.steps
        writers = [step.number for step in steps if method in map(self.locate, step.write)]
        creator = self._suite.assignment.creators.get(method.outermost.name)
        return writers or ([creator.number] if creator else [])

    def is_supplied(self, place: Place) -> bool:
        """Return whether a place is in a function that the student was given, and has left so."""
        name = self.method_at(place.file, place.line)
        return (
            bool(name)
            and not self.owners(place)
            and self.is_unwritten(Definition(place.file, name))
        )

    def is_unwritten(self, method: Definition) -> bool:
        """Return whether a method is still as in the starter, or like it is not there."""
        theirs = self.functions.get(self.locate(method))
        blank = syntax.parse(self._suite.blank.get(method.file, ""))
        given = dict(definitions.functions(blank)).get(method.name)
        if given is None:
            return theirs is None
        return theirs is not None and _body(theirs) == _body(given)

    @functools.cached_property
    def _solutions(self) -> dict[Definition, definitions.Function]:
        trees = {file: syntax.parse(text) for file, text in (self._suite.solution or {}).items()}
        return {
            Definition(f, name): node
            for f in trees
            for name, node in definitions.functions(trees[f])
        }

    @property
    def has_the_solution(self) -> bool:
        """Whether this is a grader's, who can tell what differs from the solution."""
        return self._suite.solution is not None

    def is_in_solution(self, method: Definition) -> bool:
        """Return whether the solution has a method of this name."""
        return method in self._solutions

    def is_the_solutions(self, method: Definition, *, with_helpers: bool = False) -> bool:
        """Return whether a method, and if asked its helpers, have just the solution's code."""
        ours, theirs = self._solutions.get(method), self.functions.get(self.locate(method))
        helpers = self.with_helpers([method])[1:] if with_helpers else []
        is_same = ours and theirs and _code(ours) == _code(theirs)
        return bool(is_same) and all(map(self.is_the_solutions, helpers))

    def has_begun(self, step: Step) -> bool:
        """Return whether the student has written any of a step."""
        has_created = any(part.name in self._homes for part in step.creates)
        return has_created or not all(map(self.is_unwritten, step.write))

    def with_helpers(self, methods: list[Definition]) -> list[Definition]:
        """Return the methods that the student has, and then the functions added for them."""
        found = [
            method
            for method in dict.fromkeys(map(self.locate, methods))
            if method in self.functions
        ]
        known = {method.name for step in self._suite.assignment.steps for method in step.write}
        for text in self._suite.blank.values():
            known |= {name for name, _ in definitions.functions(syntax.parse(text))}
        added = [method for method in self.functions if method.name not in known]
        return found + definitions.called_from(found, added, self.functions)

    def excerpts(self, methods: list[Definition]) -> list[Excerpt]:
        """Return the student's own text of some methods and their helpers."""
        excerpts = []
        for method in self.with_helpers(methods):
            node = self.functions[method]
            lines = re.split(r"\r\n?|\n", self.texts.get(method.file, ""))
            if shown := lines[node.lineno - 1 : node.end_lineno][:_MOST_LINES]:
                excerpts.append(
                    Excerpt(method, node.lineno, textwrap.dedent("\n".join(shown)).split("\n"))
                )
        return excerpts


def _body(function: definitions.Function) -> list[str]:
    return [ast.dump(node) for node in definitions.statements(function)]


def _code(function: definitions.Function) -> list[str]:
    return [*map(ast.dump, [function.args, *function.decorator_list]), *_body(function)]
