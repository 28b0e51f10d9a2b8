"""Stamps and the kept layer look like plain drawing."""

import random

import pytest
from PIL import ImageChops

from carrotpatch import Animal, CarrotPatch, Rabbit, Wolf
from carrotpatch.crowd import CrowdedPatch, CrowdRabbit, CrowdWolf
from sketches.headless import play
from tests.carrotpatch.garden import animals, put, where


def still_and_dragged(stage, chance, rabbit, wolf):
    stage.sketch.objects += [Wolf(), rabbit()]  # The plain wolf splits the batch in two.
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
            # Processing rounds the other way for what crosses the left edge or the top.
            frames = scene(stage, random.Random(3), rabbit, wolf)
            return [stage.screenshot().crop((70, 60, 800, 600)) for _ in frames]

    plain = pictures(CarrotPatch, Rabbit, Wolf)
    crowded = pictures(CrowdedPatch, CrowdRabbit, CrowdWolf)
    for expected, picture in zip(plain, crowded, strict=True):
        assert max(high for _, high in ImageChops.difference(expected, picture).getextrema()) <= 8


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
        for draw in (CarrotPatch.draw, CrowdedPatch.draw, CrowdedPatch.draw):
            draw(self)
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
