"""What wild rabbits and wolves have in common: they starve, or breed when fed."""

from abc import abstractmethod
from typing import ClassVar

from typing_extensions import override

from carrotpatch.wild.wild_animal import WildAnimal


class HungryAnimal(WildAnimal):
    """Each step costs it one energy. A subclass says how it spends the step, in forage()."""

    FED: ClassVar[int]
    FULL: ClassVar[int]
    COST_OF_YOUNG: ClassVar[int]

    def __init__(self, image_file_name: str = "") -> None:
        super().__init__(image_file_name)
        self.energy = self.rand_gen.randrange(self.FED // 2, self.FULL)

    def is_fed(self) -> bool:
        """Say whether it is strong enough to breed."""
        return self.energy > self.FED

    @override
    def live(self) -> None:
        self.energy -= 1
        if self.energy <= 0:
            self.die()
            return
        self.forage()
        if self.is_fed() and self.rand_gen.random() < self.birth_rate() / 1000:
            self.breed()
            self.energy -= self.COST_OF_YOUNG

    @abstractmethod
    def forage(self) -> None:
        """Take one step in search of food."""

    @abstractmethod
    def birth_rate(self) -> float:
        """Give the chances in 1,000 that a fed one breeds in a step."""
