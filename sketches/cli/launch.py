"""`sketches.run`: the last line of a program's `main`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from sketches.runtime import launches
from sketches.runtime.launches import Options

if TYPE_CHECKING:
    import py5


def run(
    target: Callable[[], py5.Sketch],
    *,
    xray: bool = False,
    trace: bool = False,
    watch: bool = False,
    full_screen: bool = False,
    hint: str = "",
) -> None:
    """Open a Sketch subclass, or a function that returns a sketch, in a window.

    The flags --xray, --trace, --watch and --full-screen on the command line count too. A `hint`
    tells the user of the sketch's keys. It is printed, and is shown beside a full-screen canvas.

    This ends a program, since on macOS it could not return: with 0 when the window closes, or with
    1 after an error. In Jupyter and at Python's prompt it returns instead.
    """
    # These are imported here, so that `import sketches` costs a console program next to nothing.
    from sketches.cli.options import command_line_options
    from sketches.cli.windows import errors_explained, open_window
    from sketches.runtime.program import from_target

    launcher = launches.current_launcher()
    # Under a launcher, the words in sys.argv are those after `--`, which are the sketch's own.
    flags = command_line_options(sys.argv if launcher is None else ())
    options = Options(xray, trace, watch, full_screen).merged_with(flags)
    if launcher is not None:  # This file is being run by `python -m sketches`, or played.
        launcher(launches.Launch(from_target(target), options, hint=hint))
        sys.exit(0)
    try:
        with errors_explained():
            open_window(launches.Launch(from_target(target), options, hint=hint))
        sys.exit(0)
    except SystemExit as request:
        if not hasattr(sys, "ps1"):  # Only an interactive Python has a prompt.
            raise
        if isinstance(request.code, str):
            print(request.code, file=sys.stderr)
