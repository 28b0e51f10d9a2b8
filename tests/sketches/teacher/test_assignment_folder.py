"""A teacher's own assignment: its faults, its starter and its mutants."""

import ast
import re
import shlex

import pytest

from sketches import SketchError
from sketches.cli.catalogue import LESSONS
from sketches.source.definitions import Definition
from sketches.teacher.authoring import (
    assignment_folder,
    author,
    blanks,
    handout,
    mutants,
    mutation_run,
    proof,
)
from tests.commands import assert_refused, python
from tests.sketches.homework_tools import MANUAL, edited, fish_tank, ours, suite_of, write
from tests.sketches.teacher.venvs import installed

TOML, CHECKS = "assignment.toml", "checks.py"


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    """The folder, and the output, after doing all that the manual's page says."""
    folder, output = tmp_path_factory.mktemp("manual"), ""
    blocks = r"^(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```"
    for name, kind, text in re.findall(blocks, MANUAL, re.MULTILINE | re.DOTALL):
        if name:
            write(folder, {name: text})
        for line in text.splitlines() if kind == "sh" else ():
            result = python(*shlex.split(line)[1:], cwd=folder, timeout=300)
            assert result.returncode == 0, result.stderr
            output += result.stdout
        assert kind != "text" or text in output
    return folder


@pytest.mark.long
def test_the_manuals_page_ends_in_grades(manual):
    assert "\nada,40,60,100," in (manual / "graded/grades.csv").read_text("utf-8-sig")
    handout = (manual / "starter/HANDOUT.md").read_text("utf-8")
    assert "-m sketches run fishtank/tank.py" in handout and "sketch_ellipse.html" in handout
    assert (manual / "starter" / re.search(r"!\[.*\]\((.*)\)", handout)[1]).is_file()


@pytest.mark.long
def test_the_manuals_starter_checks_itself_without_this_package(manual):
    starter = manual / "starter"
    options = {"executable": installed(starter, manual / "venv"), "cwd": starter}
    files = [path for path in starter.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix == ".py" and b"398" in path.read_bytes()]
    assert not [path for path in files if "teacher" in path.parts or "hidden" in path.name]

    red = edited(fish_tank(), ("fishtank/fish.py", "255, 140, 0)\n", "255, 0, 0)\n"))
    write(starter, {"fishtank/fish.py": red["fishtank/fish.py"], "check-pictures/step-1.png": ""})
    result = python("-m", "sketches", "check", ".", **options)
    ending = "Grading also runs 1 hidden check.\nScore: 40 / 100\nFix first: step 2, Drawing.\n"
    assert result.returncode == 1 and result.stdout.endswith(ending)
    assert [path.name for path in (starter / "check-pictures").iterdir()] == ["step-2.png"]

    result = python("-m", "sketches", "check", starter, "--step", 1)  # As the teacher.
    assert result.returncode == 0 and result.stdout.endswith("Score: 40 / 40\n")
    assert_refused(python("-m", "sketches", "check", ".", "--hidden", **options), "no hidden")
    assert_refused(python("-m", "sketches", "check", ".", "--step", 3, **options), "no step 3")
    assert "invalid choice" in python("-m", "sketches", "new", "rabbits", "x", **options).stderr


@pytest.mark.long
def test_the_manuals_sketch_file_opens_from_its_own_folder(manual, open_program):
    program = open_program("tank.py", cwd=manual / "class/ada/fishtank")
    program.window("Sketch").close()
    assert (program.process.wait(20), program.output) == (0, "")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ((TOML, "format = 1", "format = 2"), "assignment.toml: Its format is 2"),
        ((TOML, '"Fish Tank"', "“Fish Tank”"), "assignment.toml is not TOML"),
        ((TOML, "points = 40", "point = 40"), "Step 1 has the unknown key 'point'"),
        ((TOML, "points = 40", 'points = "40"'), "wrong kind of value for points"),
        ((TOML, "points = 40", "points = nan"), "Step 1 has nan points"),
        ((TOML, 'id = "draw"', 'id = "swim"'), "Two steps have the id"),
        ((TOML, '["swim"]', '["draw"]'), "no earlier step's id"),
        ((TOML, "Fish.swim", "swim"), 'did you mean "fish.py:Fish.swim"'),
        ((TOML, "fish.py:Fish.swim", "Fish.swim"), "does not name a file"),
        ((TOML, '= "fishtank"', '= "random"'), "cannot be named 'random'"),
        ((TOML, '= "fishtank"', '= "aquarium"'), "There is no solution in"),
        ((CHECKS, "test_two_fish", "test_a_fish_swims"), "checks.py:13: A second test_a_fish"),
        ((CHECKS, "from", "import hidden_checks\nfrom"), "students would get them"),
        ((CHECKS, "def visit", "visit"), "checks.py: Python cannot read this"),
    ],
)
def test_a_fault_that_shows_in_the_files_names_the_file_and_the_fix(tmp_path, edit, words):
    with pytest.raises(SketchError, match=rf"(?s)(?=.*{re.escape(words)}).*\nFix: "):
        assignment_folder.read(write(tmp_path, edited(fish_tank(), edit)))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ((CHECKS, '@step("swim")', '@step("draw")'), "has no check for swim"),
        ((CHECKS, '@step("draw")\n', ""), "test_two_fish is for no step"),
        ((CHECKS, "fish.x, 12", "fish.x, 13"), "checks.py:9: The solution fails"),
        ((CHECKS, "fish.x, 12", "fish.y, 50"), "starter passes 'swim'"),
        ((CHECKS, "from", "import nowhere\nfrom"), "checks.py:1: The checks cannot be imported"),
        (("hidden_checks.py", "from", "import pytest\npytest.importorskip('no')\nfrom"), "skips"),
        (
            (
                CHECKS,
                "stage.click(200, 200)",
                "stage.click(__import__('os').urandom(1)[0], 99)\n"
                "    stage.click(*__import__('os').urandom(2))",
            ),
            "when they are run again",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.long
def test_a_folder_that_would_give_wrong_grades_is_refused(tmp_path, edit, words):
    with pytest.raises(SketchError, match=words):
        proof.proved(assignment_folder.read(write(tmp_path, edited(fish_tank(), edit))))


def test_an_assignment_with_no_points_is_refused(tmp_path):
    files = edited(fish_tank(), (TOML, "= 40", "= 0"), (TOML, "= 60", "= 0"))
    with pytest.raises(SketchError, match="No step has any points"):
        assignment_folder.read(write(tmp_path, files))


@pytest.mark.parametrize("command", ["new . out", "gradescope . out", "grade . class --csv out"])
def test_each_command_refuses_such_a_folder(tmp_path, command):
    write(tmp_path, edited(fish_tank(), (CHECKS, '@step("swim")', '@step("draw")')))
    write(tmp_path, {"class/Ann/fish.py": ""})
    assert_refused(python("-m", "sketches", *command.split(), cwd=tmp_path), "no check for swim")
    assert not (tmp_path / "out").exists()


def test_data_travels_and_backups_do_not(tmp_path):
    data = {"images/a.png": b"1", "data/b.csv": b"2", "fishtank/levels/c.txt": b"3"}
    private = dict.fromkeys(["fishtank/fish.py.bak", "fishtank/fish.py~", "old.py", "key.md"], "")
    suite = assignment_folder.read(write(tmp_path, fish_tank() | data | private)).suite
    assert suite.data == data and set(suite.checks) == {TOML, CHECKS, "hidden_checks.py"}


def test_a_spare_copy_of_the_answer_is_refused(tmp_path):
    spare = {"fishtank/fish copy.py": fish_tank()["fishtank/fish.py"]}
    with pytest.raises(SketchError, match=r"fish copy\.py has the finished Fish\.swim"):
        assignment_folder.read(write(tmp_path, fish_tank() | spare))


def test_author_takes_the_images_beside_a_package_with_no_init_file(tmp_path):
    write(tmp_path, fish_tank() | {"images/a.png": b"1", "fishtank/data/b.csv": b"2"})
    files = author.around_program(tmp_path / "fishtank")
    assert (files["images/a.png"], files["fishtank/data/b.csv"]) == (b"1", b"2")


def test_a_sketch_in_module_mode_with_a_data_file_can_be_homework(tmp_path):
    sketch = """import py5
def setup():
    py5.size(200, 200)
def draw():
    py5.background(int(open("data/grey.txt").read()))
    py5.circle(py5.random(200), 100, 40)
py5.run_sketch()
"""
    write(tmp_path, {"dots.py": sketch, "data/grey.txt": "90"})
    folder = write(tmp_path / "homework", author.around_program(tmp_path / "dots.py"))
    suite = proof.proved(assignment_folder.read(folder))
    assert "circle" not in suite.blank["dots.py"] and len(suite.pictures) == 3


def test_one_of_ours_can_be_copied_and_changed(tmp_path):
    assert python("-m", "sketches", "author", "carrotpatch", tmp_path).returncode == 0
    copy = assignment_folder.read(tmp_path)
    assert copy.solution == ours("carrotpatch").solution and copy.suite.data["images/wolf.png"]
    assert copy.suite.checks.keys() == ours("carrotpatch").suite.checks.keys()
    assert_refused(python("-m", "sketches", "author", "carrotpatch", tmp_path), "exists")


def test_a_blank_keeps_no_part_of_the_answer(tmp_path):
    fish = """class Fish:
    def swim(self): return "answer"

    def draw(
        self,
    ) -> int:  # kept
        # answer
        return "answer"
        # answer

    # kept
"""
    suite = assignment_folder.read(write(tmp_path, fish_tank() | {"fishtank/fish.py": fish})).suite
    blank = blanks.blank(suite.assignment, {"fish.py": fish})["fish.py"]
    assert "answer" not in blank and blank.count("kept") == blank.count("# TODO") == 2
    exec(blank, names := {})
    assert (names["Fish"]().swim(), names["Fish"]().draw()) == (None, 0)


def test_mutants_are_of_four_kinds_and_leave_messages_alone():
    source = "def f(x):\n  if x < 0:\n    raise ValueError('no')\n  y = x\n  print(y)\n  z = True\n"
    made = list(mutants.mutants(Definition("a.py", "f"), source))
    assert len({ast.dump(ast.parse(mutant.source)) for mutant in made}) == len(made)
    assert {mutant.change for mutant in made if not mutant.change.startswith("drop")} == {
        "swap `y = x` and `print(y)`",
        "change `x < 0` to `x <= 0`",
        "change 0 to 1",
        "change True to False",
    }
    assert sum(mutant.change.startswith("drop") for mutant in made) == 5


@pytest.mark.long
def test_a_slow_check_does_not_count_as_catching_mutants(tmp_path):
    files = fish_tank()
    files[CHECKS] += '\n@step("swim")\ndef test_slow():\n    __import__("time").sleep(1.5)\n'
    folder = assignment_folder.read(write(tmp_path, files))
    tried = mutation_run.all_mutants(folder)[:1]
    with pytest.raises(SketchError, match="larger --timeout"):
        list(mutation_run.survivors(folder, proof.proved(folder), tried, 1, lambda: None, 1))


@pytest.mark.long
def test_new_never_overwrites(tmp_path):
    write(tmp_path, {"rabbits/game.py": "mine"})
    assert_refused(python("-m", "sketches", "new", "rabbits", tmp_path), "game.py exists")
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]
    assert python("-m", "sketches", "new", "state", tmp_path).returncode == 0
    assert (tmp_path / "state.py").read_bytes() == LESSONS["state"].read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check nowhere", "Cannot read"),
        ("check rabbits/game.py", "is one file"),
        ("check docs", "no assignment"),
        ("check .", "several assignments"),
        ("new nothing x", "not an assignment"),
        ("author docs x", "no methods"),
        ("verify rabbits --jobs 2", "only for mutants"),
    ],
)
def test_bad_commands(arguments, words):
    assert_refused(python("-m", "sketches", *arguments.split()), words)


@pytest.mark.long
def test_steps_that_cannot_be_done_in_order_are_told_of_and_still_graded(tmp_path):
    is_painted = "    assert stage.screenshot().getpixel((52, 100)) == (255, 140, 0)\n"
    needs_draw = (CHECKS, "    fish.swim()\n", f"    stage.step()\n{is_painted}    fish.swim()\n")
    write(tmp_path / "hw", edited(fish_tank(), needs_draw))
    result = python("-m", "sketches", "verify", "hw", cwd=tmp_path)
    assert result.returncode == 1 and "Step 1 fails until a later step is written" in result.stderr
    write(tmp_path / "class/ada", {"fish.py": fish_tank()["fishtank/fish.py"]})
    result = python("-m", "sketches", "grade", "hw", "class", "--csv", "a.csv", cwd=tmp_path)
    assert "in order" in result.stdout and "ada,40,60,100" in (tmp_path / "a.csv").read_text(
        "utf-8"
    )


@pytest.mark.long
def test_a_borrowed_check_is_cited_in_its_own_file(tmp_path):
    assert python("-m", "sketches", "author", "carrotpatch-from-scratch", tmp_path).returncode == 0
    rabbit = tmp_path / "carrotpatch/rabbit.py"
    rabbit.write_text(rabbit.read_text().replace("= 70", "= 60"))
    with pytest.raises(SketchError, match=r"from_carrotpatch.checks\.py:\d+: The solution fails"):
        proof.proved(assignment_folder.read(tmp_path))


def test_author_puts_a_parent_first_and_the_sketch_last(tmp_path):
    method = "    def {}(self):\n        self.count = 1\n"
    files = {
        "a_game.py": "import py5\nclass Game(py5.Sketch):\n" + method.format("draw"),
        "car.py": "from road.vehicle import Vehicle\nclass Car(Vehicle):\n" + method.format("hoot"),
        "vehicle.py": "class Vehicle:\n" + method.format("move"),
    }
    drafted = author.around_program(write(tmp_path / "road", files))
    assert re.findall(r'(?m)^id = "(\w+)"', drafted[TOML].decode()) == ["vehicle", "car", "game"]
    assert re.findall(r'(?m)^@step\("(\w+)"\)', drafted[CHECKS].decode()) == ["game"]


def test_the_handout_gives_the_rule_that_holds(tank, tank_suite):
    assert "when all of its checks pass" in handout.handout(
        assignment_folder.read(tank), tank_suite
    )
    text = handout.handout(ours("rabbits"), suite_of("rabbits"))
    assert "earns a share" in text and "all of its checks" not in text
