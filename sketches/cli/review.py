"""python -m sketches review DIR"""

import argparse
import contextlib
import threading
import time
import webbrowser
from pathlib import Path

from sketches.errors import SketchError
from sketches.teacher.review import server
from sketches.teacher.review.desk import Desk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the folder."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="the --out folder of `grade`")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(args: argparse.Namespace) -> int:
    """Serve the class until Ctrl+C."""
    desk = Desk(args.folder)
    desk.catch_up()
    web_server, address, single_use_address = server.listen(desk)
    threading.Thread(target=web_server.serve_forever, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        print(f"Mark the class at {address}")
        print("Each change is saved at once. Press Ctrl+C here when you have finished.", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[single_use_address], daemon=True).start()
        while True:
            time.sleep(1)
            with contextlib.suppress(SketchError):  # The page says what is wrong.
                desk.catch_up(when_idle=True)
    desk.catch_up()
    lacking = [f"  {who}: {what}" for who, what in desk.not_handed_back()]
    print(f"\nThe files in {args.folder} are up to date.")
    if lacking:
        print("\nBefore you upload, look at these:", *lacking, sep="\n")
    return 0
