"""Run a program unchanged, while writing down the value of an expression after every frame.

python -m tests.watch STATE_FILE EXPRESSION MODULE [ARGUMENT ...]
"""

import json
import runpy
import sys
from pathlib import Path

from sketches.runtime import hooks
from tests.commands import wait_for


class Watched:
    """The test's side: a program in a real window, whose state can be read."""

    def __init__(self, open_program, folder, expression, title, *command, **options):
        self._file = folder / "state.json"
        self._file.unlink(missing_ok=True)
        self.program = open_program(
            "-m", "tests.watch", self._file, expression, *command, **options
        )
        self.window = self.program.window(title)
        wait_for(self._file.exists, "the first frame")

    @property
    def state(self):
        return json.loads(self._file.read_text())

    def until(self, condition):
        """Wait for the state to meet a condition, or to equal a value."""
        test = condition if callable(condition) else lambda state: state == condition
        try:
            wait_for(lambda: test(self.state), "the state to change", seconds=15)
        except AssertionError:
            raise AssertionError(f"The state is {self.state}. {self.program.output}") from None


def main():
    file, expression, module, *arguments = sys.argv[1:]
    start = hooks.start

    def watched_start(program, observers, *args, **options):
        def write_state():
            partial = Path(f"{file}.partial")
            partial.write_text(json.dumps(eval(expression, {"sketch": program.sketch})))
            partial.replace(file)

        if options["has_window"]:
            hooks.start, observers = start, [hooks.After("draw", write_state), *observers]
        start(program, observers, *args, **options)

    hooks.start = watched_start
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
