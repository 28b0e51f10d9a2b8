"""The process that has the window. It puts up the walls before it runs anyone's code."""

import pickle
import sys

from sketches.errors import friendly_errors
from sketches.homework.running.worker import start


@friendly_errors()
def main() -> None:
    """Show what `launch` sends."""
    orders, showing = pickle.load(sys.stdin.buffer)
    reach = start.build_kernel_wall(orders)
    start.start_java()
    from sketches.cli.check_xray import replay  # This needs Java.

    start.build_python_wall(orders, reach)
    start.move_into(showing.request.folder.parent)
    replay.show(showing)


if __name__ == "__main__":
    main()
