"""The flags --wild, --steps and --csv of `python -m carrotpatch`."""

import argparse
import csv
import io
from pathlib import Path

from carrotpatch.options import HINT
from sketches import run
from sketches.arguments import at_least, window_flags
from sketches.errors import problem
from sketches.saving import check_writable, save


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add --wild, --steps and --csv."""
    parser.add_argument("--wild", action="store_true", help="open a living garden")
    parser.add_argument("--steps", type=at_least(0), metavar="N", help="run --wild with no window")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="where --steps writes its counts")


def is_chosen(options: argparse.Namespace) -> bool:
    """Return whether any of the three flags was given."""
    return options.wild or options.steps is not None or options.csv is not None


def start(options: argparse.Namespace) -> None:
    """Open the wild patch, or run it with no window if --steps and --csv were given."""
    if options.steps is None and options.csv is None:
        from carrotpatch.wild.wild_patch import WildPatch  # This import starts Java.

        run(WildPatch, hint=f"{HINT}\nB adds a bird.\nS changes the speed.\nSpace pauses.")
    elif options.steps is None or options.csv is None or window_flags(options):
        raise problem(
            "--steps and --csv go together, and run the wild patch with no window.",
            "write --wild --steps N --csv FILE, with no other flag but --seed.",
        )
    else:
        write_populations(options.steps, options.csv)


def write_populations(steps: int, path: Path) -> None:
    """Run the wild patch with no window, and save a row for the start and for each step."""
    check_writable(path)  # A bad path is reported now, and not after a long run.
    from tqdm import trange

    from carrotpatch.wild.wild_patch import WildPatch
    from sketches.headless import play

    table = io.StringIO()
    with play(WildPatch) as stage:
        patch = stage.sketch
        writer = csv.DictWriter(table, fieldnames=list(patch.census()))
        writer.writeheader()
        writer.writerow(patch.census())
        for _ in trange(steps, unit="step"):  # trange() is range() with a progress bar.
            patch.step()
            writer.writerow(patch.census())
    save(path, table.getvalue().encode())
