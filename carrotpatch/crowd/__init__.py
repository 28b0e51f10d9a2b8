"""The Carrot Patch, made fast enough for a crowd: python -m carrotpatch --crowd 500

The animals behave exactly as the plain ones do. Start reading at quick_patch.py.
"""

from typing import TYPE_CHECKING

from carrotpatch.crowd.crowd_animals import CrowdRabbit, CrowdWolf
from sketches.lazy import on_first_use

__all__ = ["CrowdRabbit", "CrowdWolf", "CrowdedPatch"]

# Importing a sketch starts Java, which is slow. So a sketch is imported when it is first used.
if TYPE_CHECKING:
    from carrotpatch.crowd.crowded_patch import CrowdedPatch
else:
    __getattr__ = on_first_use(__name__, CrowdedPatch="crowded_patch")
