"""The Objects tab, the view of one side alone, and sketches that the X-ray must not disturb."""

import itertools
import textwrap

import pytest

from carrotpatch import CarrotPatch, Rabbit
from checkers import CheckerGame
from rabbits.rabbit_finder import RabbitFinder
from sketches.lessons.listeners import Listeners
from sketches.lessons.objects import Objects
from tests.sketches.runtime.files import in_a_class
from tests.sketches.xray.rig import lines, xrayed


def boxes(rig):
    """Give the fields of each box by its title. An arrow is the title of its target."""
    rig.tabs.objects._found_for = None
    rig.press("Objects")
    titles = {box.key: box.title for box in rig.tabs.objects.boxes}
    return {
        box.title: {one.name: one.text or f"-> {titles.get(one.target)}" for one in box.fields}
        | ({"up": titles[box.up]} if box.up else {})
        for box in rig.tabs.objects.boxes
    }


def marked(rig):
    found = rig.tabs.objects.boxes
    return {f"{box.title}.{one.name}" for box in found for one in box.fields if one.is_changed}


def sketch_in(folder, body, above=""):
    settings = "def settings(self): self.size(200, 140)\n"
    settings += "\n" if "def draw(" in body else "def draw(self): pass\n"
    source = textwrap.dedent(above) + "\n" + in_a_class(settings + textwrap.dedent(body))
    (folder / "mine.py").write_text(source)
    return folder / "mine.py"


def click_box(rig, title):
    tab = rig.tabs.objects
    x, y = next(one.box.centre for one in tab.layout.placed if one.model.title == title)
    rig.stage.click(x + tab.origin[0], y + tab.origin[1])
    rig.step()
    return [one.model.title for one in tab.layout.placed]


def do_cross(first, second):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(side(*p, q[0]) * side(*p, q[1]) < 0 for p, q in ((first, second), (second, first)))


@pytest.mark.parametrize("target", [CarrotPatch, CheckerGame, RabbitFinder, Objects, Listeners])
def test_the_diagram_fits_and_its_arrows_seldom_cross(target):
    with xrayed(target) as rig:
        rig.type("rw")
        boxes(rig)
        layout, width_of = rig.tabs.objects.layout, rig.panel.graphics.code_width
        assert len(layout.arrows) > 2 and layout.height <= rig.tabs.objects.box.height
        crossings = {  # The arrows to one box count as one, since they share a line.
            (a.target.key, b.target.key)
            for a, b in itertools.combinations(layout.arrows, 2)
            for pair in itertools.product(
                itertools.pairwise(a.points), itertools.pairwise(b.points)
            )
            if a.target is not b.target and do_cross(*pair)
        }
        assert len(crossings) <= (0 if target in (CarrotPatch, Objects, Listeners) else 6)
        for _, box, title, cells, _ in layout.placed:
            for cell in title + cells:
                width = width_of("".join(text for text, _ in cell.pieces))
                assert box.x < cell.box.x and cell.box.x + width < box.x + box.width


def test_a_click_lights_the_way_to_the_sketch_or_unfolds_the_buttons():
    with xrayed(CarrotPatch) as rig:
        rig.type("r")
        boxes(rig)
        assert "RestartButton#1" not in click_box(rig, "Rabbit R1")
        titles = {box.key: box.title for box in rig.tabs.objects.boxes}
        way = [titles[key] for key in rig.tabs.objects.way]
        assert way == ["Rabbit R1", "class Rabbit", "class Animal", "the sketch: CarrotPatch"]
        assert "RestartButton#1" in click_box(rig, "4 kinds of Button")


def test_it_follows_the_records_and_marks_changes():
    with xrayed(Listeners) as rig:
        rig.click(50, 60)
        rig.click(70, 80)
        found = boxes(rig)
        assert found["class Listener"] == {"processing": "-> the sketch: Listeners"}
        assert found["list of 2"] == {"[0]": "-> Sun#1", "[1]": "-> Tally#1"}
        assert (found["Tally#1"], found["class Tally"]) == (
            {"clicks": "2", "up": "class Tally"},
            {"clicks": "0", "up": "class Listener"},
        )
        assert marked(rig) == {"Sun#1.place", "Tally#1.clicks"}
        rig.press("Earlier")
        assert rig.tabs.open is rig.tabs.objects and boxes(rig)["Tally#1"]["clicks"] == "1"
        click_box(rig, "Sun#1")
        rig.press("Inspector")
        assert lines(rig.tabs.inspector.facts)[0] == "Sun#1"


def test_a_crowd_is_folded_but_for_the_one_that_changed():
    with xrayed(CarrotPatch) as rig:
        rig.sketch.objects += [Rabbit() for _ in range(200)]
        rig.sketch.objects[-1].move(-900, 0)
        rig.sketch.objects[-1].set_x(400)
        rig.sketch.objects[-1].set_y(70)
        rig.click(400, 70)
        found = boxes(rig)
        assert found["list of 204"]["198 more"] == "-> 198 more of Rabbit"
        assert found["list of 204"]["[203]"] == "-> Rabbit R200"


def test_two_names_for_one_list_are_two_arrows(tmp_path):
    body = "def setup(self):\n  self.a = self.b = [1]\n  self.c = [1, 2]"
    with xrayed(sketch_in(tmp_path, body)) as rig:
        boxes(rig)
        targets = [arrow.target.title for arrow in rig.tabs.objects.layout.arrows]
        assert targets == ["list of 1", "list of 1", "list of 2"]


def test_f9_gives_the_window_to_the_side_with_the_keys():
    with xrayed(Listeners) as rig:
        usual = rig.window.viewport.width
        rig.stage.key("f9")
        rig.click(30, 200)
        assert rig.window.viewport.width > 1.25 * usual and rig.sketch.objects[0].place == (30, 200)
        rig.stage.key("f9")
        rig.press("Objects")
        rig.stage.key("f9")
        rig.step()
        rig.stage.click(300, 400)
        assert rig.tabs.objects.box.width > 1200 and rig.sketch.objects[1].clicks == 1
        rig.stage.key("f9")
        rig.step()
        assert rig.window.viewport.width == usual


def test_cycles_are_followed_and_none_of_the_sketchs_code_is_run(tmp_path):
    above = """
        calls = []
        hall = {}
        hall["door"] = {"door": hall}
        class Bag(set):
            def __iter__(self): calls.append("iter")
            def __len__(self): calls.append("len")
        class Thing:
            def __hash__(self): return calls.append("hash") or 1
            def __eq__(self, other): return calls.append("eq")
    """
    body = """
        def setup(self):
            self.room, thing = hall, Thing()
            self.all = [{thing}, {thing: 1, (thing,): 2}, Bag([thing])]
            calls.clear()
        def mouse_pressed(self): self.room = self.room["door"]
    """
    with xrayed(sketch_in(tmp_path, body, above)) as rig:
        rig.click(5, 5)
        for label in ("Objects", "Inspector", "Classes"):
            rig.press(label)
        assert rig.live.problem is None and rig.live.program.module.calls == []
        assert rig.probe.journal.records[-1].changes["mouse_pressed"]


def test_a_class_with_an_interface_has_both_parents(tmp_path):
    above = "class Ringable: pass\nclass Shape: pass\nclass Bell(Shape, Ringable): pass"
    with xrayed(sketch_in(tmp_path, "def setup(self): self.bell = Bell()", above)) as rig:
        rig.panel.controls.selection.pick_subject(rig.sketch.bell)
        rig.press("Inspector")
        assert lines(rig.tabs.inspector.facts)[1] == "Bell → Shape, Ringable"
        rig.press("Classes")
        diagram = rig.stage.screenshot().crop(_corners(rig.tabs.classes.diagram.box))
        assert (0x7B, 0x2C, 0xBF) in [colour for _, colour in diagram.getcolors(1 << 20)]


def _corners(box):
    return box.x, box.y, box.x + box.width, box.y + box.height


@pytest.mark.parametrize(
    ("setup", "changes"),
    [("", []), ("global lives; lives = 3", ["mine.lives"]), ("save('out.png')", [])],
)
def test_a_split_setup_is_shown_as_it_was_written(tmp_path, setup, changes):
    file = tmp_path / "mine.py"
    file.write_text(f"def setup():\n    size(200, 140)\n    {setup}\ndef draw(): pass\n")
    with xrayed(file) as rig:
        assert list(rig.probe.journal.records[0].changes.get("setup", {})) == changes
        lamps = [rig.panel.lifecycle.lamp(name)[:2] for name in ("settings", "setup")]
        assert lamps == [(False, 0), (True, 1)]


def test_the_checkers_diagram_leads_through_the_nested_lists():
    with xrayed(CheckerGame) as rig:
        found = boxes(rig)
        assert "list of 8" not in [one.model.title for one in rig.tabs.objects.layout.placed]
        assert "list of 8" in click_box(rig, "CheckerBoard#1")
        assert any("CheckerPiece" in arrow for arrow in found["list of 8"].values())


def test_f9_enlarges_a_tab_as_far_as_its_content_fits():
    with xrayed(Listeners) as rig:
        usual = rig.panel.graphics.em
        rig.press("Dispatch")
        rig.type(["f9"])
        assert rig.panel.graphics.em > 1.4 * usual
        assert not any(card.overflows for card in rig.tabs.open.cards)
