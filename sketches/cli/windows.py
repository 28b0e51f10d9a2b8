"""Open a launch in a window, with whatever the command line asks for."""

import contextlib
import sys
from collections.abc import Iterator

from sketches.cli.options import command_line_options
from sketches.errors import friendly_errors
from sketches.runtime.hooks import Observer
from sketches.runtime.launches import Launch
from sketches.runtime.options import Options
from sketches.runtime.slips.explain import report
from sketches.runtime.slips.suspects import suspects
from sketches.runtime.window import Window
from sketches.terminal import accept_any_text


@contextlib.contextmanager
def errors_explained() -> Iterator[None]:
    """End the command with an explanation if the user's code fails before any hook is called."""
    with friendly_errors():
        try:
            yield
        except BrokenPipeError:
            raise
        except Exception as error:
            report(error)
            sys.exit(1)


def open_window(launch: Launch) -> Window:
    """Warn of likely slips and open the window. If the launch blocks, wait until it closes."""
    for slip in suspects(launch.program):
        print(slip.as_warning(), file=sys.stderr)
    window = Window(launch.program, _observers(launch.options.merged_with(command_line_options())))
    window.open()
    if launch.blocks:
        window.wait()
    return window


def _observers(options: Options) -> list[Observer]:
    if not any(options):
        return []
    from sketches.xray.beside import Beside
    from sketches.xray.probe import Probe

    accept_any_text()
    probe = Probe(prints=options.trace)
    return [Beside(probe), probe] if options.xray else [probe]
