"""Homework in a page: the same scores and words as `check`, and nothing secret."""

import base64
import csv
import functools
import gzip
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from sketches.teacher.authoring import assignment_folder, proof
from sketches.teacher.authoring.starter import starter_files
from tests.commands import assert_refused, python
from tests.sketches.assignments.test_scores import MISTAKES, NAMES
from tests.sketches.homework_tools import (
    edited,
    fish_tank,
    ours,
    solution,
    suite_of,
    under,
    write,
    write_zip,
)
from tests.sketches.web.editing import Student, edit_page
from tests.sketches.web.twins import needs_npm

pytestmark = [pytest.mark.long, needs_npm]

FISH = "fishtank/fish.py"
ONE_IN = 12  # Of the typical mistakes. The benchmark `editor mistakes` tries them all.
STEP_6 = """
if len(args) == 2:
return self.distance(args[0].get_x(), args[0].get_y()) <= args[1]
\breturn self.distance(args[0], args[1]) <= args[2]"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Each starter is the finished one, which must make no difference to its page."""

    @functools.cache
    def page_of(name):
        folder = tmp_path_factory.mktemp(name)
        write(folder, starter_files(ours(name), suite_of(name), solved=True))
        return folder, edit_page(folder, folder.parent / f"{name}.html")

    return page_of


def on_the_desktop(folder, *flags):
    output = python("-m", "sketches", "check", folder, "--no-pictures", *flags).stdout
    return output.strip()


def tank_starter(folder, *edits):
    homework = assignment_folder.read(write(folder / "hw", edited(fish_tank(), *edits)))
    return write(folder / "starter", starter_files(homework, proof.proved(homework)))


def everything_in(page):
    text = page.read_text("utf-8")
    for name in ("files", "library", "work"):
        packed = re.search(f'id="{name}" class="part">([^<]*)', text)[1]
        for path, content in json.loads(gzip.decompress(base64.b64decode(packed))).items():
            text += path + (
                content if name == "library" else base64.b64decode(content).decode("latin-1")
            )
    return text


def test_type_a_step_see_the_score_rise_reload_hand_in_and_be_graded(browser, exported, tmp_path):
    with Student(browser, exported("carrotpatch")[1], script="") as student:
        assert "Score: 0 / 100" in student.check()
        student.show("Handout")
        step = student.page.locator("h2:has-text('Step 6') ~ ul").first
        step.get_by_role("button", name="animal.py").click()
        for key in STEP_6:  # The editor does the indenting, and Backspace takes one away.
            student.page.keyboard.press({"\n": "Enter", "\b": "Backspace"}.get(key, key))
        student.page.keyboard.press("F8")
        score = student.page.locator("#checks .score")
        expect(score).to_have_text(risen := "Score: 8 / 100", timeout=60_000)
        student.page.reload()
        student.download("Hand in", tmp_path / "class/ada.zip")
        expect(score).to_have_text(risen, timeout=60_000)

    folder = write(tmp_path / "desk", starter_files(ours("carrotpatch"), suite_of("carrotpatch")))
    with zipfile.ZipFile(tmp_path / "class/ada.zip") as archive:
        archive.extractall(folder)
    assert risen in python("-m", "sketches", "pack", folder).stdout
    with (
        zipfile.ZipFile(folder / "hand-in.zip") as packed,
        zipfile.ZipFile(archive.filename) as paged,
    ):
        assert [(i.filename, i.CRC) for i in packed.filelist] == [
            (i.filename, i.CRC) for i in paged.filelist
        ]
    python("-m", "sketches", "grade", "carrotpatch", "class", "--csv", "a.csv", cwd=tmp_path)
    [row] = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert risen == f"Score: {row['total']} / 100"


@pytest.mark.parametrize("name", NAMES)
def test_the_scores_and_words_are_those_of_check(browser, exported, name):
    folder, page = exported(name)
    package = f"{ours(name).assignment.package}/"
    assert page.stat().st_size < 13_000_000
    with Student(browser, page) as student:
        assert "Score: 0 / 100" in student.check()
        student.have(under(package, solution(name)))
        assert student.check() == on_the_desktop(folder)
        assert not student.run() and student.text("status").startswith("Running")
        for step, *edit in MISTAKES[name][::ONE_IN]:
            student.have(work := under(package, solution(name, edit)))
            assert student.check(step) == on_the_desktop(write(folder, work), "--step", str(step))


def test_a_hint_costs_nothing_and_a_call_of_the_wrong_sketch_is_caught(browser, exported):
    name = "carrotpatch-from-scratch"
    folder, page = exported(name)
    with Student(browser, page) as student:
        assert "There is no carrotpatch/carrot_patch.py" in student.run()
        hint = ("animal.py", "from __future__ import annotations", "")
        student.have(under("carrotpatch/", solution(name, hint)))
        assert "Score: 100 / 100" in student.check()
        slip = (
            "carrot_patch.py",
            "def setup(self) -> None:",
            "def setup(self):\n        py5.frame_rate(60)",
        )
        student.have(work := under("carrotpatch/", solution(name, slip)))
        said, real = (
            student.check(),
            on_the_desktop(
                write(folder.parent / "a", starter_files(ours(name), suite_of(name)) | work)
            ),
        )
        assert "belongs to module mode" in said
        assert re.findall("Score: .*", said) == re.findall("Score: .*", real)


@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_no_solution_and_no_hidden_check(exported, name):
    suite, text = suite_of(name), everything_in(exported(name)[1])
    public = "\n".join(
        [*suite.blank.values(), (exported(name)[0] / "HANDOUT.md").read_text("utf-8")]
    )
    public += b"".join(suite.for_students().checks.values()).decode()
    secret = "\n".join([*suite.solution.values(), suite.checks["hidden_checks.py"].decode()])
    lines = {line.strip() for line in secret.splitlines() if len(line.strip()) > 70}
    lines = {line for line in lines if line not in public}
    assert len(lines) > 10 and not [line for line in lines if line in text]
    assert "/pictures/hidden-" not in text


def test_a_loop_and_a_check_that_needs_a_desktop(browser, tmp_path):
    needs_java = """
@step("swim")
def test_with_a_shape(stage):
    "Made a shape."
    stage.sketch.create_shape()
"""
    starter = tank_starter(tmp_path, ("checks.py", "@step(", f"{needs_java}\n\n@step("))
    right = {name: text for name, text in fish_tank().items() if name.startswith("fishtank/")}
    with Student(browser, edit_page(starter, tmp_path / "a.html")) as student:
        student.have(right)
        said = student.check()
        assert "Score: 100 / 100" in said and "Step 1 has a check that a page cannot run" in said
        looping = right[FISH].replace(
            "        self.x", "        while True: pass\n        self.x", 99
        )
        student.have(right | {FISH: looping})
        assert "still running after 10 seconds (fish.py" in student.check(1)
        student.page.keyboard.press("F8")
        expect(student.page.locator("#status")).to_contain_text("Checking step")
        student.press("■ Stop")
        expect(student.page.locator("#output")).to_contain_text("You stopped the checks")
        student.have(right | {FISH: f"import tkinter\n{right[FISH]}"})
        assert "cannot check your work. fish.py, line 1" in student.check()
        student.pick("Open", write_zip(tmp_path / "a.zip", right, "My Documents/"))
        expect(student.page.locator("#notice")).to_contain_text("now the work in a.zip")
        assert "Score: 100 / 100" in student.check()


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("checks/assignment.toml", "title =", 'requires = ["pymunk"]\ntitle =', "requires pymunk"),
        (
            "checks/checks.py",
            "from sketches",
            "from PIL import ImageStat\nfrom sketches",
            "ImageStat",
        ),
        ("HANDOUT.md", "sketch_ellipse", "sketch_load_shape", "need py5's load_shape"),
        ("checks/handed_out.json", "import py5", "import py5, tkinter", "tank.py, line"),
        ("checks/handed_out.json", '"format"', '"solution": {}, "format"', "is an autograder"),
    ],
)
def test_homework_that_a_page_cannot_or_must_not_hold_is_refused(tmp_path, file, old, new, words):
    starter = tank_starter(tmp_path)
    write(starter, edited({file: (starter / file).read_text("utf-8")}, (file, old, new)))
    assert_refused(python("-m", "sketches", "web", starter, tmp_path / "a.html", "--edit"), words)
    assert not (tmp_path / "a.html").exists()
