"""A picture survives another system's font smoothing, and a real mistake does not."""

import jpype
import py5
import pytest
from PIL import ImageChops

from sketches.headless import play
from sketches.homework.checking.pictures import difference


def scene(hint=None, shift=0.0, sky=200, label="Black: 12   Red: 12", size=30, ink=0):
    class Scene(py5.Sketch):
        def settings(self):
            self.size(300, 160)

        def draw(self):
            if hint is not None:
                hints = jpype.JClass("java.awt.RenderingHints")
                value = getattr(hints, f"VALUE_TEXT_ANTIALIAS_{hint}")
                self._instance.g.g2.setRenderingHint(hints.KEY_TEXT_ANTIALIASING, value)
            self.background(sky, 220, 240)
            self.fill(ink)
            for text_size, y in ((11, 20), (14, 45), (28, 85)):
                self.text_size(text_size)
                self.text(label, 10 + shift, y)
            self.circle(250, 120, size)

    with play(Scene) as stage:
        stage.step()
        return stage.screenshot()


@pytest.mark.parametrize("change", [{"hint": "OFF"}, {"shift": 0.6}])
def test_other_smoothing_looks_the_same(change):
    expected, got = scene(), scene(**change)
    assert ImageChops.difference(expected, got).getbbox() and difference(expected, got) is None


def test_heavier_letters_look_the_same():
    expected = scene(sky=220).getchannel("R").crop((0, 0, 230, 100)).convert("RGB")
    heavier = expected.point(lambda value: round(220 * (min(value, 220) / 220) ** 2.2))
    assert ImageChops.difference(expected, heavier).getbbox()
    assert difference(expected, heavier) is None


@pytest.mark.parametrize(
    "change",
    [{"sky": 185}, {"label": "Black: 12   Red: 11"}, {"size": 36}, {"shift": 4}, {"ink": 70}],
)
def test_a_mistake_looks_different(change):
    assert difference(scene(), scene(**change)) is not None
