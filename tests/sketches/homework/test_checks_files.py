"""Checks as teachers write them: in several files, with pytest's tools and imports at the top."""

import contextlib
import sys

import py5
import pytest

from sketches import SketchError
from sketches.checks import drawn_texts, play
from sketches.homework.running.run import Run, Settings
from sketches.homework.running.supervisor import Worker
from sketches.teacher.authoring import assignment_folder, proof
from tests.sketches.homework_tools import edited, failures, write

STEP = '[[step]]\nid = "{0}"\ntitle = "{0}"\npoints = 2.5\nwrite = ["till.py:{0}"]\n'
TILL = """\
CURRENCY = "$"

def price(count):
    return 2 * count

def refund(count) -> object:
    if count < 0:
        raise ValueError
    return -2 * count
"""
SHOP = {
    "assignment.toml": 'format = 1\ntitle = "Shop"\npackage = "shop"\n'
    + STEP.format("price")
    + STEP.format("refund"),
    "shop/till.py": TILL,
    "more.py": """\
from sketches.checks import step

@step("price")
def test_three(package):
    assert package.till.price(3) == 6
""",
    "checks.py": """\
import pytest
from more import test_three
from shop import till
from shop.till import CURRENCY, price, refund
from sketches.checks import step

@step("price")
def test_one():
    assert price(1) == 2

if not hasattr(till, "NO_REFUNDS"):
    @step("refund")
    def test_too_few():
        with pytest.raises(ValueError):
            refund(-1)
""",
    "hidden_checks.py": "from checks import *\n",
}


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    suite = assignment_folder.read(write(tmp_path_factory.mktemp("shop"), SHOP)).suite
    with contextlib.closing(Worker(suite)) as worker:
        yield worker


def failed_with(worker, old, new):
    failed = failures(worker, edited({"till.py": TILL}, ("till.py", old, new)))
    return {number: result.failure for number, result in failed.items()}


def test_an_imported_check_runs_and_shows_its_values(worker):
    [failure] = failed_with(worker, "return 2 * count", "return 2").values()
    assert failure.happened.startswith("This was false: 2 == 6") and not failure.is_hidden


def test_a_misnamed_function_costs_only_its_step(worker):
    failed = failed_with(worker, "def refund", "def Refund")
    assert list(failed) == [2] and "Refund is never called" in failed[2].hints


def test_work_that_stops_all_the_checks_is_pointed_out(worker):
    work = {"shop/till.py": TILL.replace("CURRENCY", "MONEY").encode()}
    outcome = Run(worker, work, Settings()).finish().outcome()
    assert outcome.score == 0 and "every step fails" in outcome.remarks[0]


def test_an_exception_that_does_not_come_is_a_wrong_result(worker):
    failure = failed_with(worker, "raise ValueError", "pass")[2]
    assert (failure.expected, failure.happened) == ("it to raise ValueError", "It raised nothing")


def test_a_step_whose_checks_never_ran_gets_no_grade(worker):
    with pytest.raises(SketchError, match="No check of 'refund' ran"):
        failed_with(worker, "def price", "NO_REFUNDS = True\ndef price")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_worker_that_is_told_to_end_gives_no_grade(worker):
    with pytest.raises(SketchError, match="The system killed"):
        failed_with(worker, "return 2 * count", "import os; os.kill(os.getpid(), 15); input()")


def test_a_library_that_the_starter_needs_is_not_the_students_fault(tmp_path):
    till = f"import nowhere\n{TILL}"
    suite = assignment_folder.read(write(tmp_path, SHOP | {"shop/till.py": till})).suite
    with pytest.raises(SketchError, match="needs nowhere, which is not installed"):
        failures(Worker(suite), {"till.py": till})


def test_checks_that_call_the_students_code_on_import_are_refused(tmp_path):
    files = SHOP | {"hidden_checks.py": "from shop.till import refund\nBACK = refund(1)\n"}
    with pytest.raises(SketchError, match=r"hidden_checks\.py:2: This runs the students' code"):
        proof.prove(assignment_folder.read(write(tmp_path, files)))


def test_drawn_texts_gives_the_place_on_the_canvas():
    class Sign(py5.Sketch):
        def draw(self):
            self.translate(30, 40)
            self.scale(2)
            self.text("Hi", 5, 10)

    with play(Sign) as stage:
        assert drawn_texts(stage) == [("Hi", 40, 60)]
