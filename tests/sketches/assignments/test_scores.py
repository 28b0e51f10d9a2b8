"""Right answers get full marks, and wrong ones lose them at the right step."""

import ast
import re
import shutil
import subprocess
import zlib
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from sketches.homework.feedback import wording
from sketches.teacher.authoring import assignment_folder, blanks
from tests.commands import ROOT
from tests.sketches.homework_tools import failures, graded, ours, solution, suite_of

NAMES = assignment_folder.names()
LISTS = {name: import_module(f"{__package__}.mistakes_{name.replace('-', '_')}") for name in NAMES}
MISTAKES = {name: LISTS[name].MISTAKES for name in NAMES}
ABSTRACT = ("Animal.mouse_pressed", "Animal.mouse_released")  # These exist, empty, a step early.


def pytest_generate_tests(metafunc):
    """A plain run takes one case in six. Which sixth depends on the commit, so all get a turn."""
    stride = 1 if metafunc.config.getoption("--all-mistakes") else 6
    commit = (
        subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True).stdout
        if shutil.which("git")
        else b""
    )
    first = zlib.crc32(commit) % stride
    if "done" in metafunc.fixturenames:
        cases = [(name, step.number) for name in NAMES for step in ours(name).assignment.steps[:-1]]
        metafunc.parametrize(("name", "done"), cases[first::stride])
    if "mistake" in metafunc.fixturenames:
        cases = {
            f"{name}-{n}": (name, *one) for name in NAMES for n, one in enumerate(MISTAKES[name])
        }
        chosen = list(cases)[first::stride]
        metafunc.parametrize("mistake", [cases[name] for name in chosen], ids=chosen)


def test_a_typical_mistake_is_shown_at_its_own_step_and_costs_little_else(worker_for, mistake):
    name, step, *edit = mistake
    outcome = graded(worker_for(name), solution(name, edit))
    result = outcome.results[step - 1]
    assert result.needs_work and not result.blocked_by and result.score == 0
    assert outcome.score >= 60 and (
        result.look_at or result.failure.missing or not result.step.write
    )
    words = getattr(LISTS[name], "EXPLAINED", {}).get((step, *edit), "")
    assert words in " ".join(wording.advice(result).split())


class Without(ast.NodeTransformer):
    """Blanks each line that names a class which the student has not come to yet."""

    def __init__(self, classes):
        self.pattern = re.compile(rf"\b({'|'.join(classes)})\b")

    def visit(self, node):
        is_line = isinstance(node, ast.ImportFrom | ast.Expr | ast.Assign)
        code = ast.unparse(node if is_line else getattr(node, "test", ast.Pass()))
        return ast.Pass() if self.pattern.search(code) else self.generic_visit(node)


def test_no_step_needs_a_later_one(worker_for, name, done):
    assignment = ours(name).assignment
    written = {part for step in assignment.steps[:done] for part in step.parts}
    later = [replace(s, write=tuple(set(s.write) - written)) for s in assignment.steps[done:]]
    absent = [part for step in later for part in step.creates]
    absent += [
        part
        for step in later
        for part in step.write
        if step.class_specs and part.name not in ABSTRACT
    ]
    files = blanks.blank(replace(assignment, steps=later), solution(name), absent)
    if classes := [part.name for step in later for part in step.creates if "." not in part.name]:
        files = {
            file: ast.unparse(Without(classes).visit(ast.parse(s))) for file, s in files.items()
        }
    assert failures(worker_for(name), files, steps=assignment.steps[:done]) == {}


@pytest.mark.parametrize("name", NAMES)
def test_ours_are_proved_and_the_lists_fit_the_source(name):
    assert suite_of(name).assignment.points == 100
    for _, *edit in MISTAKES[name]:
        compile(solution(name, edit)[edit[0]], edit[0], "exec")
    assert len(MISTAKES[name]) >= 15


def test_a_solution_written_differently_gets_all(worker_for):
    """Other files, other private names, other py5 calls, and printing."""
    given = solution("carrotpatch")
    kept = ("animal.py", "button.py", "carrots.py", "gui_listener.py", "tester.py")
    files = {name: re.sub(r"patch\.(rabbit|wolf) ", "patch.animals ", given[name]) for name in kept}
    files["animal.py"] = files["animal.py"].replace("_is_dragging", "_held")
    for part in Path(__file__).with_name("other_carrot_patch.txt").read_text().split("### ")[1:]:
        name, _, files[part.split()[0]] = part.partition("\n")
        assert files[name] != given.get(name)
    assert failures(worker_for("carrotpatch"), files) == {}
