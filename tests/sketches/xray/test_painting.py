"""Who drew this?, and Paint slowly."""

import py5
import pytest

from carrotpatch import Animal, CarrotPatch, Carrots
from checkers import CheckerGame
from checkers.rules import Position
from checkers.squares import centre_of
from sketches.runtime import internals
from sketches.xray.model import stroke_recorder
from tests.carrotpatch.garden import PLANT
from tests.sketches.xray.rig import lines, xrayed


def ask(rig, x, y):
    """Return the drawing call, the chain, the innermost line and the object."""
    rig.click(x, y)
    stroke, painter = rig.panel.controls.replay.stroke, rig.tabs.painter
    chain = [call.name for call in stroke.chain]
    return stroke.text, chain, lines(painter.chain)[3], rig.panel.controls.selection.subject


def test_the_painters_of_a_carrot_a_label_and_the_sky():
    Animal.rand_gen.seed(12)
    with xrayed(CarrotPatch) as rig:
        rig.click(*PLANT)
        rig.type("r")
        rabbit = rig.sketch.objects[-1]
        rig.press("Who drew this?")
        assert ask(rig, 247, 385) == (
            "image(image carrot.png, 247, 375)",
            ["CarrotPatch.draw", "Carrots.draw"],
            "Carrots.processing.image(Carrots._image, x, y)",
            Carrots,
        )
        text, chain, line, subject = ask(rig, 485, 275 + rabbit.image.height // 2 + 8)
        assert text.startswith("text('R1', 485") and "self.label" in line
        assert (chain, subject) == (["CarrotPatch.draw", "Animal.draw"], rabbit)
        assert "label = 'R1'" in lines(rig.tabs.painter.facts)
        # The sky is painted with the colours that it had already.
        assert ask(rig, 500, 20)[:2] == (
            "image(image background.png, 400, 300)",
            ["CarrotPatch.draw"],
        )
        assert rig.probe.counts["mouse_pressed"] == 1
        rig.stage.key("esc")
        assert not rig.probe.is_paused and rig.tabs.open is rig.tabs.dispatch


def test_the_painter_of_a_king():
    with xrayed(lambda: CheckerGame(Position.from_fen("B:WK18,30:B1"))) as rig:
        rig.press("Who drew this?")
        text, chain, line, piece = ask(rig, *centre_of(18))
        assert chain[-3:] == ["CheckerBoard.draw", "CheckerPiece.draw", "draw_checker"]
        assert text.startswith("end_shape(") and "begin_closed_shape" in line  # The crown.
        assert (piece.is_king, piece.status) == (True, "r")
        text, _, _, piece = ask(rig, *centre_of(30))
        assert text.startswith("circle(") and not piece.is_king


class Layers(py5.Sketch):
    def settings(self):
        self.size(300, 200)

    def setup(self):
        self.background(0, 0, 255)
        self.no_stroke()
        self.sheet = self.create_graphics(40, 40)

    def draw(self):
        self.fill(255, 0, 0)
        self.rect(0, 0, 200, 200)
        with self.push_matrix():
            self.translate(100, 100)
            self.fill(0, 255, 0)
            self.circle(0, 0, 50)
        with self.sheet.begin_draw():
            self.sheet.background(self.frame_count)
        self.image(self.sheet, 0, 0)


def test_painting_slowly_builds_the_picture_from_back_to_front():
    with xrayed(Layers) as rig:
        rig.press("Paint slowly")
        assert rig.sketch.get_pixels(20, 20) & 255 == rig.sketch.frame_count - 1  # Not stale.
        for _ in range(3):
            rig.press("Earlier")
        grey, seen = (rig.sketch.frame_count - 1,) * 3, []
        for _ in range(3):
            seen.append((lines(rig.tabs.painter.chain)[1], rig.shown(100, 100), rig.shown(20, 20)))
            rig.press("Step")
        assert seen == [
            ("rect(0, 0, 200, 200)", (255, 0, 0), (255, 0, 0)),
            ("circle(0, 0, 50)", (0, 255, 0), (255, 0, 0)),
            ("image(Py5Graphics, 0, 0)", (0, 255, 0), grey),
        ]
        rig.click(250, 100)
        assert "left from setup" in lines(rig.tabs.painter.chain)[1]


def test_drawing_that_bypasses_py5_is_put_down_to_its_method():
    class Direct(Layers):
        def stamp(self):
            internals.applet(self).rect(220, 10, 50, 50)

        def draw(self):
            super().draw()
            self.stamp()

    with xrayed(Direct) as rig:
        rig.press("Who drew this?")
        text, chain, _, _ = ask(rig, 240, 30)
        assert "straight to Java" in text and chain == ["Direct.draw", "Direct.stamp"]


def test_a_frame_of_too_many_calls_says_so(monkeypatch):
    monkeypatch.setattr(stroke_recorder, "MOST_STROKES", 1)
    with xrayed(Layers) as rig:
        rig.press("Who drew this?")
        rig.click(100, 100)
        assert "too long to record" in lines(rig.tabs.painter.chain)[1]


@pytest.mark.parametrize(
    "source",
    [
        "size(200, 200)\nbackground(9)\ncircle(50, 50, 40)\n",
        "def setup():\n    size(200, 200)\n    no_loop()\ndef draw(): circle(50, 50, 40)\n",
    ],
    ids=["static mode", "no_loop"],
)
def test_a_sketch_that_paints_only_once(tmp_path, source):
    (tmp_path / "once.py").write_text(source)
    with xrayed(tmp_path / "once.py") as rig:
        rig.press("Who drew this?")
        text, _, line, _ = ask(rig, 50, 50)
        assert text == "circle(50, 50, 40)" and text in line
