"""Carrots that grow back."""

import math
import random
from typing import NamedTuple

from carrotpatch.animal import Animal
from carrotpatch.carrots import Carrots


class Carrot(NamedTuple):
    """One planted carrot: the index of its spot, and its place."""

    spot: int
    x: int
    y: int


class WildCarrots(Carrots):
    """The same eighteen spots as Carrots, with three more methods."""

    @staticmethod
    def count() -> int:
        """Return the number of carrots that are planted."""
        return sum(Carrots.is_planted(spot) for spot in range(len(Carrots.SPOTS)))

    @staticmethod
    def regrow(chance: float, rand_gen: random.Random) -> None:
        """Plant each empty spot with this chance, which is from 0 to 1."""
        for spot in range(len(Carrots.SPOTS)):
            if rand_gen.random() < chance:
                Carrots.plant_at(spot)

    @staticmethod
    def nearest(animal: Animal) -> Carrot | None:
        """Return the carrot that is nearest to an animal, or None if none is planted."""
        nearest, least_distance = None, math.inf
        for spot, (x, y) in enumerate(Carrots.SPOTS):
            distance = animal.distance(x, y)
            if distance < least_distance and Carrots.is_planted(spot):
                nearest, least_distance = Carrot(spot, x, y), distance
        return nearest
