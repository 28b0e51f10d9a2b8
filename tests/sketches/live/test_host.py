"""A hosted sketch gets from its host what a window of its own would give it."""

import time

import py5

from tests.sketches.live.editing import watched
from tests.sketches.xray.rig import xrayed


def test_the_hosted_has_its_own_frame_rate_and_the_real_time(tmp_path):
    source = "import py5\ndef setup(): py5.frame_rate(2)\ndef draw(): pass\n"
    with watched(tmp_path, main=source) as editor:
        sketch = editor.sketch
        frames, began = sketch.frame_count, sketch.millis()
        time.sleep(0.05)
        assert sketch.millis() >= began + 45
        editor.stage.step(30)
        assert editor.stage.clock.get_frame_rate() == 30 and sketch.frame_count == frames + 2


class Listener(py5.Sketch):
    def settings(self):
        self.size(400, 300)

    def setup(self):
        self.heard = []

    def mouse_entered(self):
        self.heard.append("entered")

    def mouse_exited(self):
        self.heard.append("exited")

    def mouse_dragged(self):
        self.heard.append((self.mouse_x, self.mouse_y))

    def mouse_released(self):
        self.heard.append("released")


def test_a_drag_goes_on_outside_the_canvas_only_if_it_began_inside():
    with xrayed(Listener) as rig:
        rig.stage.drag(*rig.at(500, 200), *rig.at(510, 200))
        rig.stage.drag(*rig.at(100, 100), *rig.at(450, 200))
        assert rig.sketch.heard == ["entered", "exited", (450, 200), "released"]


def test_the_hosted_sketchs_own_exit_closes_the_window(tmp_path):
    source = "import py5\ndef draw(): pass\ndef key_pressed(): py5.exit_sketch()\n"
    with watched(tmp_path, main=f"{source}def exiting(): global left; left = 1\n") as editor:
        editor.stage.key("x")
        assert not editor.stage.is_running and editor.globals["left"] == 1
