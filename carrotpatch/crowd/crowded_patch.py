"""The Carrot Patch with room for a crowd: python -m carrotpatch --crowd 500"""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from carrotpatch.add_rabbit_button import AddRabbitButton
from carrotpatch.add_wolf_button import AddWolfButton
from carrotpatch.carrot_patch import CarrotPatch
from carrotpatch.carrots import Carrots
from carrotpatch.crowd.crowd_animals import CrowdRabbit, CrowdWolf
from carrotpatch.crowd.grid import NeighbourGrid
from carrotpatch.crowd.stamps import Stamps
from carrotpatch.gui_listener import GUIListener
from sketches import run


class CrowdedPatch(CarrotPatch):
    """The same garden, with two helpers: a neighbour grid, and a batch of stamps to draw."""

    def __init__(self, rabbits: int = 0) -> None:
        """Make a patch that will open with this many rabbits."""
        super().__init__()
        self.grid = NeighbourGrid()
        self._first_rabbits = rabbits

    @property
    def objects(self) -> list[GUIListener]:
        """The buttons and animals. The grid keeps this list, so that it sees every change."""
        return self.grid.objects

    @objects.setter
    def objects(self, things: list[GUIListener]) -> None:
        if things is not self.grid.objects:
            self.grid = NeighbourGrid(things)

    @override
    def setup(self) -> None:
        """Build the usual garden, replace its two Add buttons, and let the first rabbits in."""
        super().setup()
        self.stamps = Stamps(self)
        self.objects[1:3] = [_AddCrowdRabbitButton(129, 16), _AddCrowdWolfButton(215, 16)]
        for _ in range(self._first_rabbits):
            self.add_rabbit()

    @override
    def draw(self) -> None:
        """Take the steps of CarrotPatch.draw(), but draw the crowd's animals as one batch."""
        self.stamps.draw_background(self.background_image, 400, 300)
        Carrots.draw()
        for thing in self.objects.copy():
            if thing not in self.grid.objects.ranks:
                continue  # A wolf ate it earlier in this frame.
            # isinstance() would accept a subclass, which may have its own draw() or action().
            if type(thing) is CrowdRabbit or type(thing) is CrowdWolf:
                thing.draw_with_stamps(self.stamps)
            else:
                self.stamps.flush()  # The stamps so far must lie under what this thing draws.
                thing.draw()
        self.stamps.flush()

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
