import random

import py5
import pytest

from carrotpatch import Animal, CarrotPatch, Rabbit
from checkers import CheckerGame
from rabbits import RabbitFinder
from sketches.headless import play
from sketches.xray.probe import HISTORY, SLOW_MOTION
from tests.carrotpatch.garden import ADD_WOLF, PLANT, animals, where
from tests.checkers.table import click
from tests.commands import python
from tests.sketches.xray.rig import press, tree, xrayed


def test_a_click_on_a_rabbit():
    with xrayed(CarrotPatch) as (stage, probe, _):
        stage.key("r")
        stage.move(*where(animals(stage)[0]))
        stage.press()
        assert tree(probe) == [
            "CarrotPatch.mouse_pressed",
            "  Button.is_mouse_over -> False  x4",
            "  Animal.is_mouse_over -> True  [Rabbit R1]",
            "  Rabbit.mouse_pressed  [Rabbit R1]",
            "    Animal.mouse_pressed (super)  [Rabbit R1]",
            "      Animal.is_mouse_over -> True  [Rabbit R1]",
            "    Rabbit.hop_towards_carrot  [Rabbit R1]",
            "      Carrots.get_first_carrot",
        ]


def test_a_click_on_a_button_keeps_its_press_and_release_together():
    with xrayed(CarrotPatch) as (stage, probe, _):
        stage.click(*ADD_WOLF)
        assert tree(probe) == [
            "CarrotPatch.mouse_pressed",
            "  Button.is_mouse_over -> False  x2",
            "  Button.is_mouse_over -> True  [AddWolfButton]",
            "  AddWolfButton.mouse_pressed",
            "    Button.is_mouse_over -> True  [AddWolfButton]",
            "    Wolf.__init__  [Wolf W1]",
            "      Animal.__init__ (super)  [Wolf]",
            "CarrotPatch.mouse_released",
            "  Button.mouse_released  x4",
            "  Animal.mouse_released  [Wolf W1]",
        ]


def test_a_checkers_move():
    with xrayed(CheckerGame, prints=False) as (stage, probe, _):
        click(stage, "11-15")
        shown = tree(probe)
    start = next(i for i, line in enumerate(shown) if "CheckerGame.click_square" in line)
    assert [line.split("  [")[0] for line in shown[start:] if line[6] != " "][:6] == [
        "  CheckerGame.click_square",
        "    Selection.after_click -> Selection",
        "      Selection.targets -> {16, 15}",
        "    Selection.finished_move -> Move",
        "      Selection.moves -> [Move]",
        "    CheckerGame.play",
    ]
    assert any("CheckerBoard.set_checker_piece  x32" in line for line in shown)
    assert len(shown) < 80


class Base:
    def area(self, side):
        return side * side


class Tile(Base):
    __slots__ = ()

    def area(self, side):
        return super().area(side) + 1

    def __repr__(self):
        raise AssertionError("The X-ray must run none of the sketch's code.")


def risky(depth):
    return risky(depth - 1) if depth else 1 / 0


class Mine(py5.Sketch):
    def key_typed(self, event):
        self.areas = [Tile().area(side) for side in (2, 3)]
        self.make()
        try:
            risky(int(self.key) * 100)
        except ZeroDivisionError:
            self.fill(random.random())

    def make(self):
        return Tile()

    def mouse_clicked(self):
        risky(0)


def test_a_sketch_of_the_tests_own(capsys):
    with xrayed(Mine, prints=True) as (stage, probe, _):
        stage.key("0")
        assert capsys.readouterr().out.splitlines() == [
            "--- key_typed '0'",
            "Mine.key_typed",
            "  Tile.area -> 5, ...  x2",
            "    Base.area (super) -> 4, ...  x2  [Tile]",
            "  Mine.make -> Tile",
            "  risky -> raised an exception",
        ]
        stage.key("3")
        assert len(tree(probe)) < 30
        with pytest.raises(ZeroDivisionError):
            stage.click(1, 1)
        assert tree(probe)[0] == "Mine.mouse_clicked -> raised an exception"


def test_paused_the_canvas_holds_still_and_a_click_is_traced():
    with xrayed(CarrotPatch) as (stage, probe, panel):
        stage.step(2)
        press(panel, "Pause")
        before = stage.screenshot(), stage.sketch.frame_count
        stage.click(*PLANT)
        stage.step(5)
        assert (stage.screenshot(), stage.sketch.frame_count) == before
        assert "    Carrots.plant" in tree(probe)
        press(panel, "Step")
        stage.step(5)
        assert stage.screenshot() != before[0] and stage.sketch.frame_count == before[1] + 1
        assert tree(probe)[:3] == ["CarrotPatch.draw", "  Carrots.draw", "  Button.draw  x4"]
        press(panel, "Pause")
        press(panel, "Slow")
        stage.step(3 * SLOW_MOTION)
        assert probe.counts["draw"] == 2 + 1 + 3


def test_trees_of_200_animals_stay_small_and_history_is_bounded():
    Animal.rand_gen.seed(0)
    with xrayed(CarrotPatch) as (stage, probe, panel):
        stage.sketch.objects += [Rabbit() for _ in range(195)]
        stage.type("wwwww")
        press(panel, "Step")
        stage.step()
        assert len(tree(probe)) < 50
        stage.click(790, 10)
        assert len(tree(probe)) == 6
        stage.type("x" * 2 * HISTORY)
        assert len(probe.records) == HISTORY


@pytest.mark.parametrize(
    ("target", "state"),
    [
        (CarrotPatch, lambda s: [(a.label, where(a)) for a in s.objects[4:]]),
        (lambda: RabbitFinder(1), lambda s: (s.form.name.text, s.form.age.text)),
        (CheckerGame, lambda s: (s.board_status, s.status_text)),
    ],
)
def test_state_and_pixels_are_the_same_with_and_without(target, state):
    def visit(stage, panel=None):
        chance, seen = random.Random(1), []
        Animal.rand_gen.seed(1)
        for _ in range(60):
            stage.click(chance.randrange(500), chance.randrange(30, 580))
            stage.key(chance.choice("rrwd1\t"))
            if panel:  # The panel's own clicks and keys must reach nothing.
                panel.click(*PLANT)
                panel.type("irwd")
            seen.append((state(stage.sketch), hash(stage.screenshot().tobytes())))
        return seen

    with play(target) as stage:
        plain = visit(stage)
    with xrayed(target) as (stage, _, panel):
        assert visit(stage, panel) == plain
    assert len(set(map(str, plain))) > 5


def test_off_it_is_not_even_imported(display):
    code = """
import sys, sketches, py5
class Once(py5.Sketch):
    def draw(self):
        print([name for name in sys.modules if "xray" in name], sys.getprofile())
        self.exit_sketch()
sketches.run(Once)
"""
    assert python("-c", code, env={"DISPLAY": display}).stdout == "[] None\n"
