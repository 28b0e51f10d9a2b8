"""--full-screen: sharp, in the sketch's own coordinates, and with F11 in a real window."""

import random
import shutil

import numpy
import pytest

from carrotpatch import CarrotPatch
from sketches import SketchError
from sketches.headless import play
from sketches.live.full_screen_window import FullScreenWindow
from sketches.live.project import Project
from sketches.runtime.program import from_target
from sketches.runtime.script import Script
from tests import desktop
from tests.commands import wait_for
from tests.sketches.xray.rig import window_point
from tests.watch import Watched

ECHO = """\
import py5

seen = []

def setup():
    py5.size(160, 120)
    py5.window_title("Echo")

def draw():
    py5.translate(50, 50)
    py5.reset_matrix()
    py5.background(255)
    py5.no_stroke()
    py5.fill(0)
    py5.rect(40, 30, 80, 60)

def mouse_pressed():
    seen.append([py5.mouse_x, py5.mouse_y, py5.width])

def key_pressed():
    seen.append([py5.get_pixels(41, 31) & 255, py5.get_pixels(38, 28) & 255])

py5.run_sketch()
"""


def full_screen(tmp_path, source):
    (tmp_path / "echo.py").write_text(source)
    project = Project(Script(tmp_path / "echo.py"))
    program = project.load()
    return play(lambda: FullScreenWindow(program, project))


def greys_in(stage):
    return set(numpy.asarray(stage.screenshot().convert("L"))[360, 200:1080].tolist())


def test_an_edge_is_sharp_until_the_sketch_reads_its_own_pixels(tmp_path):
    with full_screen(tmp_path, ECHO) as stage:
        stage.step(2)
        picture = stage.screenshot()
        assert greys_in(stage) == {0, 255}
        assert [picture.getpixel((x, 360))[0] for x in (399, 400, 879, 880)] == [255, 0, 0, 255]
        stage.key("a")
        stage.step(2)
        assert stage.sketch.live.program.module.seen == [[0, 255]]
        assert len(greys_in(stage)) > 2 and stage.screenshot().getpixel((410, 360)) == (0, 0, 0)


def test_a_click_lands_on_the_right_pixel_at_any_size(tmp_path):
    chance = random.Random(35)
    with full_screen(tmp_path, ECHO) as stage:
        stage.step(2)
        viewport, seen = stage.sketch.viewport, stage.sketch.live.program.module.seen
        for _ in range(40):
            viewport.fit((160, 120), 0, 0, chance.randrange(160, 1280), chance.randrange(120, 720))
            x, y = chance.choice([0, 159, chance.randrange(160)]), chance.choice([0, 119, 77])
            stage.click(*window_point(viewport, (160, 120), x, y))
            stage.step()
            assert seen[-1] == [x, y, 160]


def test_our_artwork_is_sharper_than_a_stretched_picture():
    def detail(picture):
        return numpy.abs(numpy.diff(numpy.asarray(picture.convert("L"), int))).max(axis=1).mean()

    with play(CarrotPatch) as plain:
        plain.step()
        stretched = plain.screenshot().resize((960, 720))
    with play(lambda: FullScreenWindow(from_target(CarrotPatch), None)) as stage:
        stage.step(2)
        sharp = stage.screenshot().crop((160, 0, 1120, 720))
    assert numpy.abs(numpy.asarray(sharp, int) - stretched).mean() < 3
    assert detail(sharp) > 1.1 * detail(stretched)


def test_opengl_is_refused(tmp_path):
    with pytest.raises(SketchError, match="P2D or P3D"):
        full_screen(tmp_path, ECHO.replace("160, 120", "160, 120, py5.P3D")).__enter__()


@pytest.mark.skipif(shutil.which("openbox") is None, reason="needs openbox")
def test_f11_switches_to_a_window_that_can_be_resized_and_back(tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    state = "[sketch.live.program.module.seen, sketch.viewport.width]"
    with desktop.managed_screen("1280x720x24") as display:
        command = ("sketches", "run", tmp_path / "echo.py", "--full-screen")
        echo = Watched(lambda *a: desktop.Program(display, *a), tmp_path, state, "Echo", *command)

        def click_the_middle(count):
            left, top, right, bottom = (window := echo.program.window("Echo")).box
            window.click((right - left) // 2, (bottom - top) // 2)
            echo.until(lambda state: len(state[0]) == count)
            assert echo.state[0][-1] == pytest.approx([80, 60, 160], abs=1)
            return window

        try:
            wait_for(lambda: echo.window.box == (0, 0, 1280, 720), "the whole screen")
            click_the_middle(1).key("F11")
            echo.until(lambda state: state[1] < 900)
            number = click_the_middle(2).number
            desktop.x_tool(display, "xdotool", "windowsize", number, 400, 500)
            echo.until(lambda state: state[1] == 400)
            click_the_middle(3).key("F11")
            echo.until(lambda state: state[1] == 960)
            click_the_middle(4).key("Escape")
            assert (echo.program.process.wait(20), echo.program.output) == (0, "")
        finally:
            echo.program.stop()
