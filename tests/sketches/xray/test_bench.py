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
    return "\n".join(history(rig)).rpartition(">>> ")[2].partition("\n")[2]


def history(rig):
    return [row.text for row in rig.panel.controls.bench_line.history.rows]


def test_a_line_is_an_event_with_its_calls_and_changes_even_while_paused():
    with xrayed(CarrotPatch) as rig:
        rig.click(43, 16)
        rig.press("Pause")
        rig.press("Dispatch")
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
    assert history(pond) == [">>> Duck(5)", "Duck#2", ">>> Duck#2.swim(3, 2)", "11"]


def test_globals_history_and_completion(pond):
    run(pond, "speed = 10")
    assert run(pond, [*"Duck#1.sw", "tab", *"(1, 1)"]) == "20"
    assert run(pond, ["up", "left", "backspace", "2"]) == "40"
    assert run(pond, "[duck.x for duck in ducks], 'a#1'") == "([40], 'a#1')"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ducks[0].sink()", "depth"),
        ("duks", "Fix: write ducks."),
        ("Duck#1.swimAway()", "Duck#1 has nothing named swimAway"),
        ("Duck.swim(", "SyntaxError"),
        ("exit()", "SystemExit"),
        ("while True: pass", "was stopped after 0.1 seconds"),
    ],
)
def test_an_error_is_explained_and_the_sketch_carries_on(tmp_path, monkeypatch, line, words):
    monkeypatch.setattr(bench, "MOST_SECONDS", 0.1 if "while" in line else 5)
    (tmp_path / "pond.py").write_text(POND)
    with xrayed(tmp_path / "pond.py") as rig:
        assert words in run(rig, line)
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
    pond.window.key("Up", "Return", "Escape", "Escape", "Escape", "F2")
    pond.window.type("ducks.clear()\n", delay=40)
    pond.until([])
    pond.window.key("ctrl+q")
    assert (pond.program.process.wait(20), pond.program.output) == (0, "")


def test_what_a_line_prints_and_draws_is_seen_and_ctrl_a_selects_it(pond):
    assert run(pond, [*"oops", "ctrl+a", *"print(1)"]) == "1"
    assert not pond.probe.is_paused
    run(pond, "py5.fill(255, 0, 0); py5.square(100, 0, 90)")
    pond.step(3)
    assert pond.probe.is_paused and pond.shown(150, 50) == (255, 0, 0)


@pytest.mark.parametrize("has_a_new_image", [False, True])
def test_a_resize_to_the_same_size_leaves_nothing_blank(pond, has_a_new_image):
    """F11 can do that, and Processing then paints the canvas over with its background."""
    pond.press("Objects")
    graphics, part = pond.window.applet.graphics, (800, 0, 1264, 600)
    before = pond.stage.screenshot().crop(part)
    internals.forget_canvas(graphics) if has_a_new_image else graphics.setSize(1264, 680)
    pond.step(2)
    assert not ImageChops.difference(pond.stage.screenshot().crop(part), before).getbbox()
