import functools

import pytest

from carrotpatch import Animal
from tests.carrotpatch.garden import put


@pytest.fixture
def stage():
    # These imports start Java. At the top of this file they could run before pytest sets its
    # fault handler, which would then replace Java's own and crash the run.
    from carrotpatch import CarrotPatch
    from sketches.headless import play

    Animal.rand_gen.seed(1)
    with play(CarrotPatch) as stage:
        yield stage


@pytest.fixture
def place(stage):
    """place(Rabbit, x, y) adds an animal to the garden."""
    return functools.partial(put, stage)
