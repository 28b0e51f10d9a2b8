"""python -m sketches review DIR"""

import argparse
import contextlib
import threading
import time
import webbrowser
from pathlib import Path

from sketches.errors import SketchError
from sketches.teacher.marking import changes
from sketches.teacher.marking.desk import Desk
from sketches.teacher.review import server
from sketches.teacher.review.sitting import Sitting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the folder, and who is marking."""
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the --out folder of `grade`")
    add("--marker", metavar="NAME", help="the name beside your marks, if not your login")
    add("--hide-names", action="store_true", help="mark without seeing whose work it is")
    add("--no-browser", action="store_true", help="only print the address")


def main(args: argparse.Namespace) -> int:
    """Serve the class until Ctrl+C."""
    desk = Desk(args.folder, args.marker)
    sitting = Sitting(desk, hides_names=args.hide_names)
    with desk.turn():
        desk.write_the_rest()
    web_server, address, single_use_address = server.listen(sitting)
    threading.Thread(target=web_server.serve_forever, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        print(f"Mark the class, as {desk.markbook.marker}, at {address}")
        print("Each change is saved at once. Press Ctrl+C here when you have finished.", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[single_use_address], daemon=True).start()
        while True:
            time.sleep(0.5)
            if sitting.is_idle:
                with (
                    contextlib.suppress(SketchError),
                    desk.turn(patience=0),
                ):  # The page tells of it.
                    desk.write_the_rest(is_in_a_hurry=True)
    with desk.turn():
        desk.write_every_file()
        waiting = [row.student.shown_name for row in sitting.rows() if row.is_waiting]
        warnings = [] if args.hide_names else desk.warnings()
    print(f"\nAll marks are saved in {args.folder}.")
    if waiting:
        print(f"Still to do ({len(waiting)}): {'; '.join(waiting)}.")
    changes.print_warnings(warnings)
    return 1 if desk.unwritten else 0
