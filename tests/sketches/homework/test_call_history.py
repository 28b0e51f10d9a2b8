"""`check --xray` tells what the student's methods returned, and which line set a field."""

import runpy

from sketches.homework.feedback.call_history import CallHistory
from tests.sketches.homework_tools import write

FISH = """\
class Fish:
    def __init__(self):
        self.x = 0
        self.size = 5

    def swim(self, steps):
        self._move(steps)

    def _move(self, steps):
        self.x -= steps

    def get_x(self):
        return self.x
"""


def history_of(folder, use):
    fish_class = runpy.run_path(write(folder, {"fish.py": FISH}) / "fish.py")["Fish"]
    history = CallHistory(folder, repr)
    with history.recording():
        use(fish_class())
    return history.lines("Expected 3, but found -3.")


def test_the_line_that_set_the_wrong_field_is_named(tmp_path):
    assert history_of(tmp_path, lambda fish: (fish.swim(3), fish.get_x())) == [
        "Called: Fish.__init__() returned None",
        "Called: Fish.swim(3) returned None",
        "Called: Fish.get_x() returned -3",
        "Field: x became -3 at fish.py, line 10 (self.x -= steps), "
        "called from fish.py, line 7 (self._move(steps))",
    ]


def test_a_field_that_the_check_set_is_not_blamed_on_the_student(tmp_path):
    lines = history_of(tmp_path, lambda fish: (setattr(fish, "x", -3), fish.get_x()))
    assert "Called: Fish.get_x() returned -3" in lines
    assert not [line for line in lines if line.startswith("Field: x")]
