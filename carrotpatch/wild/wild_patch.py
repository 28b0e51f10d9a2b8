"""A living garden: python -m carrotpatch --wild"""

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.carrots import Carrots
from carrotpatch.wild import plot
from carrotpatch.wild.bird import Bird
from carrotpatch.wild.controls import ActionButton, Slider
from carrotpatch.wild.crowded_patch import CrowdedPatch
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wild.wild_wolf import WildWolf
from sketches.widgets.paint import Box, panel

MOST_OF_A_KIND = 150


class WildPatch(CrowdedPatch):
    """Life goes on in step(), which draws nothing. So it can run fast, or with no window."""

    @override
    def settings(self) -> None:
        self.size(800, 716)

    @override
    def setup(self) -> None:
        super().setup()
        self.window_title("Wild Patch")
        self.is_paused = False
        self.speed = 1  # Steps a frame.
        self.plot = plot.Plot(self, Box(10, 608, 366, 100))
        self.regrowth = Slider(self, "Regrowth", 10, 40, 498, 616)
        self.wolf_range = Slider(self, "Wolf range", 120, 400, 498, 668)
        self.rabbit_births = Slider(self, "Rabbit births", 1.5, 10, 654, 616)
        self.wolf_births = Slider(self, "Wolf births", 1.5, 10, 654, 668)
        self._pause_button = ActionButton("Pause", 473, 16, self.toggle_pause)
        self._speed_button = ActionButton("Speed 1", 559, 16, self.change_speed)
        self.objects += [ActionButton("Add Bird", 387, 16, self.add_bird)]
        self.objects += [self._pause_button, self._speed_button]
        self.objects += [self.regrowth, self.wolf_range, self.rabbit_births, self.wolf_births]
        self.populate()

    def populate(self) -> None:
        """Plant the carrots and let in the first animals, at the start and after Restart."""
        self.steps = 0
        self.plot.points.clear()
        Carrots.plant()
        for add, number in ((self.add_rabbit, 30), (self.add_wolf, 5), (self.add_bird, 3)):
            for _ in range(number):
                add()

    def step(self) -> None:
        """Let the carrots grow, and each animal live one step."""
        if self.steps % plot.EVERY == 0:
            self.plot.points.append(self.census())
        self.steps += 1
        WildCarrots.regrow(self.regrowth.value / 1000, Animal.rand_gen)
        for thing in self.objects.copy():
            if isinstance(thing, WildAnimal) and thing in self.objects and not thing.is_dragging():
                thing.live()

    def census(self) -> dict[str, int]:
        """Give the step's number, and how many there are of each kind."""
        kinds = {"rabbits": WildRabbit, "wolves": WildWolf, "birds": Bird}
        counts = {name: self._count(kind) for name, kind in kinds.items()}
        return {"step": self.steps, **counts, "carrots": WildCarrots.count()}

    def has_room_for(self, kind: type[Animal]) -> bool:
        """Say whether there are fewer of a kind than the cap."""
        return self._count(kind) < MOST_OF_A_KIND

    def _count(self, kind: type[Animal]) -> int:
        return sum(kind in type(thing).__mro__ for thing in self.objects)

    def _add(self, kind: type[WildAnimal]) -> None:
        if self.has_room_for(kind):
            self.objects.append(kind())

    @override
    def add_rabbit(self) -> None:
        self._add(WildRabbit)

    @override
    def add_wolf(self) -> None:
        self._add(WildWolf)

    def add_bird(self) -> None:
        """Add a bird."""
        self._add(Bird)

    def toggle_pause(self) -> None:
        """Stop life, or let it go on."""
        self.is_paused = not self.is_paused
        self._pause_button.label = "Resume" if self.is_paused else "Pause"

    def change_speed(self) -> None:
        """Go round 1, 2, 4 and 8 steps a frame."""
        self.speed = self.speed * 2 if self.speed < 8 else 1
        self._speed_button.label = f"Speed {self.speed}"

    @override
    def draw(self) -> None:
        for _ in range(0 if self.is_paused else self.speed):
            self.step()
        panel(self, Box(-1, 600, 802, 117), radius=0, weight=1)
        self.plot.draw(self.census())
        super().draw()

    @override
    def key_pressed(self) -> None:
        match self.key:
            case "b" | "B":
                self.add_bird()
            case " ":
                self.toggle_pause()
            case "s" | "S":
                self.change_speed()
            case _:
                super().key_pressed()

    @override
    def remove_all(self) -> None:
        """Restart life: an empty garden would stay empty."""
        super().remove_all()
        self.populate()
