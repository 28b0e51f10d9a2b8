"""Testing by subclass: a CarrotPatch whose setup() runs six scenarios.

Run this file, or `python -m carrotpatch.tester`. It needs no display.
"""

import sys
from typing import TypeVar

from typing_extensions import override

from carrotpatch.animal import Animal
from carrotpatch.carrot_patch import CarrotPatch
from carrotpatch.rabbit import Rabbit
from carrotpatch.wolf import Wolf
from sketches.headless import play

# This is Java's <T extends Animal>: _place() returns the same kind of animal that it is given.
AnimalT = TypeVar("AnimalT", bound=Animal)


class CarrotPatchTester(CarrotPatch):
    """A sketch that tests the animals. It must be a sketch, because an animal needs one."""

    results: list[bool]

    @override
    def setup(self) -> None:
        """Build the usual garden, and then run each scenario, emptying the garden before each."""
        super().setup()
        self.results = []
        for scenario in (
            self.test_is_close_to_a_point,
            self.test_is_close_at_exactly_the_range,
            self.test_is_close_measures_a_straight_line,
            self.test_watch_out_for_wolf_near,
            self.test_watch_out_for_wolf_far,
            self.test_eat_rabbit,
        ):
            self.remove_all()
            try:
                passed = scenario()
                print("PASS" if passed else "FAIL", scenario.__name__)
            except Exception as error:  # One broken scenario must not hide the others.
                passed = False
                print(f"FAIL {scenario.__name__}: {error!r}")
            self.results.append(passed)

    def _place(self, animal: AnimalT, x: int, y: int) -> AnimalT:
        """Put an animal in the garden at (x, y), and return it."""
        animal.set_x(x)
        animal.set_y(y)
        self.objects.append(animal)
        return animal

    def test_is_close_to_a_point(self) -> bool:
        """A point 10 away is within a range of 20, and not within a range of 5."""
        rabbit = self._place(Rabbit(), 300, 300)
        return rabbit.is_close(310, 300, 20) and not rabbit.is_close(310, 300, 5)

    def test_is_close_at_exactly_the_range(self) -> bool:
        """Two animals exactly 50 apart are close at a range of 50, but not of 49."""
        rabbit = self._place(Rabbit(), 300, 300)
        other = self._place(Rabbit(), 330, 340)
        return rabbit.is_close(other, 50) and not rabbit.is_close(other, 49)

    def test_is_close_measures_a_straight_line(self) -> bool:
        """A point 10 across and 10 down is 14.14 away: more than 14, and less than 15."""
        rabbit = self._place(Rabbit(), 300, 300)
        return rabbit.is_close(310, 310, 15) and not rabbit.is_close(310, 310, 14)

    def test_watch_out_for_wolf_near(self) -> bool:
        """A rabbit notices a wolf at the very edge of its scan range."""
        rabbit = self._place(Rabbit(), 300, 300)
        self._place(Wolf(), 300 + Rabbit.get_scan_range(), 300)
        return rabbit.watch_out_for_wolf()

    def test_watch_out_for_wolf_far(self) -> bool:
        """Neither a wolf 1 pixel out of range nor a rabbit nearby alarms a rabbit."""
        rabbit = self._place(Rabbit(), 300, 300)
        self._place(Rabbit(), 310, 300)
        self._place(Wolf(), 301 + Rabbit.get_scan_range(), 300)
        return not rabbit.watch_out_for_wolf()

    def test_eat_rabbit(self) -> bool:
        """The wolf takes the rabbit's place, the rabbit is gone, and the count is 1."""
        rabbit = self._place(Rabbit(), 300, 300)
        wolf = self._place(Wolf(), 350, 320)
        wolf.eat_rabbit(rabbit)
        return (
            (wolf.get_x(), wolf.get_y()) == (300, 300)
            and rabbit not in self.objects
            and wolf.get_rabbit_eaten_count() == 1
        )


def main() -> int:
    """Run the scenarios, and return the exit status: 1 if any failed."""
    with play(CarrotPatchTester) as stage:  # play() runs setup() with no window.
        return 0 if all(stage.sketch.results) else 1


if __name__ == "__main__":
    sys.exit(main())
