import pytest

from carrotpatch import Animal, CarrotPatch
from sketches.headless import play


@pytest.fixture
def stage():
    Animal.rand_gen.seed(1)
    with play(CarrotPatch) as stage:
        yield stage


@pytest.fixture
def place(stage):
    """place(Rabbit, x, y) adds an animal to the garden."""

    def add(kind, x, y):
        animal = kind()
        animal.set_x(x)
        animal.set_y(y)
        stage.sketch.objects.append(animal)
        return animal

    return add
