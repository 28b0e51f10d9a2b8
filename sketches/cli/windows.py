"""Open a launch in a window, with whatever its options ask for."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sketches.errors import friendly_errors, problem
from sketches.explain.exceptions import report
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.runners.window import Window
from sketches.runtime.launches import Launch, Options
from sketches.runtime.program import Program, from_target
from sketches.startup import call_log
from sketches.terminal import accept_any_text

if TYPE_CHECKING:
    from sketches.runtime.script import Script
    from sketches.xray.model.probe import Probe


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


def open_window(launch: Launch, script: Script | None = None) -> Window:
    """Warn of likely slips and open the window. If the launch blocks, wait until it closes.

    `script` is the file that asked for the launch, unless that is Python's main program.
    """
    options = launch.options
    if launch.hint:
        print(launch.hint, flush=True)
    if options.xray or options.watch or options.full_screen:
        window = Window(_host(launch, script))
    else:
        call_log.stop_early_log()
        for slip in likely_slips(launch.program):
            print(slip.as_warning(), file=sys.stderr)
        window = Window(launch.program, [_probe(options)] if options.trace else [])
    window.open()
    if launch.blocks:
        window.wait()
    return window


# These import what they need when they are called, so that a plain launch pays for none of it.


def _host(launch: Launch, script: Script | None) -> Program[Any]:
    """Return the sketch in whose window this program is to run."""
    from sketches.live.full_screen_window import FullScreenWindow
    from sketches.live.live_sketch import LiveSketch
    from sketches.live.project import Project, main_script
    from sketches.live.watch_window import WatchWindow

    program, options = launch.program, launch.options
    script = script or main_script(program)
    if script is None and options.watch:
        raise problem("--watch has no file to watch.", "save the sketch in a file, and run that.")
    project = Project(script) if script else None
    if options.xray:
        from sketches.xray.window import XRayWindow

        probe = _probe(options)
        live = LiveSketch(program, project, [probe])
        return from_target(lambda: XRayWindow(live, probe, is_full_screen=options.full_screen))
    observers = [_probe(options)] if options.trace else []
    if options.full_screen:
        return from_target(lambda: FullScreenWindow(program, project, observers, launch.hint))
    return from_target(lambda: WatchWindow(LiveSketch(program, project, observers)))


def _probe(options: Options) -> Probe:
    from sketches.xray.model.probe import Probe

    accept_any_text()
    return Probe(prints=options.trace, keeps_lines=options.xray)
