import random

import pytest
from PIL import ImageChops

from carrotpatch import Animal, CarrotPatch, Carrots, Rabbit, Wolf
from carrotpatch.wild import CrowdedPatch, CrowdRabbit, CrowdWolf
from sketches.headless import play
from tests.carrotpatch.garden import ADD_RABBIT, ADD_WOLF, PLANT, RESTART, animals, where


def state(stage):
    def of(animal):
        is_wolf = isinstance(animal, Wolf)
        extra = animal.get_rabbit_eaten_count() if is_wolf else animal.watch_out_for_wolf()
        return animal.label, where(animal), animal.is_dragging(), extra

    return [of(animal) for animal in animals(stage)], Carrots.get_first_carrot()


@pytest.mark.parametrize("seed", range(3))
def test_the_same_inputs_leave_the_same_state_frame_by_frame(seed):
    def visit(patch, rabbit, wolf):
        chance, states = random.Random(seed), []
        Animal.rand_gen.seed(seed)
        with play(patch) as stage:
            sketch = stage.sketch

            def point():
                if animals(stage) and chance.random() < 0.6:
                    return where(chance.choice(animals(stage)))
                return chance.randint(-50, 850), chance.randint(-50, 650)

            def shuffle():
                sketch.objects = sketch.objects[:4] + chance.sample(
                    animals(stage), len(animals(stage))
                )

            inputs = {
                lambda: stage.click(*point()): 15,
                lambda: stage.move(*point()): 20,
                stage.press: 8,
                stage.release: 5,
                lambda: stage.key(chance.choice("rrrrRwdD")): 25,
                lambda: stage.click(*chance.choice([PLANT, ADD_RABBIT, ADD_WOLF])): 6,
                lambda: stage.click(*RESTART): 1,
                lambda: sketch.objects.extend(rabbit() for _ in range(15)): 4,
                lambda: sketch.objects.insert(4, chance.choice([Rabbit, Wolf, wolf])()): 3,
                lambda: animals(stage) and sketch.objects.pop(): 2,
                lambda: animals(stage) and sketch.objects.append(animals(stage)[0]): 1,
                shuffle: 1,
            }
            for give_input in chance.choices(list(inputs), list(inputs.values()), k=500):
                give_input()
                states.append(state(stage))
        return states

    plain = visit(CarrotPatch, Rabbit, Wolf)
    assert visit(CrowdedPatch, CrowdRabbit, CrowdWolf) == plain
    assert max(len(present) for present, _ in plain) > 20


def test_the_grid_finds_exactly_who_is_close():
    chance = random.Random(1)
    with play(lambda: CrowdedPatch(300)) as stage:
        rabbits = animals(stage)
        assert [type(rabbit) for rabbit in rabbits] == [CrowdRabbit] * 300
        for _ in range(200):
            me, reach = chance.choice(rabbits), chance.choice([0, 31, 32, 120, 175])
            chance.choice(rabbits).set_x(me.get_x() + reach)
            me.move(chance.randint(-40, 40), 0)
            close = [other for other in rabbits if other is not me and me.is_close(other, reach)]
            assert me.near(Rabbit, reach) == close


def test_stamps_and_the_kept_layer_look_like_plain_drawing():
    def pictures(patch, rabbit):
        Animal.rand_gen.seed(12)
        with play(patch) as stage:
            stage.sketch.objects += [rabbit() for _ in range(120)] + [Wolf(), rabbit()]
            for _ in range(2):
                for _ in range(3):
                    stage.step(10)
                    # Processing rounds the other way for what crosses the left edge.
                    yield stage.screenshot().crop((70, 0, 800, 600))
                stage.drag(*where(animals(stage)[0]), 50, 100)

    plain = list(pictures(CarrotPatch, Rabbit))
    for expected, picture in zip(plain, pictures(CrowdedPatch, CrowdRabbit), strict=True):
        assert max(high for _, high in ImageChops.difference(expected, picture).getextrema()) <= 8


def test_a_mended_layer_looks_like_plain_drawing():
    def pictures(patch, rabbit):
        chance = random.Random(3)
        Animal.rand_gen.seed(3)
        with play(patch) as stage:
            objects = stage.sketch.objects
            objects += [rabbit() for _ in range(120)]
            for turn in range(30):
                one = chance.choice(animals(stage))
                if turn % 3 == 0:
                    one.move(chance.randint(0, 40), chance.randint(-40, 40))
                elif turn % 3 == 1:
                    objects.remove(one)
                else:
                    objects.append(rabbit())
                stage.step()
                yield stage.screenshot().crop((70, 0, 800, 600))

    plain = list(pictures(CarrotPatch, Rabbit))
    for expected, picture in zip(plain, pictures(CrowdedPatch, CrowdRabbit), strict=True):
        assert max(high for _, high in ImageChops.difference(expected, picture).getextrema()) <= 8
