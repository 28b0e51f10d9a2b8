"""A wolf: it eats the rabbits that come near, and keeps count."""

from typing import ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.rabbit import Rabbit


class Wolf(Animal):
    """A hungry animal that eats the first rabbit to come near."""

    WOLF = "images/wolf.png"
    TYPE = "W"

    next_id: ClassVar[int] = 1
    scan_range: ClassVar[int] = 120

    def __init__(self) -> None:
        """Make the next wolf (W1, W2, ...) at a random place."""
        super().__init__(Wolf.WOLF)
        self.id = Wolf.next_id
        Wolf.next_id += 1
        self.label = f"{Wolf.TYPE}{self.id}"
        self._rabbit_eaten_count = 0

    @staticmethod
    def get_scan_range() -> int:
        """Return the distance at which a wolf catches a rabbit."""
        return Wolf.scan_range

    def get_rabbit_eaten_count(self) -> int:
        """Return the number of rabbits that this wolf has eaten."""
        return self._rabbit_eaten_count

    def eat_rabbit(self, rabbit: Rabbit) -> None:
        """Leap to the rabbit's place, remove the rabbit, and count it.

        If the mouse is over this wolf, call mouse_released() first, so that a drag ends.
        A rabbit is eaten only once: do nothing if it is no longer in the garden.
        """
        if rabbit not in self.processing.objects:
            return  # That rabbit has been eaten already.
        if self.is_mouse_over():
            self.mouse_released()
        self.set_x(rabbit.get_x())
        self.set_y(rabbit.get_y())
        self.processing.objects.remove(rabbit)
        self._rabbit_eaten_count += 1

    @override
    def action(self) -> None:
        """Eat at most one rabbit a frame, and show the count. Animal.draw() calls this."""
        rabbit = self._find_rabbit()
        if rabbit is not None:
            self.eat_rabbit(rabbit)
        if self._rabbit_eaten_count > 0:
            self.display_rabbit_eaten_count()

    def _find_rabbit(self) -> Rabbit | None:
        """Return the first rabbit within the scan range, or None."""
        for thing in self.processing.objects:
            if isinstance(thing, Rabbit) and self.is_close(thing, Wolf.scan_range):
                return thing
        return None

    def display_rabbit_eaten_count(self) -> None:
        """Write the count above the wolf's head."""
        top = self.get_y() - self.image.height // 2
        self.processing.fill(0)
        self.processing.text(str(self.get_rabbit_eaten_count()), self.get_x(), top - 6)
