"""Homework in which students create classes, and a starter that holds no answer."""

import contextlib
import json
import zipfile

import pytest

from sketches import SketchError
from sketches.checks import expect_noticed
from sketches.homework.checking.expectations import MismatchError
from sketches.homework.feedback import wording
from sketches.homework.running.supervisor import Worker
from sketches.source.definitions import Definition
from sketches.teacher.authoring import assignment_folder, mutants, mutation_run, proof
from sketches.teacher.authoring.handout import handout
from sketches.teacher.authoring.starter import starter_files
from tests.commands import python
from tests.sketches.homework_tools import edited, fish_tank, graded, ours, solution, suite_of, write
from tests.sketches.teacher.test_grade import table

SCRATCH = "carrotpatch-from-scratch"
TOML, FISH = "assignment.toml", "fishtank/fish.py"
WHOLE = (TOML, '"fish.py:Fish.swim"', '"fish.py:Fish"')
HELPER = (FISH, "        self.x += 2\n", "        self.go()\n")
GO = (
    FISH,
    "    def draw",
    "    # The answer.\n    def go(self):\n        self.x += 2\n\n    def draw",
)


def read(folder, *edits, **more):
    return assignment_folder.read(write(folder, edited(fish_tank(), *edits) | more))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return read(
        tmp_path_factory.mktemp("whole"),
        WHOLE,
        (TOML, "points = 40", "points = 40\npartial = true"),
    )


@pytest.fixture(scope="module")
def worker(whole):
    with contextlib.closing(Worker(proof.proved(whole))) as worker:
        yield worker


def test_the_starter_lacks_the_class_and_the_handout_specifies_it(whole, worker):
    assert whole.suite.blank["fish.py"] == "# TODO 1: Swimming. Create Fish here.\n"
    first, second = handout(whole, worker.suite).split("## Step")[1:]
    assert 'def swim(self):\n        """Move 2 pixels' in first and "def draw" not in first
    assert "each object: processing, x, y" in first and "def draw(self):" in second
    assert "self.x +=" not in first


def test_until_the_class_exists_check_says_so_and_the_next_step_waits(worker):
    first, second = graded(worker, worker.suite.blank).results
    assert (
        wording.advice(first) == "Happened: Fish does not exist yet. Create it in fishtank/fish.py."
    )
    assert second.blocked_by == (1,) and first.score == second.score == 0


def test_a_class_in_another_file_counts_and_a_stale_import_is_pointed_out(worker, whole):
    files = whole.solution | {"fish.py": "", "sea.py": whole.solution["fish.py"]}
    outcome = graded(worker, files)
    assert outcome.score == 95 and "Fish from fish.py, but it is in sea.py" in outcome.remarks[0]
    assert not graded(worker, edited(files, ("tank.py", "fishtank.fish", "fishtank.sea"))).remarks


def test_a_wrong_shape_costs_a_partial_step_a_share(worker, whole):
    files = edited(whole.solution, ("fish.py", "def swim(self)", "def swim(self, by)"))
    first = graded(worker, files).results[0]
    assert first.score == 0 and first.failure.happened == "It is swim(self, by)"


def test_mutants_reach_a_whole_class_and_its_helpers():
    methods = {mutant.method.name for mutant in mutation_run.all_mutants(ours(SCRATCH))}
    assert {"Animal._follow_mouse", "Animal.__init__", "CarrotPatch._set_up_window"} <= methods


def test_two_mutants_of_one_line_say_which_number_changed():
    made = [one.change for one in mutants.mutants(Definition("a.py", "f"), "def f():\n  g(0, 0)")]
    assert made[1:] == [f"change 0 to 1 (number {n} of 2 on the line)" for n in (1, 2)]


def test_links_follow_a_local_name_for_the_sketch(tmp_path):
    alias = (FISH, "self.processing.fill(255", "p = self.processing\n        p.fill(255")
    found = read(tmp_path, alias)
    assert "sketch_fill.html" in handout(found, found.suite)


def test_a_helper_of_the_students_methods_is_left_out_unless_it_is_named(tmp_path):
    blank = read(tmp_path, HELPER, GO).suite.blank["fish.py"]
    assert "def go" not in blank and "answer" not in blank and "def draw" in blank
    named = (TOML, "A fish moves", "Call `go`. A fish moves")
    assert "def go" in read(tmp_path, HELPER, GO, named).suite.blank["fish.py"]
    shared = ("fishtank/tank.py", "fish.swim()", "fish.swim(); fish.go()")
    assert "def go" in read(tmp_path, HELPER, GO, shared).suite.blank["fish.py"]


def test_a_call_of_our_own_helper_earns_nothing(tmp_path):
    found = read(tmp_path, HELPER, GO)
    with contextlib.closing(Worker(proof.proved(found))) as worker:
        files = edited(found.solution, ("fish.py", "def go", "def other"))
        assert graded(worker, files).results[0].score == 0


OTHER_WORDS = (
    fish_tank()[FISH]
    .replace('"""Move', '"""Go')
    .replace("    def draw", "    # New.\n    def draw")
)
SPARES = {
    "fishtank/backup.py": OTHER_WORDS,
    "fishtank/old.py": OTHER_WORDS.replace("class Fish", "class OldFish"),
    "fishtank/fish.txt": OTHER_WORDS,
    "data/notes.md": f"# Notes, aren't they?\n\n```python\n{OTHER_WORDS}```",
    "data/draft.ipynb": json.dumps({"source": OTHER_WORDS.splitlines(True)}, indent=1),
}


@pytest.mark.parametrize("name", SPARES)
def test_a_copy_of_an_answer_is_refused_in_any_form(tmp_path, name):
    with pytest.raises(SketchError, match=rf"{name.split('/')[1]} has the finished Fish\.swim"):
        read(tmp_path, **{name: SPARES[name]})


def test_a_students_test_must_notice_each_fault():
    class Counter:
        def double(self, n):
            return 2 * n

    def thorough():
        assert Counter().double(3) == 6

    faults = {
        "squares": lambda real, self, n: n * n,
        "is off": lambda real, self, n: real(self, n) + 1,
    }
    expect_noticed(thorough, Counter, "double", faults)
    with pytest.raises(MismatchError, match=r"weak\(\) to fail when double squares"):
        expect_noticed(lambda: Counter().double(2) == 4, Counter, "double", faults, name="weak")
    with pytest.raises(MismatchError, match="to pass for your code"):
        expect_noticed(lambda: False, Counter, "double", faults)


@pytest.mark.long
def test_pack_takes_a_students_own_picture_and_grade_misses_it_otherwise(
    tank, tank_suite, tmp_path
):
    home = write(
        tmp_path / "me", starter_files(assignment_folder.read(tank), tank_suite, solved=True)
    )
    loads = (
        "fishtank/tank.py",
        "        self.school = [",
        "        self.load_image('art/me.png')\n        self.school = [",
    )
    picture = {"art/me.png": (home / "checks/pictures/window.png").read_bytes()}
    clutter = {".venv/lib/a.py": "", "venv/lib/site-packages/b.png": "", "old/fishtank/fish.py": ""}
    clutter |= {"venv/pyvenv.cfg": "", "venv/share/logo.png": "", "venv/etc/settings.json": ""}
    write(home, edited(fish_tank(), loads) | picture | clutter)
    for name in (TOML, "checks.py", "hidden_checks.py"):
        (home / name).unlink()
    assert "You have added art/me.png" in python("-m", "sketches", "check", ".", cwd=home).stdout
    result = python("-m", "sketches", "pack", cwd=home)
    assert result.returncode == 0 and "Score: 100 / 100" in result.stdout
    with zipfile.ZipFile(home / "hand-in.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert set(files) == {"art/me.png", FISH, "fishtank/tank.py", "fishtank/__init__.py"}

    write(tmp_path / "class/bare", {name: files[name] for name in files if name.endswith(".py")})
    write(tmp_path / "class", {"packed.zip": (home / "hand-in.zip").read_bytes()})
    python("-m", "sketches", "grade", tank, "class", "--csv", "g.csv", cwd=tmp_path)
    bare, packed = table(tmp_path / "g.csv")
    assert (packed["total"], packed["status"], bare["status"]) == ("100", "ok", "look")
    assert bare["notes"].startswith("It names the file art/me.png, which was not handed in.")


@pytest.mark.long
def test_from_scratch_supplies_three_classes_and_borrows_its_checks():
    assert set(suite_of(SCRATCH).blank) == {"button.py", "carrots.py", "gui_listener.py"}
    assert "from_carrotpatch/checks.py" in suite_of(SCRATCH).checks
    assert not [
        name for name in starter_files(ours(SCRATCH), suite_of(SCRATCH)) if "hidden" in name
    ]


@pytest.mark.long
def test_a_slip_in_work_that_is_laid_out_differently_costs_one_step(worker_for):
    files = solution(SCRATCH, ("rabbit.py", "Rabbit.next_id += 1", "Rabbit.next_id += '1'"))
    buttons = [name for name in files if name.endswith("_button.py")]
    files["buttons.py"] = "".join(files.pop(name) for name in buttons)
    for name in buttons:
        files["carrot_patch.py"] = files["carrot_patch.py"].replace(name[:-3], "buttons")
    outcome = graded(worker_for(SCRATCH), files)
    assert [one.step.number for one in outcome.results if one.needs_work] == [5]
