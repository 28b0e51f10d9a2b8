"""The rule that wild rabbits and wolves share: they starve, or they breed when they are fed."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    from carrotpatch.wild.wild_rabbit import WildRabbit
    from carrotpatch.wild.wild_wolf import WildWolf


def starting_energy(animal: WildRabbit | WildWolf) -> int:
    """Return a random energy for a new animal, which may be hungry or fed."""
    return animal.rand_gen.randrange(animal.FED // 2, animal.FULL)


def spend_a_step(animal: WildRabbit | WildWolf) -> None:
    """Lower an animal's energy by 1. It then starves, or else it forages and may breed."""
    animal.energy -= 1
    if animal.energy <= 0:
        animal.die()
        return
    animal.forage()
    if animal.energy % 2 == 0:  # Looking round in every step would slow a full garden.
        animal.keep_apart()
    if animal.is_fed() and animal.rand_gen.random() < animal.birth_rate() / 1000:
        animal.breed()
        animal.energy -= animal.COST_OF_YOUNG
