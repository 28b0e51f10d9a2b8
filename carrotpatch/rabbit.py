"""A rabbit: it hops toward a carrot when clicked, and cries out when a wolf is near."""

from typing import ClassVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.carrots import Carrots


class Rabbit(Animal):
    """An animal that eats carrots and fears wolves."""

    RABBIT = "images/rabbit.png"
    TYPE = "R"

    next_id: ClassVar[int] = 1
    scan_range: ClassVar[int] = 175
    hop_step: ClassVar[int] = 70

    def __init__(self) -> None:
        """Make the next rabbit (R1, R2, ...) at a random place."""
        super().__init__(Rabbit.RABBIT)
        self.id = Rabbit.next_id
        Rabbit.next_id += 1
        self.label = f"{Rabbit.TYPE}{self.id}"

    @staticmethod
    def get_hop_step() -> int:
        """Return the length of a hop."""
        return Rabbit.hop_step

    @staticmethod
    def get_scan_range() -> int:
        """Return the distance at which a rabbit notices a wolf."""
        return Rabbit.scan_range

    @override
    def mouse_pressed(self) -> None:
        """Start a drag, as every animal does, and then hop."""
        super().mouse_pressed()
        self.hop_towards_carrot()

    def hop_towards_carrot(self) -> None:
        """Hop once toward the first carrot, and eat it if it is within the hop."""
        carrot = Carrots.get_first_carrot()
        if carrot is None:
            return
        index, x, y = carrot
        if self.is_close(x, y, Rabbit.hop_step):
            self.set_x(x)
            self.set_y(y)
            Carrots.remove(index)
        else:
            distance = int(self.distance(x, y))
            # int() cuts toward zero, as Java's division does. Python's // would round down.
            dx = int(Rabbit.hop_step * (x - self.get_x()) / distance)
            dy = int(Rabbit.hop_step * (y - self.get_y()) / distance)
            self.move(dx, dy)

    def watch_out_for_wolf(self) -> bool:
        """Return whether a wolf is within the scan range."""
        # wolf.py imports this file, so importing Wolf at the top would be a circular import.
        from carrotpatch.wolf import Wolf

        for thing in self.processing.objects:
            if isinstance(thing, Wolf) and self.is_close(thing, Rabbit.scan_range):
                return True
        return False

    @override
    def action(self) -> None:
        """Cry out if a wolf is near. Animal.draw() calls this."""
        if self.watch_out_for_wolf():
            top = self.get_y() - self.image.height // 2
            self.processing.fill(0)
            self.processing.text("WOLF!", self.get_x(), top - 6)
