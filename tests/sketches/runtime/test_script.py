"""play(FILE), for files as people write them."""

import sys
from pathlib import Path

import py5
import pytest
from PIL import Image

from sketches import SketchError
from sketches.errors import SketchWarning
from sketches.headless import play
from sketches.source.decoding import decode_source
from tests.sketches.runtime.files import MODES, in_a_class

pytestmark = pytest.mark.filterwarnings("error::sketches.errors.SketchWarning")


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_draws_and_takes_events_afresh_each_time(write, mode):
    for x in (30, 31):
        with play(str(write(MODES[mode]))) as stage:
            stage.click(x, 40)
            picture = stage.screenshot()
            assert (picture.size, picture.getpixel((5, 5))) == ((200, 140), (255, 0, 0))
            assert stage.module.clicks == ([] if mode == "static" else [(x, 40)])


def test_two_module_mode_files_can_be_on_stage_at_once(write):
    with play(write(MODES["module"])) as first, play(write(MODES["imported"], "b.py")) as second:
        first.click(1, 2)
        second.click(3, 4)
        assert (first.module.clicks, second.module.clicks) == ([(1, 2)], [(3, 4)])
    assert py5.get_current_sketch().is_ready


@pytest.mark.parametrize(
    "source",
    [
        MODES["module"].replace("py5.run_sketch()", ""),
        MODES["module"] + "raise AssertionError('This comes after the window.')",
        MODES["module"].replace("py5.run_sketch()", "py5.run_sketch(block=False)"),
        MODES["imported"] + "run_sketch()",
        MODES["class"].replace("Mine().run_sketch()", "import sketches; sketches.run(Mine)"),
        MODES["class"].replace("Mine().run_sketch()", ""),
    ],
    ids=["no launch", "code after", "not blocking", "imported", "sketches.run", "class alone"],
)
def test_any_way_of_launching_works(write, source):
    with play(write(source)) as stage:
        stage.click(1, 2)
        assert (stage.sketch.width, stage.module.clicks) == (200, [(1, 2)])


def test_the_launch_may_be_in_another_file(write):
    write(MODES["module"], "game.py")
    with play(write("import game")) as stage:
        assert stage.sketch.width == 200


def test_an_imported_mode_helper_has_py5s_names_and_its_own_line_numbers(write):
    write("# PY5 IMPORTED MODE CODE\ndef half(): return width // 2\ndef bad(): 1 / 0", "aid.py")
    with play(write(f"from aid import *\n{MODES['imported']}")) as stage:
        assert (stage.module.half(), stage.module.bad.__code__.co_firstlineno) == (100, 3)


def test_every_way_of_reading_starts_in_the_files_folder(write, tmp_path):
    write("7", "score.txt")
    write("[8]", "data/level.json")
    Image.new("RGB", (9, 9)).save(tmp_path / "data/tile.png")
    path = write("""
import py5, sketches
early = open("score.txt").read()
def setup():
    global read
    images = [py5.load_image("tile.png"), sketches.load_image(py5, "tile.png")]
    read = [open("score.txt").read(), py5.load_strings("score.txt"), py5.load_json("level.json")]
    read += [image.width for image in images]
""")
    before = Path.cwd(), sys.modules["__main__"], list(sys.path), sys.argv
    with play(path) as stage:
        assert [stage.module.early, *stage.module.read] == ["7", "7", ["7"], [8], 9, 9]
        assert Path.cwd() == before[0]
    assert (Path.cwd(), sys.modules["__main__"], sys.path, sys.argv) == before


def test_two_folders_can_have_helpers_of_one_name(write):
    for folder in "ab":
        write(f"NAME = {folder!r}", f"{folder}/aid.py")
        with play(write("import aid\n" + in_a_class("pass"), f"{folder}/mine.py")) as stage:
            assert folder == stage.module.aid.NAME


def test_importing_a_file_that_launches_says_to_guard_it(write, tmp_path, monkeypatch):
    write(in_a_class("pass") + "Mine().run_sketch()", "unguarded_ball.py")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SketchError, match="__main__"):
        __import__("unguarded_ball")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# coding: cp1251\nname = 'Привет'\n", "cp1251"),
        ("angle = '90°'\n", "utf-8"),
        ("name = 'Zoë'\n", "utf-16-le"),
    ],
)
def test_source_is_read_as_it_was_saved(text, encoding):
    assert decode_source(text.replace("\n", "\r\n").encode(encoding)) == text


def test_values_put_over_py5s_names_do_not_reach_the_next_sketch(write):
    slips = write("import py5\npy5.width = 7\ndef setup(): py5.background = 0\n")
    with pytest.warns(SketchWarning), play(slips):
        assert (py5.width, py5.background) == (7, 0)
    with play(write(MODES["module"], "next.py")) as stage:
        assert py5.width == 200 and stage.screenshot().getpixel((5, 5)) == (255, 0, 0)


def test_a_tests_own_stand_in_for_a_py5_function_outlasts_a_sketch(write, monkeypatch):
    monkeypatch.setattr(py5, "random", lambda: 0.25)
    with play(write(MODES["module"])):
        pass
    assert py5.random() == 0.25


@pytest.mark.parametrize(
    "source",
    [
        "def setup():\n    '''Opens the window.'''\n    size(300, 200)\n    global x",
        "import py5\ndef setup():\n    'Opens.'\n    global x\n    py5.size(300, 200)\n    x = 1",
        "import py5\ndef setup():\n    py5.size(\n        300, 200\n    )\npy5.run_sketch()",
        "side = 300\nsize(side, int(side / 1.5))\ncircle(9, 9, side)",
    ],
)
def test_size_is_found_however_it_is_written(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    with play(tmp_path / "mine.py") as stage:
        assert stage.screenshot().size == (300, 200)
