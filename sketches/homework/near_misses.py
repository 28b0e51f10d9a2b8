"""Read a student's source for the likely reason why a step fails, without running it."""

import ast
import difflib
import re
from collections.abc import Iterable, Iterator

from sketches.homework import definitions
from sketches.homework.assignment import Definition
from sketches.homework.check_suite import CheckSuite
from sketches.homework.files import Files
from sketches.homework.results import Failure
from sketches.homework.student_source import StudentSource


def missing_files(suite: CheckSuite, work: Files) -> dict[str, Failure]:
    """Return why each file that has steps in it is not there."""
    prefix = f"{suite.assignment.package}/"
    present = {name.removeprefix(prefix) for name in work if name.startswith(prefix)}
    missing = {}
    for file in sorted((suite.assignment.student_files & suite.blank.keys()) - present):
        other = closest(file, present - set(suite.blank))
        hint = f"There is a {other}. Rename it to {file}." if other else ""
        classes = [name for owner, name in suite.assignment.student_classes if owner == file]
        has_moved = bool(classes) and all(_is_defined(name, work) for name in classes)
        if other or not has_moved:
            missing[file] = Failure(f"{file} is missing", hint=hint)
    return missing


def stale_imports(source: StudentSource, suite: CheckSuite) -> Iterator[str]:
    """Yield each import of a class from where it is not. Only the checks find it anyway."""
    for file, tree in source.trees.items():
        for node in (node for node in tree.body if isinstance(node, ast.ImportFrom)):
            module = (node.module or "").removeprefix(f"{suite.assignment.package}.")
            asked = f"{module.replace('.', '/')}.py"
            body = source.trees[asked].body if asked in source.trees else []
            bound = {name for one in body for name in definitions.names_bound_by(one)}
            for name in {
                alias.name for alias in node.names
            } & suite.assignment.creators.keys() - bound:
                home = source.locate(Definition(asked, name)).file
                if home != asked and asked in suite.files:
                    words = f"{file} imports {name} from {asked}, but it is in {home}."
                    yield f"{words} The program cannot start until that is changed."


def hints(method: Definition, source: StudentSource, suite: CheckSuite) -> Iterator[str]:
    """Yield what is plainly wrong with a method that a failing step has the student write."""
    if method not in source.functions:
        blank = definitions.parse(suite.blank.get(method.file, ""))
        asked = {one.name for step in suite.assignment.steps for one in step.write}
        known = asked | {name for name, _ in definitions.functions(blank)}
        owner, _, name = method.name.rpartition(".")
        added = {
            one.name.rpartition(".")[2]: node
            for one, node in source.functions.items()
            if one.file == method.file and one.name not in known and one.name.startswith(owner)
        }
        if method.name in asked and definitions.is_public(name) and (other := closest(name, added)):
            line = added[other].lineno
            yield f"{method.file}, line {line}: {other} is never called. Name it {name}."
        return
    for node in ast.walk(source.functions[method]):
        if isinstance(node, ast.stmt | ast.expr) and (slip := _without_effect(node)):
            yield f"{method.file}, line {node.lineno}: {slip}"
    for found in source.slips:
        if (found.file, source.method_at(found.file, found.line)) == method:
            yield f"{found.file}, line {found.line}: {found.cause} Fix: {found.fix}"


def _without_effect(node: ast.AST) -> str | None:
    """Return the advice for code that runs with no error, and does not do what it seems to."""
    match node:
        case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub() as sign, ast.UnaryOp(_, name))):
            mark = "+" if isinstance(sign, ast.UAdd) else "-"
            return f"{mark * 2} changes nothing in Python. Write {ast.unparse(name)} {mark}= 1."
        case ast.Expr(ast.Compare(left, [ast.Eq()])):
            return f"== only compares. To set {ast.unparse(left)}, write one =."
        case ast.Expr(ast.Attribute() as name):
            return f"{ast.unparse(name)} alone does nothing. To call it, add ()."
        case ast.Constant(str(text)) if re.search(r"\{self\.\w+.*\}", text):
            return "Python fills in { } only if there is an f before the quotes."
        case ast.Return(ast.Call(ast.Name(name))) if name.endswith("Error"):
            return f"This returns the {name}. Write raise, not return."
    return None


def _is_defined(name: str, work: Files) -> bool:
    return any(re.search(rf"^class {name}\b".encode(), text, re.M) for text in work.values())


def closest(wanted: str, names: Iterable[str]) -> str | None:
    """Return the name that looks most like a misspelling of the wanted one, if any does."""

    def plain(name: str) -> str:
        return re.sub(r"[\W_]", "", name.casefold().partition(".")[0])

    by_plain = {plain(name): name for name in sorted(names)}
    close = difflib.get_close_matches(plain(wanted), by_plain, n=1, cutoff=0.8)
    return by_plain[close[0]] if close else None
