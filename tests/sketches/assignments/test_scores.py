"""Right answers get full marks, and wrong ones lose them at the right step."""

import ast
import contextlib
import random
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from sketches.homework.feedback import wording
from sketches.source import definitions
from sketches.teacher.authoring import assignment_folder, blanks
from tests.sketches.homework_tools import failures, graded, ours, solution, suite_of

NAMES = assignment_folder.names()
LISTS = {name: import_module(f"{__package__}.mistakes_{name.replace('-', '_')}") for name in NAMES}
MISTAKES = {name: LISTS[name].MISTAKES for name in NAMES}


ONE_IN = 36  # A plain run takes this share of the cases, and `-m long` takes the rest.
SLOW_TO_PROVE = "checkers"
BY_NAME = [pytest.param(n, marks=[pytest.mark.long] * (n == SLOW_TO_PROVE)) for n in NAMES]


def some_long(cases):
    return [
        pytest.param(
            *case,
            id=name,
            marks=[pytest.mark.long] if number % ONE_IN or case[0] == SLOW_TO_PROVE else [],
        )
        for number, (name, case) in enumerate(cases.items())
    ]


EVERY_MISTAKE = {f"{n}-{i}": (n, one) for n in NAMES for i, one in enumerate(MISTAKES[n])}


@pytest.mark.parametrize(("name", "mistake"), some_long(EVERY_MISTAKE))
def test_a_typical_mistake_is_shown_at_its_own_step_and_costs_little_else(
    worker_for, name, mistake
):
    step, *edit = mistake
    outcome = graded(worker_for(name), solution(name, edit))
    result = outcome.results[step - 1]
    assert result.failure and not result.blocked_by
    # A misspelt class is tried under its right name. It is charged for stopping the program.
    assert result.score < result.step.points or (result.failure.missing and outcome.deduction)
    assert outcome.score >= 70
    parts = wording.advice_parts(result)
    assert parts["Happened"] and ("Look at" in parts or result.failure.missing)
    if words := getattr(LISTS[name], "EXPLAINED", {}).get(mistake):
        assert words in " ".join(wording.advice(result).split())


def pairs(count):
    """Give pairs of mistakes that can both be made, as neither touches the other's text."""
    dice, found = random.Random(33), {}
    while len(found) < count:
        name = "rabbits" if len(found) % ONE_IN == 0 else dice.choice(NAMES)
        first, second = dice.sample(range(len(MISTAKES[name])), 2)
        edits = [MISTAKES[name][number][1:] for number in (first, second)]
        with contextlib.suppress(AssertionError):
            assert solution(name, *edits) == solution(name, *edits[::-1])
            found[f"{name}-{first}-{second}"] = (name, edits)
    return found


@pytest.mark.parametrize(("name", "edits"), some_long(pairs(24)))
def test_one_more_mistake_never_raises_the_total(worker_for, name, edits):
    alone = [graded(worker_for(name), solution(name, edit)).score for edit in edits]
    assert graded(worker_for(name), solution(name, *edits)).score <= min(alone) < 100


def faulty_methods(name, edits):
    """Return the names of the methods whose code these edits change, or that they remove."""
    before, after = (
        {
            method: ast.dump(node)
            for text in files.values()
            for method, node in definitions.functions(ast.parse(text))
        }
        for files in (solution(name), solution(name, *edits))
    )
    return {name for name in before | after if before.get(name) != after.get(name)}


@pytest.mark.long
def test_the_first_method_named_under_a_failed_step_is_a_faulty_one(worker_for):
    verdicts = []
    for name, edits in pairs(40).values():
        faulty = faulty_methods(name, edits)
        for result in graded(worker_for(name), solution(name, *edits)).results:
            if "Look at" in wording.advice_parts(result):
                verdicts.append((result.look_at[0].name in faulty, result.look_at[0].name, edits))
    wrong = [verdict for verdict in verdicts if not verdict[0]]
    print(f"{len(verdicts) - len(wrong)} of {len(verdicts)}")
    assert len(verdicts) > 50 and len(wrong) <= len(verdicts) / 20, wrong


@pytest.mark.parametrize("name", some_long({name: [name] for name in NAMES[::-1]}))
def test_stubs_earn_nothing(worker_for, name):
    assignment = ours(name).assignment
    steps = [replace(step, creates=()) for step in assignment.steps]
    assert (
        graded(
            worker_for(name), blanks.blank(replace(assignment, steps=steps), solution(name))
        ).score
        == 0
    )


@pytest.mark.parametrize("name", BY_NAME)
def test_ours_are_proved_and_the_lists_fit_the_source(name):
    assert suite_of(name).assignment.points == 100 and not suite_of(name).out_of_order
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
