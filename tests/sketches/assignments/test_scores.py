"""Right answers get full marks, and wrong ones lose them at the right step."""

import json
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from sketches.homework import blanks, feedback
from sketches.homework.assignment import NAMES, load
from tests.commands import python
from tests.sketches.assignments.homework import failures, solution

MISTAKES = {name: import_module(f"{__package__}.mistakes_{name}").MISTAKES for name in NAMES}


def pytest_generate_tests(metafunc):
    stride = 1 if metafunc.config.getoption("--all-mistakes") else 6
    if "done" in metafunc.fixturenames:
        cases = [(name, step.number) for name in NAMES for step in load(name).steps[:-1]]
        metafunc.parametrize(("name", "done"), [c for c in cases if c[1] % stride == 3 % stride])
    if "mistake" in metafunc.fixturenames:
        cases = [(name, *mistake) for name in NAMES for mistake in MISTAKES[name][::stride]]
        metafunc.parametrize("mistake", cases, ids=lambda case: f"{case[0]}-step{case[1]}")


def test_a_typical_mistake(tmp_path, mistake):
    name, step, *edit = mistake
    assert min(failures(tmp_path, name, solution(name, edit)), default=None) == step


def test_no_step_needs_a_later_one(tmp_path, name, done):
    assignment = load(name)
    files = blanks.blank(replace(assignment, steps=assignment.steps[done:]))
    assert all(step > done for step in failures(tmp_path, name, files))


@pytest.mark.parametrize("name", NAMES)
def test_the_lists_fit_the_source(name):
    assignment = load(name)
    for _, *edit in MISTAKES[name]:
        compile(solution(name, edit)[edit[0]], edit[0], "exec")
    assert len(MISTAKES[name]) >= 15
    assert sum(step.points for step in assignment.steps) == 100
    checks = Path(blanks.__file__).with_name(name).joinpath("checks.py").read_text("utf-8")
    checked = {int(number) for number in re.findall(r"def test_(\d+)_", checks)}
    assert checked == {step.number for step in assignment.steps}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("flags", "score"), [(["--solution"], 100), ([], 0)])
def test_the_solution_gets_all_and_the_starter_nothing(tmp_path, name, flags, score):
    assert python("-m", "sketches", "new", name, tmp_path, *flags).returncode == 0
    result = python("-m", "sketches", "check", tmp_path, "--json", tmp_path / "results.json")
    assert (result.returncode, result.stderr) == (0 if score else 1, "")
    assert result.stdout.endswith(f"Score: {score} / 100\n")
    report = json.loads((tmp_path / "results.json").read_text())
    assert report["score"] == sum(test["score"] for test in report["tests"]) == score
    for test in report["tests"]:
        assert set(test) == {
            "name",
            "number",
            "score",
            "max_score",
            "status",
            "output",
            "visibility",
        }
        assert test["status"] == ("passed" if score else "failed")
    assert score or "This step needs step" in result.stdout


def test_a_solution_written_differently_gets_all(tmp_path):
    """Other files, other private names, other py5 calls, and printing."""
    ours = solution("carrotpatch")
    kept = ("animal.py", "button.py", "carrots.py", "gui_listener.py", "tester.py")
    files = {name: re.sub(r"patch\.(rabbit|wolf) ", "patch.animals ", ours[name]) for name in kept}
    files["animal.py"] = files["animal.py"].replace("_is_dragging", "_held")
    for part in Path(__file__).with_name("other_carrot_patch.txt").read_text().split("### ")[1:]:
        name, _, files[part.split()[0]] = part.partition("\n")
        assert files[name] != ours.get(name)
    assert failures(tmp_path, "carrotpatch", files) == {}


def test_a_failure_reads_like_a_tutor(tmp_path):
    files = solution("carrotpatch", MISTAKES["carrotpatch"][0][1:])
    pictures = tmp_path / "pictures"
    [result] = failures(tmp_path, "carrotpatch", files, screenshots=pictures).values()
    assert feedback.advice(result).splitlines() == [
        "Did:      Pressed a rabbit, first with no carrots, and then with the first carrot at "
        "(145, 270).",
        "Expected: its place after a hop from (400, 500) to be (348, 454)",
        "Happened: It was (347, 454)",
        "Hint:     int(a / b) cuts toward zero, as Java does. a // b rounds down.",
        f"Picture:  {pictures / 'step-10.png'}",
    ]
    assert result.screenshot.stat().st_size > 10_000
