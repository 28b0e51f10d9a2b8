"""The process that has the window. It puts up the walls before it runs anyone's code."""

import pickle
import sys

from sketches.errors import friendly_errors
from sketches.homework.running.worker import start
from sketches.runners import macos, window


@friendly_errors()
def main() -> None:
    """Show what `launch` sends."""
    orders, showing = pickle.load(sys.stdin.buffer)
    reach = start.build_kernel_wall(orders)
    start.start_java()
    from sketches.cli.check_xray import replay  # This needs Java.

    start.build_python_wall(orders, reach)
    start.move_into(showing.request.folder.parent)
    if macos.needs_event_loop():  # This comes before the check, whose stage would rule it out.
        macos.run_event_loop(lambda: window.run_and_exit(lambda: replay.show(showing)))
    replay.show(showing)


if __name__ == "__main__":
    main()
