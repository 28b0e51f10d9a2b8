"""The sketch: Processing calls its hooks, and it passes each call on to its objects.

Run this file, or `python -m carrotpatch`. Notice that nothing here calls setup() or draw().
"""

import py5

from carrotpatch.add_rabbit_button import AddRabbitButton
from carrotpatch.add_wolf_button import AddWolfButton
from carrotpatch.animal import Animal
from carrotpatch.button import Button
from carrotpatch.carrots import Carrots
from carrotpatch.gui_listener import GUIListener
from carrotpatch.plant_carrots_button import PlantCarrotsButton
from carrotpatch.rabbit import Rabbit
from carrotpatch.restart_button import RestartButton
from carrotpatch.wolf import Wolf
from sketches import load_image, run


class CarrotPatch(py5.Sketch):
    """A garden with four buttons, carrots, and animals that can be dragged."""

    background_image: py5.Py5Image
    objects: list[GUIListener]

    def settings(self) -> None:
        """Set the size. Processing calls this first, before there is a window."""
        self.size(800, 600)

    def setup(self) -> None:
        """Build the garden. Processing calls this once, when the window opens."""
        self._set_up_window()
        self.background_image = load_image(self, "images/background.png")
        self.objects = []

        # Only a sketch can draw, so each class that draws is given this one.
        Carrots.settings(self)
        Button.set_processing(self)
        Animal.set_processing(self)

        # The labels start again at R1 and W1, even if another sketch has run before this one.
        Rabbit.next_id = 1
        Wolf.next_id = 1

        self.objects.append(PlantCarrotsButton(43, 16))
        self.objects.append(AddRabbitButton(129, 16))
        self.objects.append(AddWolfButton(215, 16))
        self.objects.append(RestartButton(301, 16))

    def _set_up_window(self) -> None:
        """Set the title, the drawing modes, and a text size of 14."""
        self.window_title("Carrot Patch")
        self.image_mode(self.CENTER)
        self.rect_mode(self.CORNERS)
        self.text_align(self.CENTER, self.CENTER)
        self.text_size(14)

    def draw(self) -> None:
        """Draw one frame, from back to front. Processing calls this 60 times a second."""
        self.image(self.background_image, 400, 300)
        Carrots.draw()
        # A wolf may remove a rabbit in the middle of this loop. So go through a copy of the
        # list, and skip any object that is no longer in the real list.
        for thing in self.objects.copy():
            if thing in self.objects:
                thing.draw()

    def mouse_pressed(self) -> None:
        """Pass the press to the first object under the mouse, and to no other."""
        for thing in self.objects:
            if thing.is_mouse_over():
                thing.mouse_pressed()
                break

    def mouse_released(self) -> None:
        """Pass the release to every object."""
        for thing in self.objects:
            thing.mouse_released()

    def key_pressed(self) -> None:
        """Add a rabbit for R or a wolf for W. For D, remove the first animal under the mouse."""
        match self.key:
            case "r" | "R":
                self.objects.append(Rabbit())
            case "w" | "W":
                self.objects.append(Wolf())
            case "d" | "D":
                for thing in self.objects:
                    if isinstance(thing, Animal) and thing.is_mouse_over():
                        self.objects.remove(thing)
                        break

    def remove_all(self) -> None:
        """Remove the carrots and the animals. The buttons stay."""
        Carrots.remove_all()
        for thing in self.objects.copy():
            if isinstance(thing, Animal):
                self.objects.remove(thing)


if __name__ == "__main__":
    run(CarrotPatch)
