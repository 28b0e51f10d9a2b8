"""A living garden: python -m carrotpatch --wild"""

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.carrots import Carrots
from carrotpatch.crowd.quick_patch import QuickPatch
from carrotpatch.plant_carrots_button import PlantCarrotsButton
from carrotpatch.restart_button import RestartButton
from carrotpatch.wild.action_button import ActionButton
from carrotpatch.wild.bird import Bird
from carrotpatch.wild.plot import Plot
from carrotpatch.wild.slider import Slider
from carrotpatch.wild.wild_animal import WildAnimal
from carrotpatch.wild.wild_carrots import WildCarrots
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wild.wild_wolf import WildWolf
from sketches import run
from sketches.widgets.paint import PAPER, Box

MOST_OF_A_KIND = 150  # The garden has room for this many rabbits, and as many of any other kind.


class WildPatch(QuickPatch):
    """A Carrot Patch whose animals live by themselves, with a dashboard on its right.

    Life goes on in step(), which draws nothing. So it can run fast, or with no window.
    """

    def __init__(self) -> None:
        """Make a patch that runs at one step a frame."""
        super().__init__()
        self.is_paused = False
        self.speed = 1  # This is the number of steps in a frame.
        self.steps = 0  # This counts the steps since the start, or since Restart.

    @override
    def settings(self) -> None:
        """Make the window wider than the garden, to hold the dashboard."""
        self.size(1020, 600)

    @override
    def setup(self) -> None:
        """Build the usual garden, give it this patch's controls, and let the animals in."""
        super().setup()
        self.window_title("Wild Patch")
        self.plot = Plot(self, Box(x=830, y=14, width=180, height=216))
        # Regrowth and births are chances in 1,000 for each step. The range is in pixels.
        self.regrowth = Slider(self, "Regrowth", value=10, most=40, x=820, y=388)
        self.wolf_range = Slider(self, "Wolf range", value=120, most=400, x=820, y=448)
        self.rabbit_births = Slider(self, "Rabbit births", value=1.5, most=10, x=820, y=508)
        self.wolf_births = Slider(self, "Wolf births", value=1.5, most=10, x=820, y=568)
        self._pause_button = ActionButton("Pause", 473, 16, on_press=self.toggle_pause)
        self._speed_button = ActionButton("Speed 1", 559, 16, on_press=self.change_speed)
        self.objects = [
            PlantCarrotsButton(43, 16),
            ActionButton("Add Rabbit", 129, 16, on_press=self.add_rabbit),
            ActionButton("Add Wolf", 215, 16, on_press=self.add_wolf),
            RestartButton(301, 16),
            ActionButton("Add Bird", 387, 16, on_press=self.add_bird),
            self._pause_button,
            self._speed_button,
            self.regrowth,
            self.wolf_range,
            self.rabbit_births,
            self.wolf_births,
        ]
        self.populate()

    def populate(self) -> None:
        """Plant the carrots and let in the first animals, at the start and after Restart."""
        self.steps = 0
        self.plot.points.clear()
        Carrots.plant()
        for _ in range(30):
            self.add_rabbit()
        for _ in range(5):
            self.add_wolf()
        for _ in range(3):
            self.add_bird()

    @override
    def draw(self) -> None:
        """Let life go on, draw the dashboard, and then draw the garden as CarrotPatch does."""
        if not self.is_paused:
            for _ in range(self.speed):
                self.step()
        self.background(PAPER)  # The garden will cover all of this but the dashboard.
        self.plot.draw(self.census())
        super().draw()

    def step(self) -> None:
        """Let the carrots grow, and let each animal live one step."""
        if self.steps % Plot.STEPS_PER_POINT == 0:
            self.plot.points.append(self.census())
        self.steps += 1
        WildCarrots.regrow(self.regrowth.value / 1000, Animal.rand_gen)
        # An animal may die in the middle of this loop, so go through a copy, as draw() does.
        for thing in self.objects.copy():
            if isinstance(thing, WildAnimal) and thing in self.objects and not thing.is_dragging():
                thing.live()

    @override
    def key_pressed(self) -> None:
        """Handle R, W, B, S and the space bar, and leave the other keys to CarrotPatch."""
        match self.key:
            case "r" | "R":
                self.add_rabbit()
            case "w" | "W":
                self.add_wolf()
            case "b" | "B":
                self.add_bird()
            case "s" | "S":
                self.change_speed()
            case " ":
                self.toggle_pause()
            case _:
                super().key_pressed()

    @override
    def remove_all(self) -> None:
        """Empty the garden, and then start life again. The Restart button calls this."""
        super().remove_all()
        self.populate()

    def add_rabbit(self) -> None:
        """Add a wild rabbit, if there is room."""
        if self.has_room_for(WildRabbit):
            self.objects.append(WildRabbit())

    def add_wolf(self) -> None:
        """Add a wild wolf, if there is room."""
        if self.has_room_for(WildWolf):
            self.objects.append(WildWolf())

    def add_bird(self) -> None:
        """Add a bird, if there is room."""
        if self.has_room_for(Bird):
            self.objects.append(Bird())

    def has_room_for(self, kind: type[Animal]) -> bool:
        """Return whether the garden can take another animal of this kind."""
        return self.grid.count(kind) < MOST_OF_A_KIND

    def census(self) -> dict[str, int]:
        """Return the step's number, and how many there are of each kind."""
        return {
            "step": self.steps,
            "rabbits": self.grid.count(WildRabbit),
            "wolves": self.grid.count(WildWolf),
            "birds": self.grid.count(Bird),
            "carrots": WildCarrots.count(),
        }

    def toggle_pause(self) -> None:
        """Stop life, or let it go on."""
        self.is_paused = not self.is_paused
        self._pause_button.label = "Resume" if self.is_paused else "Pause"

    def change_speed(self) -> None:
        """Double the speed, or go from 8 back to 1."""
        self.speed = self.speed * 2 if self.speed < 8 else 1
        self._speed_button.label = f"Speed {self.speed}"


if __name__ == "__main__":
    run(WildPatch)
