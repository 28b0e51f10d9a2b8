"""A living garden, built from subclasses of the plain one: python -m carrotpatch --wild

This is the example to copy when you extend the Carrot Patch. Start reading at wild_patch.py.
"""

from typing import TYPE_CHECKING

from carrotpatch.wild.bird import Bird
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wild.wild_wolf import WildWolf
from sketches.lazy import on_first_use

__all__ = ["Bird", "WildAnimal", "WildCarrots", "WildPatch", "WildRabbit", "WildWolf"]

# Importing a sketch starts Java, which is slow. So a sketch is imported when it is first used.
if TYPE_CHECKING:
    from carrotpatch.wild.wild_patch import WildPatch
else:
    __getattr__ = on_first_use(__name__, WildPatch="wild_patch")
