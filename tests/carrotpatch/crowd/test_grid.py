import math
import random

from carrotpatch import Animal, Rabbit, Wolf
from carrotpatch.crowd import CrowdedPatch, CrowdRabbit, CrowdWolf
from sketches.headless import play
from tests.carrotpatch.garden import animals, put, where


def test_the_grid_agrees_with_a_plain_scan_through_every_change_to_the_list():
    chance = random.Random(1)
    Animal.rand_gen.seed(1)
    with play(lambda: CrowdedPatch(100)) as stage:
        stage.step()
        objects, grid = stage.sketch.objects, stage.sketch.grid
        assert [type(rabbit) for rabbit in animals(stage)] == [CrowdRabbit] * 100
        everyone = animals(stage) + [kind() for kind in [Rabbit, Wolf, CrowdWolf] * 15]

        def anyone():
            return chance.choice(everyone)

        def index():
            return chance.randrange(4, len(objects))

        changes = [
            lambda: objects.append(anyone()),
            lambda: objects.remove(objects[index()]),
            lambda: objects.insert(index(), anyone()),
            lambda: objects.pop(index()),
            lambda: objects.extend([anyone()]),
            lambda: objects.__iadd__([anyone()]),
            lambda: objects.__delitem__(index()),
            lambda: objects.__setitem__(index(), anyone()),
            lambda: objects.__setitem__(slice(None), dict.fromkeys(objects)),
            lambda: objects.sort(key=lambda thing: thing.label if thing in everyone else ""),
            lambda: anyone().move(chance.randint(-200, 200), chance.randint(-200, 200)),
        ]
        for _ in range(600):
            chance.choice(changes)()
            me, kind = anyone(), chance.choice([Animal, Rabbit, Wolf, CrowdRabbit])
            reach = chance.choice([0, 63, 64, 64.5, 120, 175, math.inf])
            edge = anyone()
            edge.set_x(me.get_x() + min(reach, 500))
            edge.set_y(me.get_y())

            of_kind = [thing for thing in dict.fromkeys(objects) if isinstance(thing, kind)]
            close = [other for other in of_kind if other is not me and me.is_close(other, reach)]
            nearest = min(close, key=lambda other: me.distance(*where(other)), default=None)
            assert grid.near(me, kind, reach) == close
            assert grid.nearest(me, kind, reach) is nearest
            assert grid.count(kind) == len(of_kind)
            assert (me in objects) == (me in list(objects))


def test_a_tie_goes_to_the_first_in_the_list():
    with play(CrowdedPatch) as stage:
        me, left, right = (put(stage, CrowdRabbit, x, 300) for x in (300, 250, 350))
        assert stage.sketch.grid.nearest(me, Rabbit, 50) is left
        stage.sketch.objects.reverse()
        assert stage.sketch.grid.nearest(me, Rabbit, 50) is right
        stage.sketch.objects.clear()
        assert stage.sketch.grid.nearest(me, Rabbit, 50) is None
