"""Extensions of the Carrot Patch, built only from subclasses.

`python -m carrotpatch --crowd 500` is the plain behaviour made fast: see crowd_animals.py.
`python -m carrotpatch --wild` is a living garden on top of that: see wild_animal.py.
"""

from typing import TYPE_CHECKING

from carrotpatch.wild.bird import Bird
from carrotpatch.wild.crowd_animals import CrowdRabbit, CrowdWolf
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wild.wild_wolf import WildWolf
from sketches.lazy import on_first_use

__all__ = [
    "Bird",
    "CrowdRabbit",
    "CrowdWolf",
    "CrowdedPatch",
    "WildAnimal",
    "WildCarrots",
    "WildPatch",
    "WildRabbit",
    "WildWolf",
]

if TYPE_CHECKING:
    from carrotpatch.wild.crowded_patch import CrowdedPatch
    from carrotpatch.wild.wild_patch import WildPatch
else:
    __getattr__ = on_first_use(__name__, CrowdedPatch="crowded_patch", WildPatch="wild_patch")
