"""Read a student's source for the likely reason why a step fails, without running it."""

import ast
import re
from collections.abc import Iterator

from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.results import Failure, Place
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions, syntax
from sketches.source.definitions import Definition
from sketches.source.spelling import closest


def missing_files(suite: CheckSuite, work: Files) -> dict[str, Failure]:
    """Return why each file that has steps in it is not there."""
    prefix = f"{suite.assignment.package}/"
    present = {name.removeprefix(prefix) for name in work if name.startswith(prefix)}
    missing = {}
    for file in sorted((suite.assignment.student_files & suite.blank.keys()) - present):
        others = {name.partition(".")[0]: name for name in sorted(present - set(suite.blank))}
        other = others.get(closest(file.partition(".")[0], others) or "")
        hint = f"There is a {other}. Rename it to {file}." if other else ""
        classes = [name for owner, name in suite.assignment.student_classes if owner == file]
        has_moved = bool(classes) and all(_is_defined(name, work) for name in classes)
        if other or not has_moved:
            missing[file] = Failure(f"{file} is missing", hint=hint, broken_file=file)
    return missing


def stale_imports(source: StudentSource, suite: CheckSuite) -> Iterator[str]:
    """Yield each import of a class from where it is not. Only the checks find it anyway."""
    for file, tree in source.trees.items():
        for node in (node for node in tree.body if isinstance(node, ast.ImportFrom)):
            module = (node.module or "").removeprefix(f"{suite.assignment.package}.")
            asked = f"{module.replace('.', '/')}.py"
            body = source.trees[asked].body if asked in source.trees else []
            bound = {name for statement in body for name in syntax.names_bound_by(statement)}
            imported = {alias.name for alias in node.names}
            for name in sorted(imported & suite.assignment.creators.keys() - bound):
                home = source.locate(Definition(asked, name)).file
                if home != asked and asked in suite.files:
                    words = f"{file} imports {name} from {asked}, but it is in {home}."
                    yield f"{words} The program cannot start until that is changed."


def slips_in(
    method: Definition, source: StudentSource, suite: CheckSuite
) -> Iterator[tuple[Place, str]]:
    """Yield what is plainly wrong with a method that a failing step has the student write."""
    if method not in source.functions:
        blank = syntax.parse(suite.blank.get(method.file, ""))
        asked = {part.name for step in suite.assignment.steps for part in step.write}
        known = asked | {name for name, _ in definitions.functions(blank)}
        owner, _, name = method.name.rpartition(".")
        added = {
            function.name.rpartition(".")[2]: node
            for function, node in source.functions.items()
            if function.file == method.file
            and function.name not in known
            and function.name.startswith(owner)
        }
        if method.name in asked and definitions.is_public(name) and (other := closest(name, added)):
            line = added[other].lineno
            yield Place(method.file, line), f"{other} is never called. Name it {name}."
        return
    for slip in source.slips:
        if (slip.file, source.method_at(slip.file, slip.line)) == method:
            yield Place(slip.file, slip.line), f"{slip.cause} Fix: {slip.fix}"


def what_is_lacking(
    step: Step, suspects: list[Definition], source: StudentSource, suite: CheckSuite
) -> list[str]:
    """Return a sentence on the step's methods that are not written, and on those never called."""
    unwritten = [
        method.name
        for method in step.write
        if definitions.is_public(method.name)
        and source.is_unwritten(method)
        and source.locate(method) in suspects
    ]
    used = {name for tree in source.trees.values() for name in syntax.names_used_by(tree)}
    private = [m for m in map(source.locate, step.write) if not definitions.is_public(m.name)]
    idle = [
        m.name for m in private if m in source.functions and m.name.rpartition(".")[2] not in used
    ]
    idle = [
        name for name in idle if not source.is_unwritten(next(m for m in private if m.name == name))
    ]
    lacks = [f"Not written yet: {', '.join(unwritten)}."] if unwritten else []
    return lacks + ([f"Nothing calls {', '.join(idle)}."] if idle else [])


def _is_defined(name: str, work: Files) -> bool:
    return any(re.search(rf"^class {name}\b".encode(), text, re.M) for text in work.values())
