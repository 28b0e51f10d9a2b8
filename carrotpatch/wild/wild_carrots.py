"""Carrots that grow back."""

import random

from carrotpatch.animal import Animal
from carrotpatch.carrots import Carrots


class WildCarrots(Carrots):
    """More to ask of the same eighteen spots."""

    @staticmethod
    def count() -> int:
        """Give the number that are planted."""
        return sum(Carrots.is_planted(index) for index in range(len(Carrots.SPOTS)))

    @staticmethod
    def regrow(chance: float, rand_gen: random.Random) -> None:
        """Give each empty spot this chance of a new carrot."""
        for index in range(len(Carrots.SPOTS)):
            if rand_gen.random() < chance:
                Carrots.plant_at(index)

    @staticmethod
    def nearest(animal: Animal) -> tuple[int, int, int] | None:
        """Give (index, x, y) of the carrot nearest to an animal, or None."""
        carrots = [(i, x, y) for i, (x, y) in enumerate(Carrots.SPOTS) if Carrots.is_planted(i)]
        return min(carrots, key=lambda carrot: animal.distance(carrot[1], carrot[2]), default=None)
