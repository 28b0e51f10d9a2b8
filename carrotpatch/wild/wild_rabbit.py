"""A rabbit that feeds, flees and breeds."""

from typing_extensions import override

from carrotpatch.wild.crowd_animals import CrowdRabbit
from carrotpatch.wild.hungry_animal import HungryAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wolf import Wolf


class WildRabbit(CrowdRabbit, HungryAnimal):
    """Fed, it outruns a wolf. Hungry, it does not.

    That is what keeps both alive: when rabbits are few, all are fed and few are caught.
    """

    PICTURE = "images/wild-rabbit.png"
    SIGHT = 55
    MEAL = 500
    FED = 450
    FULL = 900
    COST_OF_YOUNG = MEAL // 3

    def __init__(self) -> None:
        super().__init__()
        self._danger = (0, 0)
        self._fear = 0  # How many more steps it will flee.

    def warn(self, x: int, y: int) -> None:
        """Make it flee for a while from a wolf at this place."""
        self._danger, self._fear = (x, y), 12

    @override
    def birth_rate(self) -> float:
        return self.processing.rabbit_births.value

    @override
    def forage(self) -> None:
        if wolf := self.nearest(Wolf, self.SIGHT):
            self.warn(wolf.get_x(), wolf.get_y())
        self.words = "!" if self._fear else ""
        if self._fear:
            self._fear -= 1
            self.go_away_from(*self._danger, 3.2 if self.is_fed() else 1.4)
        else:
            self._feed()

    def _feed(self) -> None:
        carrot = WildCarrots.nearest(self) if self.energy < self.FULL else None
        if carrot is None or self.distance(carrot[1], carrot[2]) > 150:
            self.wander(1)
            return
        index, x, y = carrot
        self.go_towards(x, y, 1.6)
        if self.distance(x, y) <= 12:
            WildCarrots.remove(index)
            self.energy += self.MEAL

    @override
    def hop_towards_carrot(self) -> None:
        """At a click, hop to the nearest carrot, and not to the first."""
        if carrot := WildCarrots.nearest(self):
            self.go_towards(carrot[1], carrot[2], self.get_hop_step())
