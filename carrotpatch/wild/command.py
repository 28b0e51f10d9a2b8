"""The extensions' part of the command line."""

import argparse
import csv
import io
from pathlib import Path

from sketches import run
from sketches.arguments import at_least
from sketches.errors import problem
from sketches.saving import check_writable, save


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add --wild, --crowd, --steps and --csv."""
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--wild", action="store_true", help="a living garden")
    kind.add_argument("--crowd", type=at_least(0, 5000), metavar="N", help="start with N rabbits")
    parser.add_argument("--steps", type=at_least(0), metavar="N", help="run --wild with no window")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="where --steps writes its counts")


def is_chosen(args: argparse.Namespace) -> bool:
    """Return whether any of these flags was given."""
    return bool(args.wild or args.csv) or args.steps is not None or args.crowd is not None


def start(args: argparse.Namespace) -> None:
    """Do what these flags ask."""
    if args.steps is not None or args.csv:
        if args.steps is None or not args.csv or args.crowd is not None or args.xray or args.trace:
            fix = "write --wild --steps N --csv FILE, with no other flag but --seed."
            raise problem(
                "--steps and --csv go together, and run the wild patch with no window.", fix
            )
        write_populations(args.steps, args.csv)
    elif args.wild:
        from carrotpatch.wild.wild_patch import WildPatch

        run(WildPatch)
    else:
        from carrotpatch.wild.crowded_patch import CrowdedPatch

        run(lambda: CrowdedPatch(args.crowd))


def write_populations(steps: int, path: Path) -> None:
    """Run the wild patch with no window, and save a row for the start and for each step."""
    check_writable(path)
    from tqdm import trange

    from carrotpatch.wild.wild_patch import WildPatch
    from sketches.headless import play

    table = io.StringIO()
    with play(WildPatch) as stage:
        writer = csv.DictWriter(table, list(stage.sketch.census()))
        writer.writeheader()
        writer.writerow(stage.sketch.census())
        for _ in trange(steps, unit="step"):
            stage.sketch.step()
            writer.writerow(stage.sketch.census())
    save(path, table.getvalue().encode())
