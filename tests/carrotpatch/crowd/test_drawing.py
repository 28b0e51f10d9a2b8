"""The quick patch looks like the plain one, and runs the animals' own code."""

import random

import pytest
from PIL import ImageChops

from carrotpatch import Animal, CarrotPatch, Rabbit, Wolf
from carrotpatch.crowd import CrowdedPatch, CrowdRabbit, CrowdWolf
from sketches.headless import play
from tests.carrotpatch.garden import animals, put, where
from tests.sketches.xray.rig import xrayed


def still_and_dragged(stage, chance, rabbit, wolf):
    stage.sketch.objects += [Wolf(), rabbit()]
    for _ in range(2):
        for _ in range(3):
            stage.step(3)
            yield
        stage.drag(*where(animals(stage)[0]), 50, 100)


def one_change_a_frame(stage, chance, rabbit, wolf):
    for turn in range(18):
        one = chance.choice(animals(stage))
        if turn % 3 == 0:
            one.move(chance.randint(0, 40), chance.randint(-40, 40))
        elif turn % 3 == 1:
            stage.sketch.objects.remove(one)
        else:
            stage.sketch.objects.append(rabbit())
        stage.step()
        yield


def all_moving(stage, chance, rabbit, wolf):
    stage.sketch.objects += [rabbit() for _ in range(200)] + [wolf() for _ in range(4)]
    put(stage, rabbit, 2000, -2000)
    for _ in range(8):
        for animal in animals(stage):
            animal.move(chance.randint(-30, 30), chance.randint(-60, 30))
        stage.step()
        yield


@pytest.mark.parametrize("scene", [still_and_dragged, one_change_a_frame, all_moving])
def test_a_crowd_looks_like_the_plain_patch(scene):
    def pictures(patch, rabbit, wolf):
        Animal.rand_gen.seed(12)
        with play(patch) as stage:
            stage.sketch.objects += [rabbit() for _ in range(140)]
            frames = scene(stage, random.Random(3), rabbit, wolf)
            return [stage.screenshot() for _ in frames]

    plain = pictures(CarrotPatch, Rabbit, Wolf)
    crowded = pictures(CrowdedPatch, CrowdRabbit, CrowdWolf)
    for expected, picture in zip(plain, crowded, strict=True):
        assert max(high for _, high in ImageChops.difference(expected, picture).getextrema()) <= 8


STYLES = {
    "colour": lambda p: p.fill(200, 0, 90, 140),
    "no fill": lambda p: p.no_fill(),
    "colour mode": lambda p: (p.color_mode(p.HSB, 10), p.fill(5)),
    "size": lambda p: p.text_size(31),
    "font": lambda p: p.text_font(p.create_font("Serif", 22)),
    "alignment": lambda p: (p.text_align(p.RIGHT, p.TOP), p.image_mode(p.CORNER)),
    "tint": lambda p: p.tint(0, 255, 0, 150),
    "transform": lambda p: (p.translate(40, 9), p.rotate(0.2)),
    "blending": lambda p: p.blend_mode(p.MULTIPLY),
    "clip": lambda p: p.clip(0, 0, 400, 400),
    "painted image": lambda p: p.objects[-1].image.apply_filter(p.INVERT),
}


@pytest.mark.parametrize("style", STYLES)
def test_any_style_looks_as_it_does_in_the_plain_patch(style):
    class Stylish(Rabbit):
        def action(self):
            processing = self.processing
            processing.push()
            if processing.frame_count > 3:
                STYLES[style](processing)
            for x in (3, 210, 220.5):
                processing.image(self.image, x, 200)
                processing.text("Wavy jig", x, 300)
            processing.no_clip()
            processing.pop()
            processing.text("After", 500, 300)

    def picture(patch):
        Animal.rand_gen.seed(1)
        with play(patch) as stage:
            stage.sketch.objects.append(Stylish())
            stage.step(6)
            return stage.screenshot()

    difference = ImageChops.difference(picture(CarrotPatch), picture(CrowdedPatch))
    assert max(high for _, high in difference.getextrema()) <= 8


@pytest.mark.parametrize(
    ("owner", "name"), [(Animal, "draw"), (Rabbit, "action"), (Wolf, "action")]
)
def test_an_edit_to_a_plain_animal_runs_in_a_crowd(monkeypatch, owner, name):
    ran = []
    with play(lambda: CrowdedPatch(50)) as stage:
        stage.sketch.add_wolf()
        monkeypatch.setattr(owner, name, lambda animal: ran.append(animal))
        put(stage, CrowdWolf, -900, -900)
        stage.step()
        assert {one for one in animals(stage) if isinstance(one, owner)} <= set(ran) != set()


def test_who_drew_this_names_the_animal():
    with xrayed(CrowdedPatch) as rig:
        rig.sketch.add_rabbit()
        rig.step(3)
        rig.press("Who drew this?")
        rig.step(2)
        rig.click(*where(rig.sketch.objects[-1]))
        calls = [row.text for row in rig.tabs.code.calls.rows[1:3]]
        assert calls == ["QuickPatch.image", "Animal.draw R1"]


def test_what_a_subclass_draws_lies_on_its_own_picture():
    class MarkedRabbit(CrowdRabbit):
        def action(self):
            self.processing.fill(255, 0, 0)
            self.processing.circle(*where(self), 12)

    with play(lambda: CrowdedPatch(200)) as stage:
        put(stage, MarkedRabbit, 400, 400)
        stage.step()
        assert stage.screenshot().getpixel((400, 400)) == (255, 0, 0)


def test_a_dense_screen_gets_the_same_picture(open_program):
    code = """
import sys
from carrotpatch import *
from carrotpatch.crowd import *
from sketches import run

class Twice(CrowdedPatch):
    def draw(self):
        pictures = []
        for _ in range(3):  # The first time, all goes through py5.
            super().draw()
            self.load_np_pixels()
            pictures.append(self.np_pixels[120:, 140:].astype(int))
        print(self.pixel_width // 800, *(abs(other - pictures[0]).mean() for other in pictures[1:]))
        sys.exit()

Animal.rand_gen.seed(1)
run(lambda: Twice(150))
"""
    program = open_program("-c", code, env={"GDK_SCALE": 2})
    assert program.process.wait(60) == 0, program.output
    density, *mean_differences = map(float, program.output.split())
    assert density == 2 and max(mean_differences) < 0.5, program.output
