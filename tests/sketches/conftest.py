import contextlib

import pytest

from sketches.homework.supervisor import Worker
from sketches.teacher import original, proof
from tests.sketches.homework_tools import fish_tank, kit_of, write


@pytest.fixture(scope="session")
def tank(tmp_path_factory):
    """The folder of the manual's assignment."""
    return write(tmp_path_factory.mktemp("tank"), fish_tank())


@pytest.fixture(scope="session")
def tank_kit(tank):
    return proof.proved(original.read(tank))


@pytest.fixture(scope="module")
def worker_for(tank_kit):
    """worker_for(name) is a worker that stays warm for the whole file. "tank" is the manual's."""
    workers = {}
    with contextlib.ExitStack() as stack:

        def worker(name):
            if name not in workers:
                workers[name] = Worker(tank_kit if name == "tank" else kit_of(name))
                stack.callback(workers[name].close)
            return workers[name]

        yield worker
