"""The Carrot Patch with room for a crowd: python -m carrotpatch --crowd 500"""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from carrotpatch.add_rabbit_button import AddRabbitButton
from carrotpatch.add_wolf_button import AddWolfButton
from carrotpatch.crowd.crowd_animals import CrowdRabbit, CrowdWolf
from carrotpatch.crowd.quick_patch import QuickPatch
from carrotpatch.plant_carrots_button import PlantCarrotsButton
from carrotpatch.restart_button import RestartButton
from sketches import run


class CrowdedPatch(QuickPatch):
    """The same garden, whose new animals search the grid."""

    def __init__(self, rabbits: int = 0) -> None:
        """Make a patch that will open with this many rabbits."""
        super().__init__()
        self._first_rabbits = rabbits

    @override
    def setup(self) -> None:
        """Build the usual garden, give it this patch's buttons, and let the first rabbits in."""
        super().setup()
        self.objects = [
            PlantCarrotsButton(43, 16),
            _AddCrowdRabbitButton(129, 16),
            _AddCrowdWolfButton(215, 16),
            RestartButton(301, 16),
        ]
        for _ in range(self._first_rabbits):
            self.add_rabbit()

    def add_rabbit(self) -> None:
        """Add this patch's kind of rabbit."""
        self.objects.append(CrowdRabbit())

    def add_wolf(self) -> None:
        """Add this patch's kind of wolf."""
        self.objects.append(CrowdWolf())

    @override
    def key_pressed(self) -> None:
        """Add this patch's kinds for R and W, and leave the other keys to CarrotPatch."""
        match self.key:
            case "r" | "R":
                self.add_rabbit()
            case "w" | "W":
                self.add_wolf()
            case _:
                super().key_pressed()


class _AddCrowdRabbitButton(AddRabbitButton):
    """An Add Rabbit button that lets the patch choose the class of rabbit."""

    processing: ClassVar[CrowdedPatch]

    @override
    def mouse_pressed(self) -> None:
        if self.is_mouse_over():
            self.processing.add_rabbit()


class _AddCrowdWolfButton(AddWolfButton):
    """An Add Wolf button that lets the patch choose the class of wolf."""

    processing: ClassVar[CrowdedPatch]

    @override
    def mouse_pressed(self) -> None:
        if self.is_mouse_over():
            self.processing.add_wolf()


if __name__ == "__main__":
    run(lambda: CrowdedPatch(rabbits=200))
