"""Animals written for the wild and crowded patches of cf078af still work.

cf078af/snails.py is the example in that release's manual, unchanged.
"""

from pathlib import Path

from PIL import ImageChops

from carrotpatch import Animal, CarrotPatch, Rabbit, Wolf
from carrotpatch.crowd import CrowdedPatch, CrowdRabbit, CrowdWolf
from carrotpatch.wild import WildAnimal, WildCarrots, WildPatch, WildWolf
from sketches.headless import play
from tests.carrotpatch.garden import RESTART, animals, put, where

SNAILS = Path(__file__).parent / "cf078af" / "snails.py"


def snails(stage):
    return [animal for animal in animals(stage) if type(animal).__name__ == "Snail"]


def test_the_snail_eats_hides_is_drawn_and_can_be_dragged():
    Animal.rand_gen.seed(1)
    with play(SNAILS) as stage:
        patch = stage.sketch
        stage.click(*RESTART)
        snail, _, _ = snails(stage)
        patch.objects = [snail]
        patch.regrowth.value = 0
        before = WildCarrots.count()
        for _ in range(1000):
            patch.step()
        assert WildCarrots.count() < before

        patch.toggle_pause()
        stage.drag(*where(snail), 300, 550)
        assert where(snail) == (300, 550)
        with_snail = stage.screenshot()
        patch.objects.remove(snail)
        stage.step()
        left, top, right, bottom = ImageChops.difference(with_snail, stage.screenshot()).getbbox()
        assert 270 < left < 300 < right < 330 and 520 < top < 550 < bottom < 580

        patch.objects.append(snail)
        put(stage, WildWolf, 330, 550)
        patch.step()
        assert (snail.words, where(snail)) == ("Nobody home", (300, 550))


def test_what_an_animal_says_in_live_is_shown():
    class Parrot(WildAnimal):
        def live(self):
            if self.processing.steps == 1:
                self.say("Hello")

    with play(WildPatch) as stage:
        CarrotPatch.remove_all(stage.sketch)
        stage.sketch.regrowth.value = 0
        put(stage, lambda: Parrot("images/bird.png"), 400, 400)
        pictures = []
        for _ in range(2):
            stage.step()
            pictures.append(stage.screenshot().crop((0, 0, 800, 600)))
        left, _, right, bottom = ImageChops.difference(*pictures).getbbox()
        assert left < 400 < right and bottom < 400


def test_crowd_animals_live_in_the_wild_patch_and_wild_ones_in_a_crowd():
    with play(WildPatch) as stage:
        CarrotPatch.remove_all(stage.sketch)
        rabbit, wolf = put(stage, CrowdRabbit, 300, 300), put(stage, CrowdWolf, 400, 300)
        assert rabbit.near(Wolf, 100) == [wolf]
        stage.step()
        assert animals(stage) == [wolf]
    with play(CrowdedPatch) as stage:
        rabbit, wolf = put(stage, CrowdRabbit, 300, 300), put(stage, WildWolf, 400, 300)
        stage.step()
        assert rabbit.watch_out_for_wolf() and wolf.nearest(Rabbit, 100) is rabbit


def test_a_mixin_that_is_made_as_b2fd68bs_wild_wolf_was_does_not_act_as_a_plain_one():
    class Fox(WildAnimal, Wolf):
        def __init__(self):
            Wolf.__init__(self)
            self.enter_garden()

    with play(WildPatch) as stage:
        stage.sketch.toggle_pause()
        CarrotPatch.remove_all(stage.sketch)
        rabbit = put(stage, Rabbit, 400, 400)
        put(stage, Fox, 400, 400)
        stage.step()
        assert rabbit in stage.sketch.objects
