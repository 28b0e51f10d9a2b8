"""What a student starts from, in a starter or in a page: the source, and what to do with it."""

import ast

from sketches.homework.feedback.wording import steps_in_words
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.runtime.modes import Mode, mode_of
from sketches.source.definitions import Definition

_HIDDEN = "\nHidden checks try the same tasks in other ways when your work is graded."
_AT_TODOS = """\
Your code goes in `{package}/`, at each numbered TODO. A method's docstring says what it must do.
Replace any placeholder below the TODO. You may add helpers, and you may drop or rename the ones
that start with `_`."""
_IN_NEW_CLASSES = """\
You create classes in `{package}/`. Each step shows what they must have: keep those names, parents
and parameters. Type hints, docstrings, `@override` and `@overload` are optional. Private fields and
helpers are yours to choose. Import with the package's name, as in
`from {package}.file import Name`. A type hint that is in quotes needs no import."""


def runnable(source: dict[str, str], sketch: Definition | None) -> dict[str, str]:
    """Return a package's source with all that it needs to be run."""
    source = {"__init__.py": ""} | source
    if sketch is not None and sketch.file in source:
        source[sketch.file] = _with_main(source[sketch.file], sketch)
    return source


def main_file(suite: CheckSuite) -> str:
    """Return the file to press Run in."""
    if suite.assignment.sketch:
        return suite.assignment.sketch.file
    return "__main__.py" if "__main__.py" in suite.blank else min(suite.assignment.student_files)


def where_code_goes(suite: CheckSuite) -> str:
    """Return a paragraph on where to write."""
    assignment, source = suite.assignment, "".join(suite.blank.values())
    where = [_AT_TODOS] if any(f"# TODO {s.number}:" in source for s in assignment.steps) else []
    where += [_IN_NEW_CLASSES] if assignment.creators else []
    return "\n".join(where).format(package=assignment.package)


def how_points_are_earned(suite: CheckSuite) -> str:
    """Return a paragraph on the checks."""
    return _earning(suite.assignment.checked_steps) + (_HIDDEN if suite.hidden_count else "")


def _earning(steps: tuple[Step, ...]) -> str:
    """Return the rule by which these steps earn their points."""
    whole = [step.number for step in steps if not step.partial]
    if len(whole) == len(steps):
        return "A step earns its points when all of its checks pass."
    shares = "Each check that passes earns a share of its step's points."
    return shares + (
        f" But in {steps_in_words(whole)}, all of the checks must pass." if whole else ""
    )


def _with_main(source: str, sketch: Definition) -> str:
    """Return a sketch's file with a main at its end, so that an editor's Run opens it."""
    tree = ast.parse(source)
    top = [node for node in tree.body if not isinstance(node, ast.ClassDef | ast.FunctionDef)]
    called = {
        ast.unparse(n.func) for node in top for n in ast.walk(node) if isinstance(n, ast.Call)
    }
    launches = any(name.endswith(("run", "run_sketch", "main")) for name in called)
    if launches or mode_of(tree) is not Mode.PYTHON:
        return source
    lines = source.rstrip("\n").split("\n")
    if sketch.name:
        imports = [node for node in top if isinstance(node, ast.Import | ast.ImportFrom)]
        lines.insert(imports[-1].end_lineno or 0 if imports else len(lines), "import sketches")
    launch = f"sketches.run({sketch.name})" if sketch.name else "py5.run_sketch()"
    return "\n".join([*lines, "", "", 'if __name__ == "__main__":', f"    {launch}", ""])
