"""A new animal: a bird that keeps watch for the rabbits."""

from typing_extensions import override

from carrotpatch.wild.wild_animal import BOTTOM, LEFT, RIGHT, WildAnimal
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wolf import Wolf

PERCHES = ((36, 100), (88, 84), (160, 112), (660, 116), (716, 84), (768, 100))  # In the trees.


class Bird(WildAnimal):
    """It flies out over the garden, back to a tree, and rests there."""

    PICTURE = "images/bird.png"
    TOP = 50
    SIGHT = 80
    EARSHOT = 110

    def __init__(self) -> None:
        super().__init__()
        self.goal = self.rand_gen.choice(PERCHES)
        self._rest = 0

    @override
    def live(self) -> None:
        if self.distance(*self.goal) > 2:
            self.go_towards(*self.goal, 2.4)
            self._rest = 150
        elif self.goal not in PERCHES:
            self.goal = self.rand_gen.choice(PERCHES)
        elif self._rest > 0:
            self._rest -= 1
        else:
            self.goal = self.rand_gen.randrange(LEFT, RIGHT), self.rand_gen.randrange(250, BOTTOM)

        wolf = self.nearest(Wolf, self.SIGHT)
        self.words = "Tweet!" if wolf else ""
        if wolf:
            for rabbit in self.near(WildRabbit, self.EARSHOT):
                rabbit.warn(wolf.get_x(), wolf.get_y())
