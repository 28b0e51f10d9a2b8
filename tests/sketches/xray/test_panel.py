"""The lamps and the tabs, as a user works them."""

import time

import pytest
from PIL import Image

from carrotpatch import Animal, CarrotPatch, Rabbit
from sketches.lessons.objects import Objects
from tests.carrotpatch.garden import PLANT
from tests.sketches.live.editing import replace_in, until_noticed
from tests.sketches.xray.rig import lines, xrayed
from tests.sketches.xray.test_stepping import shown


@pytest.fixture
def rig():
    Animal.rand_gen.seed(12)
    with xrayed(CarrotPatch) as rig:
        rig.type("r")
        rig.click(485, 275)
        yield rig


def test_the_lifecycle_counts_lights_and_greys(rig, monkeypatch):
    lamp = rig.panel.lifecycle.lamp
    assert [lamp(name).calls for name in ("settings", "setup", "draw")] == [1, 1, 5]
    assert rig.panel.lifecycle.events() == ("mouse_pressed", "mouse_released", "key_pressed")
    later = time.monotonic() + 60
    monkeypatch.setattr(time, "monotonic", lambda: later)
    rig.type("x")
    assert (lamp("key_pressed"), lamp("mouse_pressed")) == ((True, 2, True), (True, 1, False))


def test_picking_a_call_goes_to_its_line_and_its_object(rig):
    rig.press("Dispatch")
    assert lines(rig.tabs.dispatch.details)[0] == "Changed by mouse_pressed"
    rig.pick(rig.tabs.dispatch.tree.card, "Rabbit.mouse_pressed")
    assert shown(rig)[0] == "super().mouse_pressed()"
    rig.type(["alt+i"])
    assert lines(rig.tabs.inspector.facts)[0] == "Rabbit R1"


def test_earlier_and_later_show_the_canvas_as_it_was(rig):
    soil = rig.shown(145, 280)
    rig.click(*PLANT)
    carrot, seen = rig.shown(145, 280), []
    for label in ["Earlier"] * 4 + ["Later"] * 4:
        rig.press(label)
        seen.append((lines(rig.tabs.dispatch.tree.card)[0].split(" at")[0], rig.shown(145, 280)))
    click, key = ("mouse_pressed", soil), ("key_pressed 'r'", soil)
    start, planting = ("the start", soil), ("mouse_pressed", carrot)
    assert seen == [click, key, start, start, key, click, planting, planting] and soil != carrot
    assert not rig.panel.controls.selection.is_looking_back


def test_the_inspector(rig):
    inspector = rig.tabs.inspector
    rig.press("Inspector")
    assert lines(inspector.facts)[1:7] == [
        "CarrotPatch → Sketch",
        "This is the one shared sketch.",
        "Fields",
        "background_image = background.png",
        "objects = list of 5",
        "Methods of CarrotPatch",
    ]
    rig.pick(inspector.subjects, "class Rabbit")
    assert "next_id = 2" in lines(inspector.facts)
    rig.pick(inspector.subjects, "Rabbit R1")
    rig.sketch.objects[-1].set_x(123)
    rig.step()
    assert {
        "Rabbit → Animal → GUIListener",
        "Animal.processing is the one shared sketch.",
        "_x = 123",
        "mouse_pressed() overrides Animal",
        "Inherited from Animal",
        "is_close(other_animal, reach)",
        "hop_towards_carrot()",
    } <= set(lines(inspector.facts))
    rig.sketch.objects.pop()
    Animal.processing = "another"
    rig.press("Next frame")
    assert "not among" in lines(inspector.facts)[1] and "NOT the run" in lines(inspector.facts)[3]


def test_objects_with_no_label_are_numbered_and_compared():
    with xrayed(Objects) as rig:
        inspector = rig.tabs.inspector
        rig.press("Inspector")
        assert lines(inspector.subjects)[1:4] == ["Rabbit#1", "Rabbit#2", "Rabbit#3"]
        rig.pick(inspector.subjects, "Rabbit#1")
        rig.pick(inspector.subjects, "Rabbit#3")
        assert {"Fields Rabbit#1 Rabbit#3", "y 60 260", "speed 1 3"} < set(lines(inspector.facts))


def test_objects_are_found_in_a_list_of_the_sketchs_own_kind():
    class Crowded(Objects):
        def setup(self):
            super().setup()
            self.rabbits = type("Crowd", (list,), {"copy": None})(self.rabbits)

    with xrayed(Crowded) as rig:
        rig.press("Inspector")
        assert "rabbits = [Rabbit#1, Rabbit#2, Rabbit#3]" in lines(rig.tabs.inspector.facts)


def test_the_inspector_opens_on_the_globals_of_module_mode(tmp_path):
    (tmp_path / "ball.py").write_text(
        "import py5\nfrom math import sin\nclass Ball: pass\nx, balls = 0, [Ball()]\n"
        "def draw(): pass\ndef key_pressed():\n    global x\n    x += 7\n"
    )
    with xrayed(tmp_path / "ball.py") as rig:
        rig.press("Dispatch")
        rig.type("k")
        assert "ball.x 0 → 7" in lines(rig.tabs.dispatch.details)
        rig.press("Inspector")
        assert lines(rig.tabs.inspector.subjects) == ["the sketch", "module ball", "Ball#1"]
        assert lines(rig.tabs.inspector.facts)[2:7] == [
            "Global variables",
            "x = 7",
            "balls = [Ball#1]",
            "Functions",
            "draw() is a hook",
        ]


def test_the_classes_and_the_path_of_a_call(rig):
    classes = rig.tabs.classes
    rig.press("Classes")
    assert [(" " * n.depth + n.owner.__name__, n.instances) for n in classes.nodes[:7]] == [
        ("Sketch", 0),
        (" CarrotPatch", 1),
        ("Carrots", 0),
        ("GUIListener", 0),
        (" Animal", 0),
        ("  Rabbit", 1),
        ("  Wolf", 0),
    ]
    holders = [node.owner.__name__ for node in classes.nodes if node.has_processing]
    assert holders == ["Carrots", "Animal", "Button"]
    rig.pick(rig.tabs.dispatch.tree.card, "Animal.is_mouse_over")
    assert classes.diagram.lit == [Rabbit, Animal]
    rig.pick(rig.tabs.dispatch.tree.card, "Rabbit.mouse_pressed")
    assert classes.diagram.lit == [Rabbit]


def test_a_problem_shows_its_line_its_variables_and_its_calls(tmp_path):
    file = tmp_path / "share.py"
    file.write_text(
        "import py5\ndef share(cakes, guests):\n    each = cakes / guests\n    return each\n"
        "def draw():\n    empty = 0\n    share(7, empty)\n"
    )
    with xrayed(file) as rig:
        rig.step()
        code = rig.tabs.code
        assert lines(code.notice) == ["ZeroDivisionError: division by zero"]
        assert shown(rig) == (
            "each = cakes / guests",
            "raises ZeroDivisionError",
            ["share", "draw", "Processing"],
        )
        assert lines(code.facts)[1:] == ["cakes = 7", "guests = 0"]
        rig.pick(code.calls, "draw")
        assert lines(code.facts)[-1] == "empty = 0"
        replace_in(file, "= 0", "= 1")
        until_noticed(rig.live, rig.step)
        assert not rig.probe.is_paused and rig.panel.status()[0] == "Reloaded draw."
        before = rig.sketch
        rig.press("Restart")
        assert rig.sketch is not before and rig.probe.counts["draw"] <= 2


def test_f12_saves_the_window_and_replaces_nothing(rig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "xray-1.png").write_text("mine")
    rig.stage.key("f12")
    assert (tmp_path / "xray-1.png").read_text() == "mine"
    with Image.open(tmp_path / "xray-2.png") as picture:
        assert picture.size == (1264, 680)
        assert picture.getpixel(rig.at(485, 275)) == rig.shown(485, 275)
    assert rig.probe.counts["key_pressed"] == 1 and "xray-2.png" in rig.panel.status()[0]


def test_a_save_while_paused_says_how_to_see_it(tmp_path):
    (file := tmp_path / "a.py").write_text("import py5\ndef draw():\n    py5.background(1)\n")
    with xrayed(file) as rig:
        rig.press("Pause")
        replace_in(file, "(1)", "(200)")
        until_noticed(rig.live, rig.step)
        assert "click Next frame" in rig.panel.status()[0]
        rig.press("Next frame")
        assert rig.panel.status()[0] == "Reloaded draw." and rig.shown(9, 9) == (200, 200, 200)
