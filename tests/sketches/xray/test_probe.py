"""What the X-ray finds out: trees, changes and counts, with the sketch's state left alone."""

import random

import py5
import pytest

from carrotpatch import Animal, CarrotPatch, Rabbit
from checkers import CheckerGame
from checkers.squares import centre_of
from rabbits import RabbitFinder
from sketches.headless import play
from sketches.lessons.dragging import Dragging
from sketches.lessons.listeners import Listeners
from sketches.xray.model.journal import HISTORY
from sketches.xray.model.probe import SLOW_MOTION, Probe
from tests.carrotpatch.garden import ADD_WOLF, PLANT, where
from tests.commands import python
from tests.sketches.xray.rig import lines, xrayed


@pytest.fixture(autouse=True)
def seed():
    Animal.rand_gen.seed(12)  # The first rabbit is then at (485, 275).


def changed(rig):
    rig.press("Dispatch")
    return lines(rig.tabs.dispatch.details)


def test_a_click_on_a_rabbit_and_what_it_changed():
    with xrayed(CarrotPatch) as rig:
        rig.click(*PLANT)
        assert "Carrots._planted changed in 18 places" in changed(rig)
        rig.type("r")
        assert {"Rabbit R1 is new", "Rabbit.next_id 1 → 2"} < set(changed(rig))
        rig.click(485, 275)
        assert rig.tree[:11] == [
            "CarrotPatch.mouse_pressed",
            "  Button.is_mouse_over -> False  [PlantCarrotsButton#1]",
            "  Button.is_mouse_over -> False  [AddRabbitButton#1]",
            "  Button.is_mouse_over -> False  [AddWolfButton#1]",
            "  Button.is_mouse_over -> False  [RestartButton#1]",
            "  Animal.is_mouse_over -> True  [Rabbit R1]",
            "  Rabbit.mouse_pressed  [Rabbit R1]",
            "    Animal.mouse_pressed (super)  [Rabbit R1]",
            "      Animal.is_mouse_over -> True  [Rabbit R1]",
            "    Rabbit.hop_towards_carrot  [Rabbit R1]",
            "      Carrots.get_first_carrot -> (0, 145, 270)",
        ]
        changes = changed(rig)
        assert changes[:2] == ["Changed by mouse_pressed", "R1._x 485 → 415"]
        assert changes[-2:] == ["Changed by mouse_released", "R1._is_dragging True → False"]


def test_a_press_and_its_release_share_a_tree():
    with xrayed(CarrotPatch) as rig:
        rig.click(*ADD_WOLF)
        assert "      Animal.__init__ (super)  [Wolf#1]" in rig.tree
        assert rig.tree[-1] == "  Animal.mouse_released  [Wolf W1]"


def test_a_drag_names_the_wolf_and_the_next_frame_moves_it():
    with xrayed(Dragging) as rig:
        rig.stage.move(*rig.at(340, 160))
        with rig.stage.between_frames():
            rig.stage.press()
            rig.stage.move(*rig.at(300, 160))
        rig.step()
        assert rig.tree[1:] == [
            "  Animal.mouse_pressed  [Rabbit#1]",
            "  Animal.mouse_pressed  [Wolf#1]",
        ]
        assert changed(rig) == [
            "Changed by mouse_pressed",
            "Wolf#1.grip None → (0, 0)",
            "Changed by the frame after mouse_pressed",
            "Wolf#1.x 340 → 300",
        ]


def test_a_field_that_hides_a_class_attribute_changed_from_that():
    with xrayed(Listeners) as rig:
        rig.click(100, 100)
        assert "Tally#1.clicks 0 → 1" in changed(rig)


def test_a_checkers_move():
    with xrayed(CheckerGame) as rig:
        rig.click(*centre_of(11))
        rig.click(*centre_of(15))
        assert any("CheckerBoard.set_checker_piece  x32" in line for line in rig.tree)
        assert len(rig.tree) < 80
        changes = set(changed(rig))
        assert {"sketch.turn 'b' → 'r'", "32 CheckerPiece objects are new"} < changes


class Base:
    def area(self, side):
        return side * side


class Tile(Base):
    __slots__ = ()

    def area(self, side):
        return super().area(side) + 1

    def __repr__(self):
        raise AssertionError("The X-ray must run none of the sketch's code.")

    def __eq__(self, other):
        raise AssertionError("The X-ray must run none of the sketch's code.")


def risky(depth):
    return risky(depth - 1) if depth else 1 / 0


class Mine(py5.Sketch):
    def setup(self):
        self.place, self.tile = py5.Py5Vector(1, 2), Tile()

    def key_typed(self, event):
        self.areas = [Tile().area(side) for side in (2, 3)]
        self.place.x += 1
        self.tile = self.make()
        try:
            risky(int(self.key) * 100)
        except ZeroDivisionError:
            self.fill(random.random())

    def make(self):
        return Tile()

    def mouse_clicked(self):
        risky(0)


def test_the_trace_in_the_terminal(capsys):
    with play(Mine, observers=[Probe(prints=True)]) as stage:
        capsys.readouterr()
        stage.key("0")
        assert capsys.readouterr().out.splitlines() == [
            "--- key_typed '0'",
            "Mine.key_typed",
            "  Tile.area -> 5, ...  x2  [Tile#2, #3]",
            "    Base.area (super) -> 4, ...  x2  [Tile#2, #3]",
            "  Mine.make -> a Tile",
            "  risky -> raised an exception",
            "--- changed by key_typed",
            "sketch.place Py5Vector2D(1.0, 2.0) -> Py5Vector2D(2.0, 2.0)",
            "sketch.tile Tile#1 -> Tile#4",
            "sketch.areas not set -> [5, 10]",
            "Tile#4 is new",
            "Tile#1 is gone",
        ]
        stage.key("3")
        assert len(capsys.readouterr().out.splitlines()) < 40
        with pytest.raises(ZeroDivisionError):
            stage.click(1, 1)
        assert "Mine.mouse_clicked -> raised an exception" in capsys.readouterr().out


def test_paused_the_canvas_holds_still_and_a_click_is_traced():
    with xrayed(CarrotPatch) as rig:
        rig.press("Pause")
        before = rig.shown(145, 280), rig.sketch.frame_count
        rig.click(*PLANT)
        rig.step(5)
        assert (rig.shown(145, 280), rig.sketch.frame_count) == before
        assert "    Carrots.plant" in rig.tree
        rig.press("Next frame")
        rig.step(5)
        assert rig.shown(145, 280) != before[0] and rig.sketch.frame_count == before[1] + 1
        assert rig.tree[:2] == ["CarrotPatch.draw", "  Carrots.draw"]
        rig.press("Slow")
        rig.press("Pause")
        drawn = rig.probe.counts["draw"]
        rig.step(3 * SLOW_MOTION)
        assert rig.probe.counts["draw"] == drawn + 3


def test_trees_of_200_animals_stay_small_and_history_is_bounded():
    with xrayed(CarrotPatch) as rig:
        rig.sketch.objects += [Rabbit() for _ in range(195)]
        rig.type("wwwww")
        rig.press("Next frame")
        assert len(rig.tree) < 60
        assert any(line.endswith("[Wolf W1, W2, W3, ...]") for line in rig.tree)
        rig.click(790, 10)
        rig.stage.type("x" * HISTORY)
        assert len(rig.probe.journal.records) == HISTORY


@pytest.mark.parametrize(
    ("target", "state", "size"),
    [
        (CarrotPatch, lambda s: [(a.label, where(a)) for a in s.objects[4:]], (944, 500)),
        (CarrotPatch, lambda s: [(a.label, where(a)) for a in s.objects[4:]], (1904, 1040)),
        (lambda: RabbitFinder(1), lambda s: (s.form.name.text, s.form.age.text), (1264, 680)),
        (CheckerGame, lambda s: (s.board_status, s.status_text), (1264, 680)),
    ],
)
@pytest.mark.long
def test_state_and_pixels_are_the_same_with_and_without_at_any_scale(target, state, size):
    def look(sketch):
        sketch.load_np_pixels()
        mouse = (sketch.mouse_x, sketch.mouse_y, sketch.pmouse_x, sketch.width, sketch.frame_count)
        return str(state(sketch)), mouse, hash(sketch.np_pixels.tobytes())

    chance, inputs, seen = random.Random(1), [], []
    Animal.rand_gen.seed(1)
    with xrayed(target, size) as rig:
        view, (width, height) = rig.window.viewport, rig.window.hosted_size
        assert view.width != width
        for _ in range(25):
            x, y = chance.randrange(view.width), chance.randrange(40, view.height)
            place = int((x + 0.5) * width / view.width), int((y + 0.5) * height / view.height)
            inputs.append((place, chance.choice("rrwd1\t")))
            rig.stage.click(view.x + x, view.y + y)
            rig.stage.key(inputs[-1][1])
            rig.stage.click(*rig.tabs.bar.boxes[0].centre)  # This and Alt may not reach it.
            rig.stage.key(f"alt+{chance.choice('dic')}")
            seen.append(look(rig.sketch))

    Animal.rand_gen.seed(1)
    with play(target) as stage:
        stage.step()
        for (place, key), expected in zip(inputs, seen, strict=True):
            stage.step()
            stage.click(*place)
            stage.key(key)
            stage.step()
            assert look(stage.sketch) == expected
    assert len({pixels for *_, pixels in seen}) > 3


def test_off_it_is_not_even_imported(display):
    code = """
import sys, sketches, py5
class Once(py5.Sketch):
    def draw(self):
        extras = ("sketches.xray", "sketches.live")
        print([name for name in sys.modules if name.startswith(extras)], sys.getprofile())
        self.exit_sketch()
sketches.run(Once)
"""
    assert python("-c", code, env={"DISPLAY": display}).stdout == "[] None\n"
