"""The Carrot Patch with room for a crowd: python -m carrotpatch --crowd 500"""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from carrotpatch.add_rabbit_button import AddRabbitButton
from carrotpatch.add_wolf_button import AddWolfButton
from carrotpatch.carrot_patch import CarrotPatch
from carrotpatch.carrots import Carrots
from carrotpatch.gui_listener import GUIListener
from carrotpatch.wild.crowd import Crowd
from carrotpatch.wild.crowd_animals import CrowdRabbit, CrowdWolf
from carrotpatch.wild.stamps import Stamps


class CrowdedPatch(CarrotPatch):
    """The same garden, with a list that knows who is near, and animals that stamp."""

    crowd: Crowd

    def __init__(self, rabbits: int = 0) -> None:
        """Make a patch that will open with this many rabbits."""
        super().__init__()  # type: ignore[no-untyped-call]
        self._first_rabbits = rabbits

    @property
    def objects(self) -> list[GUIListener]:
        """The buttons and animals. Any list that is put here becomes a Crowd."""
        return self.crowd

    @objects.setter
    def objects(self, things: list[GUIListener]) -> None:
        self.crowd = things if isinstance(things, Crowd) else Crowd(things)

    @override
    def setup(self) -> None:
        super().setup()
        self.stamps = Stamps(self)
        self.objects[1:3] = [_RabbitButton(129, 16), _WolfButton(215, 16)]
        for _ in range(self._first_rabbits):
            self.add_rabbit()

    @override
    def draw(self) -> None:
        """Take the steps of CarrotPatch.draw(), and flush the stamps in their turn."""
        self.image(self.background_image, 400, 300)
        Carrots.draw()
        crowd = self.crowd
        for thing in crowd.copy():
            if thing in crowd:
                if not hasattr(thing, "REPORTS_MOVES"):
                    self.stamps.flush()  # This one draws at once, and must be on top of those.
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
        match self.key:
            case "r" | "R":
                self.add_rabbit()
            case "w" | "W":
                self.add_wolf()
            case _:
                super().key_pressed()


class _RabbitButton(AddRabbitButton):
    processing: ClassVar[CrowdedPatch]

    @override
    def mouse_pressed(self) -> None:
        if self.is_mouse_over():
            self.processing.add_rabbit()


class _WolfButton(AddWolfButton):
    processing: ClassVar[CrowdedPatch]

    @override
    def mouse_pressed(self) -> None:
        if self.is_mouse_over():
            self.processing.add_wolf()
