import functools
import os
import shutil
import signal
import sys

import pytest

import sketches  # noqa: F401  (So that any test file can `import py5`.)
from tests import desktop
from tests.watch import Watched

os.environ.pop("DISPLAY", None)  # Tests in this process prove that they need none.
if sys.platform != "linux":  # There a display is always at hand.
    os.environ["SKETCHES_HEADLESS"] = "1"
# A background job ignores Ctrl+C, and would pass that on to the programs that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def display():
    missing = [tool for tool in desktop.TOOLS if shutil.which(tool) is None]
    if missing:
        pytest.skip(f"needs {', '.join(missing)} (Debian: xvfb xdotool x11-utils)")
    with desktop.virtual_screen() as name:
        yield name


@pytest.fixture
def open_program(display):
    """Start Python processes on the virtual screen, and stop them after the test."""
    programs = []

    def start(*args, **options):
        programs.append(desktop.Program(display, *args, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.stop()


@pytest.fixture
def watch(open_program, tmp_path):
    """watch(expression, title, module, *arguments) opens a program whose state can be read."""
    return functools.partial(Watched, open_program, tmp_path)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """No test may touch the user's own unfinished game."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
