"""A wolf that prowls, chases, breeds and starves."""

from typing_extensions import override

from carrotpatch.wild.crowd_animals import CrowdWolf
from carrotpatch.wild.hungry_animal import HungryAnimal
from carrotpatch.wild.wild_rabbit import WildRabbit


class WildWolf(CrowdWolf, HungryAnimal):
    """It hunts only when it is hungry, and only hungry rabbits."""

    PICTURE = "images/wild-wolf.png"
    BITE = 14
    MEAL = 330
    FED = 900
    FULL = 1200
    COST_OF_YOUNG = FED // 2

    @override
    def birth_rate(self) -> float:
        return self.processing.wolf_births.value

    @override
    def forage(self) -> None:
        if (rabbit := self._pick_prey()) is None:
            self.wander(1.1)
        else:
            self.go_towards(rabbit.get_x(), rabbit.get_y(), 2.1)
            if self.is_close(rabbit, self.BITE):
                self.eat_rabbit(rabbit)
                self.energy += self.MEAL

    def _pick_prey(self) -> WildRabbit | None:
        if self.energy >= self.FULL:
            return None
        rabbits = self.near(WildRabbit, self.processing.wolf_range.value)
        slow = [rabbit for rabbit in rabbits if not rabbit.is_fed()]
        return min(slow, key=lambda r: self.distance(r.get_x(), r.get_y()), default=None)
