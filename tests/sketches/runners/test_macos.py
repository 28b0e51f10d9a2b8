"""The macOS paths, on any system, with a stand-in for Cocoa's event loop."""

import os
import signal

import pytest

from tests.commands import python, wait_for

# Like Cocoa's, this loop never lets Python's main thread run again.
APP_HELPER = """
import jpype

def runConsoleEventLoop():
    jpype.JClass("java.util.concurrent.CountDownLatch")(1).await_()
"""
AS_ON_A_MAC = """
import sketches, py5, jpype, platform, time
from sketches.runners import macos
macos.IS_MACOS, platform.system = True, lambda: "Darwin"
"""
SKETCH = """
class Mine(py5.Sketch):
    def draw(self):
        if self.frame_count == 2:
            print("on", flush=True)
            {action}

    def exiting(self):
        time.sleep(0.2)
        print("saved")

sketches.run(Mine)
"""


@pytest.fixture
def mac(tmp_path, open_program):
    (tmp_path / "PyObjCTools").mkdir()
    (tmp_path / "PyObjCTools/AppHelper.py").write_text(APP_HELPER)
    return lambda action: open_program(
        "-c", AS_ON_A_MAC + SKETCH.format(action=action), env={"PYTHONPATH": tmp_path}
    )


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_closes_the_window_and_lets_it_save(mac):
    program = mac("pass")
    wait_for(lambda: program.output, "a frame")
    program.process.send_signal(signal.SIGINT)
    assert (program.process.wait(20), program.output) == (130, "on\nsaved\n")


def test_a_failure_is_reported_once_and_ends_with_1(mac):
    program = mac("1 / 0")
    assert program.process.wait(30) == 1
    assert program.output.count("ZeroDivisionError") == 1 and program.output.endswith("saved\n")


def test_a_stage_closes_in_silence():
    code = """
jpype.JClass("processing.core.PApplet").platform = jpype.JClass("processing.core.PConstants").MACOS
from sketches.headless import play
with play(py5.Sketch) as stage:
    stage.step()
"""
    result = python("-c", AS_ON_A_MAC + code)
    assert (result.returncode, result.stderr) == (0, "")
