"""A grade depends on the work alone: not on the class, its order, or the grader's machine."""

import random
import sys

import pytest

from sketches.homework.running import checker
from sketches.homework.running.run import Settings
from sketches.teacher.authoring import assignment_folder, proof
from tests.commands import python
from tests.sketches.homework_tools import edited, fish_tank, graded, solution, write
from tests.sketches.teacher.test_grade import table

FISH = fish_tank()["fishtank/fish.py"]
SCORE = """import pathlib, tempfile
scores = [pathlib.Path.home(), pathlib.Path(tempfile.gettempdir())]
"""
CLASS = {
    "amy": f"{SCORE}[(one / 'highscore.txt').write_text('Amy won') for one in scores]\n{FISH}",
    "ben": f"{SCORE}[int(f.read_text()) for one in scores for f in one.glob('high*')]\n{FISH}",
    "cat": "import random\nrandom.seed = 7\n" + FISH.replace("+= 2", "+= random.randint(1, 2)"),
    "dan": "import os\nprint(os.environ, os.listdir(os.path.expanduser('~')))\nfish\n" + FISH,
}


def grade(tank, folder, students, *flags):
    """Return each student's row."""
    home = write(folder / "home", {"notes.txt": ""})
    write(folder / "class", {f"{name}/fishtank/fish.py": text for name, text in students.items()})
    arguments = ["grade", tank, folder / "class", "--csv", folder / "grades.csv", *flags]
    cache = proof.cache.folder() or "off"
    env = {"HOME": home, "USERPROFILE": home, "SKETCHES_CACHE": cache, "TOKEN": "private"}
    result = python("-m", "sketches", *arguments, env=env)
    assert "Walls: Python's" in result.stdout, result.stderr
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["notes.txt"]
    return {row.pop("student"): row for row in table(folder / "grades.csv")}


@pytest.mark.long
def test_a_result_is_the_same_alone_in_a_class_in_any_order_and_with_any_jobs(
    tank, tank_suite, tmp_path
):
    alone = {n: grade(tank, tmp_path / n, {n: text})[n] for n, text in CLASS.items()}
    assert [(alone[n]["total"], alone[n]["status"]) for n in ("amy", "ben")] == [("100", "ok")] * 2
    assert "private" not in str(alone) and "notes.txt" not in str(alone)
    dice = random.Random(31)
    for jobs in (1, 3):
        order = dice.sample(sorted(CLASS), len(CLASS))
        students = {f"{place}{name}": CLASS[name] for place, name in enumerate(order)}
        rows = grade(tank, tmp_path / str(jobs), students, "--jobs", jobs)
        assert {name[1:]: row for name, row in rows.items()} == alone, order


def test_a_refusal_makes_the_teacher_look(tank, tank_suite, tmp_path):
    theirs = write(tmp_path / "theirs", {"a.txt": ""}) / "a.txt"
    careful = f"try:\n    open({str(theirs)!r})\nexcept OSError:\n    pass\n{FISH}"
    [row] = grade(tank, tmp_path, {"eve": careful}).values()
    assert (row["total"], row["status"]) == ("100", "look")
    assert "fish.py, line 2: It tried to read" in row["notes"]


def test_syntax_of_a_newer_python_is_never_the_students_mistake(tank, tank_suite, tmp_path):
    newer = FISH + 'NAME = f"{"R"}{1}"\n'
    rows = grade(tank, tmp_path, {"new": newer, "wrong": FISH + 'NAME = f"{\n'})
    assert rows["wrong"]["total"] != ""
    if sys.version_info >= (3, 12):
        assert rows["new"]["total"] == "100"
    else:
        assert rows["new"]["total"] == "" and "needs Python 3.12" in rows["new"]["notes"]


def test_an_image_named_as_on_windows(worker_for):
    edit = ("carrot_patch.py", '"images/background.png"', r'"Images\\Background.png"')
    direct = ("carrot_patch.py", "load_image(self, ", "self.load_image(")
    for edits in ([edit], [edit, direct]):
        outcome = graded(worker_for("carrotpatch"), solution("carrotpatch", *edits))
        assert (outcome.score, outcome.remarks) == (100, [])


def test_a_docstring_changes_nothing(worker_for):
    unguarded = solution(
        "carrotpatch", ("wolf.py", "rabbit not in self.processing.objects", "False")
    )
    reworded = edited(unguarded, ("wolf.py", "eaten only once", "not eaten twice"))
    as_given, in_own_words = (
        graded(worker_for("carrotpatch"), one) for one in (unguarded, reworded)
    )
    assert as_given == in_own_words and as_given.score < 99 and not as_given.remarks


SIGN = {
    "sign/__init__.py": "",
    "sign/sign.py": """
import py5

class Sign(py5.Sketch):
    def settings(self):
        self.size(400, 100)

    def draw(self):
        self.background(0)
        self.text_font(self.create_font("SansSerif", 28))
        self.text("Ten points to the left", 20, 60)
""",
    "checks.py": """
from sketches.checks import expect_picture, step

@step("sign")
def test_the_window(stage):
    "Drew a frame."
    stage.step()
    expect_picture(stage)
""",
    "assignment.toml": """
format = 1
title = "Sign"
package = "sign"
introduction = "A sign."

[[step]]
id = "sign"
title = "Sign"
points = 100
write = ["sign.py:Sign.draw"]
task = "Write the words."
""",
}


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="it changes fontconfig's fonts")
def test_pictures_do_not_depend_on_the_systems_fonts(tmp_path, monkeypatch):
    folder = assignment_folder.read(write(tmp_path / "sign", SIGN))
    suite = proof.proved(folder)
    serifs_only = """<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir>
        <selectfont><rejectfont><glob>*Sans*</glob></rejectfont></selectfont></fontconfig>"""
    monkeypatch.setenv("FONTCONFIG_FILE", str(write(tmp_path, {"f.conf": serifs_only}) / "f.conf"))
    assert checker.check(suite, folder.as_work(folder.solution), Settings()).score == 100
    wordless = {"sign.py": SIGN["sign/sign.py"].replace("Ten points to the left", "")}
    assert checker.check(suite, folder.as_work(wordless), Settings()).score == 0
