"""A rabbit that feeds, flees, breeds and starves."""

from typing_extensions import override

from carrotpatch.rabbit import Rabbit
from carrotpatch.wild import hunger
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wolf import Wolf


class WildRabbit(Rabbit, WildAnimal):
    """A rabbit that can outrun a wolf only while it is fed.

    That keeps both kinds alive: when rabbits are few, all of them are fed and few are caught.
    """

    PICTURE = "images/wild-rabbit.png"

    # These are distances, in pixels.
    SIGHT = 55  # It flees from a wolf that is this close.
    SMELL = 150  # It goes to a carrot that is this close.
    BITE = 12  # It eats a carrot that is this close.

    # These are numbers of steps.
    FLEE_STEPS = 12  # It flees for this long after seeing a wolf, or hearing a warning.
    BOLT_STEPS = 4  # For this long at the start, it runs without looking for wolves.

    # These are amounts of energy. One step of life costs 1.
    MEAL = 500
    FED = 450  # Above this, it runs fast and can breed.
    FULL = 900  # From here up, it stops eating.
    COST_OF_YOUNG = MEAL // 3

    def __init__(self) -> None:
        """Make the next rabbit, with a smaller picture and some energy."""
        super().__init__()  # This is Rabbit's, whose own super() goes on to WildAnimal's.
        self.energy = hunger.starting_energy(self)
        self._danger = (0, 0)  # This is where a wolf was last seen.
        self._steps_to_flee = 0

    @override
    def live(self) -> None:
        """Starve, or else forage and perhaps breed."""
        hunger.spend_a_step(self)

    @override
    def action(self) -> None:
        """Do nothing, unlike a plain rabbit. A wild one flees in live()."""

    def is_fed(self) -> bool:
        """Return whether it is strong enough to run fast and to breed."""
        return self.energy > self.FED

    def birth_rate(self) -> float:
        """Return the chances in 1,000 that a fed rabbit breeds in a step."""
        return self.processing.rabbit_births.value

    def warn(self, x: int, y: int) -> None:
        """Make it flee for a while from a wolf at this place."""
        self._danger = (x, y)
        self._steps_to_flee = self.FLEE_STEPS

    def forage(self) -> None:
        """Take a step away from a wolf if there is danger, and otherwise look for a carrot."""
        is_bolting = self._steps_to_flee > self.FLEE_STEPS - self.BOLT_STEPS
        if not is_bolting:
            wolf = self.nearest(Wolf, self.SIGHT)
            if wolf is not None:
                self.warn(wolf.get_x(), wolf.get_y())
        if self._steps_to_flee > 0:
            self._steps_to_flee -= 1
            self.words = "!"
            x, y = self._danger
            self.go_away_from(x, y, speed=3.2 if self.is_fed() else 1.4)
        else:
            self.words = ""
            self._look_for_carrot()

    def _look_for_carrot(self) -> None:
        """Go to the nearest carrot and eat it. Wander if none is near, or if the rabbit is full."""
        carrot = WildCarrots.nearest(self) if self.energy < self.FULL else None
        if carrot is None or self.distance(carrot.x, carrot.y) > self.SMELL:
            self.wander(speed=1)
            return
        self.go_towards(carrot.x, carrot.y, speed=1.6)
        if self.is_close(carrot.x, carrot.y, self.BITE):
            WildCarrots.remove(carrot.spot)
            self.energy += self.MEAL

    @override
    def hop_towards_carrot(self) -> None:
        """When clicked, hop toward the nearest carrot. A plain rabbit hops toward the first."""
        carrot = WildCarrots.nearest(self)
        if carrot is not None:
            self.go_towards(carrot.x, carrot.y, speed=self.get_hop_step())
