import contextlib
import shutil

import pytest
from playwright.sync_api import sync_playwright

from sketches.homework.running.supervisor import Worker
from sketches.teacher.authoring import assignment_folder, proof
from tests.sketches.homework_tools import fish_tank, suite_of, write


@pytest.fixture(scope="session")
def tank(tmp_path_factory):
    """The folder of the manual's assignment."""
    return write(tmp_path_factory.mktemp("tank"), fish_tank())


@pytest.fixture(scope="session")
def tank_suite(tank):
    return proof.proved(assignment_folder.read(tank))


@pytest.fixture(scope="module")
def worker_for(tank_suite):
    """worker_for(name) is a worker that stays warm for the whole file. "tank" is the manual's."""
    workers = {}
    with contextlib.ExitStack() as stack:

        def worker(name):
            if name not in workers:
                workers[name] = Worker(tank_suite if name == "tank" else suite_of(name))
                stack.callback(workers[name].close)
            return workers[name]

        yield worker


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
