"""Full marks mean that the program works when it is run, and each check starts afresh."""

import pytest

from sketches.homework.feedback import wording
from sketches.homework.running.worker import fresh_program
from tests.sketches.homework_tools import graded, solution

NAME = "carrotpatch-from-scratch"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("wolf.py", "from carrotpatch.rabbit", "from rabbit"), "Import it as carrotpatch.rabbit"),
        (("carrot_patch.py", "    run(CarrotPatch)", "    pass"), "never starts its sketch"),
        (("carrot_patch.py", "    run(CarrotPatch)", "    run(Carrotpatch)"), "run(Carrotpatch)"),
    ],
)
def test_a_program_that_passes_its_checks_but_does_not_run(worker_for, edit, words):
    outcome = graded(worker_for(NAME), solution(NAME, edit))
    assert all(result.passed for result in outcome.results) and not outcome.passed
    assert outcome.score == 95 and words in wording.checklist(outcome, {}, [])


def test_bare_imports_are_right_if_every_file_uses_them(worker_for):
    files = {n: text.replace("from carrotpatch.", "from ") for n, text in solution(NAME).items()}
    assert graded(worker_for(NAME), files).score == 100


def test_the_faulty_method_comes_first(worker_for):
    edit = ("animal.py", "self.set_y(self._y + dy)", "self.set_y(self._y - dy)")
    outcome = graded(worker_for(NAME), solution(NAME, edit), settings={"details": True})
    assert outcome.results[2].look_at[0].name == "Animal.move"


def test_nothing_of_one_check_is_left_for_the_next(tmp_path, monkeypatch):
    source = (
        "import random\nseen = {'a': []}\nclass Duck:\n    count = 0\n    dice = random.Random(1)"
    )
    (tmp_path / "duck_pond.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    pond = __import__("duck_pond")
    throws = []
    for _ in range(2):
        with fresh_program.restored_afterwards("duck_pond"):
            assert (pond.Duck.count, pond.seen, hasattr(pond.Duck, "new")) == (0, {"a": []}, False)
            pond.Duck.count, pond.Duck.new = 5, 1
            pond.seen["a"].append(1)
            throws.append(pond.Duck.dice.random())
    assert throws[0] == throws[1]
