import time

import pytest

from carrotpatch import Animal, CarrotPatch
from sketches.xray.inspector_tab import SEARCH_EVERY
from tests.carrotpatch.garden import PLANT, animals, where
from tests.commands import python, wait_for
from tests.sketches.xray.rig import lines, pick, press, xrayed


@pytest.fixture
def rig():
    with xrayed(CarrotPatch) as (stage, _, panel):
        stage.key("r")
        stage.click(*where(animals(stage)[0]))
        panel.step()
        yield stage, panel


def test_the_lifecycle_counts_lights_and_greys(rig, monkeypatch):
    stage, panel = rig
    lamp = panel.sketch.lifecycle.lamp
    assert [lamp(name).calls for name in ("settings", "setup", "draw")] == [1, 1, 2]
    assert not lamp("mouse_moved").is_defined
    later = time.monotonic() + 60
    monkeypatch.setattr(time, "monotonic", lambda: later)
    stage.key("x")
    assert (lamp("key_pressed"), lamp("mouse_pressed")) == ((True, 2, True), (True, 1, False))


def test_picking_a_call_shows_its_source_and_its_object(rig):
    stage, panel = rig
    dispatch = panel.sketch.dispatch
    pick(panel, dispatch.tree, "Rabbit.mouse_pressed")
    assert any(line.endswith("super().mouse_pressed()") for line in lines(dispatch.source))
    assert panel.sketch.inspector.picked is animals(stage)[0]
    pick(panel, dispatch.tree, "Rabbit.mouse_pressed")
    assert "Rabbit.mouse_pressed [+]  Rabbit R1" in lines(dispatch.tree)


def test_earlier_and_later(rig):
    _, panel = rig
    titles = []
    for label in ("Earlier", "Earlier", "Earlier", "Later"):
        press(panel, label)
        titles.append(lines(panel.sketch.dispatch.tree)[0])
    assert titles == ["key_pressed 'r'", "the start", "the start", "key_pressed 'r'"]


def test_the_inspector(rig):
    stage, panel = rig
    inspector = panel.sketch.inspector

    def facts():
        panel.step(SEARCH_EVERY)
        return [" ".join(line.split()) for line in lines(inspector.facts)]

    press(panel, "Inspector")
    assert facts()[:6] == [
        "CarrotPatch → Sketch",
        "This is the one shared sketch.",
        "Fields",
        "background_image = Py5Image",
        "objects = list of 5",
        "Methods",
    ]
    pick(panel, inspector.objects, "Rabbit R1")
    animals(stage)[0].set_x(123)
    assert {
        "Rabbit → Animal → GUIListener",
        "Animal.processing is the one shared sketch.",
        "_x = 123",
        "mouse_pressed overrides Animal",
        "draw inherited from Animal",
        "hop_towards_carrot new in Rabbit",
    } <= set(facts())
    panel.move(*inspector.facts.box.centre)
    panel.key("down")
    assert inspector.facts.top == 3
    Animal.processing = "another"
    stage.sketch.objects.pop()
    assert "NOT the running sketch" in facts()[1] and "not among" in facts()[2]


def test_the_real_panel_stands_beside_the_canvas_and_closes_alone(watch):
    state = (
        "[sketch.width, sketch.mouse_x, sketch.mouse_y, len(sketch.objects), sketch.frame_count]"
    )
    patch = watch(state, "Carrot Patch", "carrotpatch", "--xray")
    patch.window.click(*PLANT)
    panel = patch.program.window("X-ray")
    assert 0 <= panel.box[0] - patch.window.box[2] <= 10
    panel.click(*PLANT)
    panel.key("r", "Escape", "space")
    wait_for(lambda: panel.screenshot().getpixel((20, 160)) == (20, 80, 180), "Pause to light")
    paused = patch.state
    assert paused[:4] == [800, *PLANT, 4]
    panel.close()
    patch.until(lambda state: state[4] > paused[4] + 30)
    patch.window.close()
    assert (patch.program.process.wait(20), patch.program.output) == (0, "")


@pytest.mark.parametrize(
    ("name", "title", "line"),
    [("rabbits", "Find the Rabbits", "RabbitFinder.setup"), ("checkers", "Checkers", ".setup")],
)
def test_the_flags_on_the_other_programs(open_program, name, title, line):
    program = open_program("-m", "sketches", "run", name, "--xray", "--trace")
    program.window("X-ray")
    wait_for(lambda: line in program.output, "the trace")
    program.window(title).close()
    assert program.process.wait(20) == 0


def test_trace_works_without_the_panel(open_program):
    program = open_program("-m", "sketches", "run", "lifecycle", "--trace")
    wait_for(lambda: "--- setup\nLifecycle.setup\n" in program.output, "the trace")
    program.window("Lifecycle").close()
    assert program.process.wait(20) == 0


def test_an_error_in_setup_closes_the_panel_too(tmp_path, display):
    (tmp_path / "bad.py").write_text("import py5\nclass A(py5.Sketch):\n def setup(self): 1 / 0")
    result = python(
        "-m", "sketches", "run", tmp_path / "bad.py", "--xray", env={"DISPLAY": display}
    )
    assert result.returncode == 1 and "ZeroDivisionError" in result.stderr
