import random

import pytest

from carrotpatch import Animal, CarrotPatch, Carrots, Rabbit, Wolf
from carrotpatch.crowd import CrowdedPatch, CrowdRabbit, CrowdWolf
from sketches.headless import play
from tests.carrotpatch.garden import ADD_RABBIT, ADD_WOLF, PLANT, RESTART, animals, where


def state(stage):
    def of(animal):
        is_wolf = isinstance(animal, Wolf)
        extra = animal.get_rabbit_eaten_count() if is_wolf else animal.watch_out_for_wolf()
        return animal.label, where(animal), animal.is_dragging(), extra

    return [of(animal) for animal in animals(stage)], Carrots.get_first_carrot()


@pytest.mark.parametrize("seed", range(2))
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
