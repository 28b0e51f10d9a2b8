"""The object bench, on our garden and on a sketch that is not ours."""

import pytest
from PIL import ImageChops

from carrotpatch import CarrotPatch
from sketches.runtime import internals
from sketches.xray.model import bench
from tests.sketches.xray.rig import lines, xrayed
from tests.watch import Watched

POND = """\
import py5

speed = 1

class Duck:
    def __init__(self, x, name="duck"):
        self.x = x

    def swim(self, across, times):
        self.x += across * times * speed
        return self.x

    def sink(self):
        return self.depth

ducks = [Duck(10)]

def setup():
    py5.size(200, 100)
    py5.window_title("Pond")

def draw():
    py5.background(0, 90, 200)
    for duck in ducks:
        py5.circle(duck.x, 50, 20)

py5.run_sketch()
"""


@pytest.fixture
def pond(tmp_path):
    (tmp_path / "pond.py").write_text(POND)
    with xrayed(tmp_path / "pond.py") as rig:
        yield rig


def run(rig, line):
    rig.type(["f2", *line, "enter"])
    return rig.probe.journal.records[-1].answer


def test_a_line_is_an_event_with_its_calls_and_changes_even_while_paused():
    with xrayed(CarrotPatch) as rig:
        rig.click(43, 16)
        rig.press("Pause")
        rig.type("r")  # A letter goes to the sketch, although the panel was clicked last.
        assert run(rig, "R1.hop_towards_carrot()") == ""
        assert rig.tree[0] == "Rabbit.hop_towards_carrot  [Rabbit R1]"
        assert any(line.startswith("R1._") for line in lines(rig.tabs.dispatch.details))
        run(rig, "sketch.objects.append(Wolf())")
        assert run(rig, "W1.is_close(R1, 9999)") == "True"
        assert run(rig, "Wolf()") == "Wolf W2" and run(rig, "W2 in sketch.objects") == "False"
        rig.press("Objects")
        assert "Wolf W2" in [box.title for box in rig.tabs.objects.boxes]
        rig.press("Earlier")
        assert rig.panel.controls.selection.record.title == ">>> Wolf()"


def test_a_click_fills_in_the_line_with_its_parameters(pond):
    editor = pond.panel.controls.bench_line.editor
    pond.press("Classes")
    duck_class = pond.live.program.module.Duck
    pond.stage.click(*pond.tabs.classes.diagram.places[duck_class].centre)
    assert editor.text == "Duck(x)"
    pond.type(["5", "enter"])
    pond.press("Inspector")
    pond.pick(pond.tabs.inspector.subjects, "Duck#2")
    assert "Methods of Duck" in lines(pond.tabs.inspector.facts)
    pond.pick(pond.tabs.inspector.facts, "swim(across, times)")
    pond.type(["3", "tab", "2", "enter"])
    record = pond.probe.journal.records[-1]
    assert (record.title, record.answer) == (">>> Duck#2.swim(3, 2)", "11")


def test_globals_history_and_completion(pond):
    run(pond, "speed = 10")
    assert run(pond, ["D", "u", "c", "k", ".", "s", "w", "tab", *"(1, 1)"]) == "20"
    assert run(pond, ["up", "left", "backspace", "2"]) == "40"
    assert run(pond, "[duck.x for duck in ducks], 'a#1'") == "([40], 'a#1')"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ducks[0].sink()", "depth"),
        ("duks", "Fix: write ducks."),
        ("Duck.swim(", "SyntaxError"),
        ("exit()", "SystemExit"),
        ("while True: pass", "was stopped after 0.1 seconds"),
    ],
)
def test_an_error_is_explained_and_the_sketch_carries_on(tmp_path, monkeypatch, line, words):
    monkeypatch.setattr(bench, "MOST_SECONDS", 0.1 if "while" in line else 5)
    (tmp_path / "pond.py").write_text(POND)
    with xrayed(tmp_path / "pond.py") as rig:
        assert words in run(rig, line) and "It failed" in lines(rig.tabs.dispatch.details)
        frames = rig.sketch.frame_count
        rig.step()
        assert rig.sketch.frame_count == frames + 1 and rig.live.problem is None


def test_in_a_real_window(open_program, tmp_path):
    (tmp_path / "pond.py").write_text(POND)
    state = "[duck.x for duck in sketch.live.program.module.ducks]"
    command = ("sketches", "run", tmp_path / "pond.py", "--xray")
    pond = Watched(open_program, tmp_path, state, "Pond - X-ray", *command)
    pond.window.key("F2")
    pond.window.type("ducks.app\t(Duck(70))\nDuck#2.swim(4, 5)\n", delay=40)
    pond.until([10, 90])
    pond.window.key("Up", "Return", "Escape", "Escape")
    assert (pond.program.process.wait(20), pond.program.output) == (0, "")


def test_a_new_canvas_of_the_same_size_is_painted_again(pond):
    """Two quick resizes can leave that, and the window was then blank."""
    pond.step(2)
    before = pond.stage.screenshot().crop((800, 0, 1264, 600))
    internals._private_field("processing.core.PGraphics", "image").set(
        pond.window.applet.graphics, None
    )
    pond.step(2)
    assert not ImageChops.difference(
        pond.stage.screenshot().crop((800, 0, 1264, 600)), before
    ).getbbox()
