"""python -m sketches run FILE|NAME"""

import argparse

from sketches.cli import catalogue
from sketches.cli.options import add_xray_flags
from sketches.cli.windows import errors_explained, open_window
from sketches.runners.window import Window
from sketches.runtime.launches import Launch, Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the sketch, --class and the X-ray's flags."""
    catalogue.add_sketch_arguments(parser)
    add_xray_flags(parser)


def main(args: argparse.Namespace) -> int:
    """Run the file to its end, and wait for each window that it left open."""
    windows: list[Window] = []
    flags = Options(*(getattr(args, name) for name in Options._fields))

    def launcher(launch: Launch) -> None:
        launch = launch._replace(options=launch.options.merged_with(flags))
        windows.append(open_window(launch, script))

    with errors_explained():
        script = catalogue.chosen_script(args)
        with script.importable(), script.as_main():
            script.run(launcher)
            for window in windows:
                window.wait()
    return 0
