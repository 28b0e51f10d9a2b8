"""A wolf that prowls, chases, breeds and starves."""

from typing_extensions import override

from carrotpatch.wild import hunger
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wolf import Wolf


class WildWolf(Wolf, WildAnimal):
    """A wolf that hunts until it is full. It chases only hungry rabbits, which are slow."""

    PICTURE = "images/wild-wolf.png"
    BITE = 14  # It catches a rabbit that is this many pixels away.
    CHASE_STEPS = 5  # It keeps to one choice of prey for this many steps.

    # These are amounts of energy. One step of life costs 1.
    MEAL = 330
    FED = 900  # Above this, it can breed.
    FULL = 1200  # From here up, it stops hunting.
    COST_OF_YOUNG = FED // 2

    def __init__(self) -> None:
        """Make the next wolf, with a smaller picture and some energy."""
        super().__init__()  # This is Wolf's, whose own super() goes on to WildAnimal's.
        self.energy = hunger.starting_energy(self)
        self._prey: WildRabbit | None = None
        self._steps_until_choice = 0

    @override
    def live(self) -> None:
        """Starve, or else forage and perhaps breed."""
        hunger.spend_a_step(self)

    @override
    def action(self) -> None:
        """Do nothing, unlike a plain wolf. A wild one hunts in live()."""

    def is_fed(self) -> bool:
        """Return whether it is strong enough to breed."""
        return self.energy > self.FED

    def birth_rate(self) -> float:
        """Return the chances in 1,000 that a fed wolf breeds in a step."""
        return self.processing.wolf_births.value

    def forage(self) -> None:
        """Take a step after a rabbit, and eat it if it is caught. With none to chase, prowl."""
        self._steps_until_choice -= 1
        if self._steps_until_choice <= 0:
            self._prey = self._choose_prey()
            self._steps_until_choice = self.CHASE_STEPS
        rabbit = self._prey
        if rabbit is None or rabbit not in self.processing.objects:  # It may have died since.
            self.wander(speed=1.1)
            return
        self.go_towards(rabbit.get_x(), rabbit.get_y(), speed=2.1)
        if self.is_close(rabbit, self.BITE):
            self.eat_rabbit(rabbit)
            self.energy += self.MEAL

    def _choose_prey(self) -> WildRabbit | None:
        """Return the nearest hungry rabbit in sight, or None. A full wolf chooses none."""
        if self.energy >= self.FULL:
            return None
        in_sight = self.near(WildRabbit, self.processing.wolf_range.value)
        hungry = [rabbit for rabbit in in_sight if not rabbit.is_fed()]
        if not hungry:
            return None
        return min(hungry, key=lambda rabbit: self.distance(rabbit.get_x(), rabbit.get_y()))
