"""python -m sketches snap FILE|NAME OUT.png|OUT.gif"""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from sketches.cli import catalogue
from sketches.cli.options import at_least
from sketches.cli.windows import errors_explained
from sketches.errors import problem
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.runners.play import play
from sketches.runners.stage import Stage
from sketches.saving import check_writable, save

MOST_FRAMES = 100_000
MOST_GIF_PIXELS = 500_000_000  # All its frames are in memory at once, at a byte a pixel.
_SHORTEST_GIF_FRAME = 20  # Milliseconds. Browsers slow anything shorter down to 100.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the sketch, the file to write and --frames."""
    catalogue.add_sketch_arguments(parser)
    parser.add_argument("out", type=Path, metavar="OUT.png|OUT.gif")
    parser.add_argument(
        "--frames",
        type=at_least(1, MOST_FRAMES),
        metavar="N",
        help="how many frames to draw (default: 1 for a picture, 120 for an animation)",
    )


def main(args: argparse.Namespace) -> int:
    """Draw the frames, and save the last one as a PNG file or all of them as a GIF file."""
    out = args.out.absolute()
    if out.suffix.lower() not in (".png", ".gif"):
        raise problem(f"{args.out} is neither a PNG nor a GIF file.", "end it in .png or .gif.")
    check_writable(out)
    with errors_explained(), play(catalogue.chosen_script(args), warns=False) as stage:
        for slip in likely_slips(stage.program):
            print(slip.as_warning(), file=sys.stderr)
        if out.suffix.lower() == ".gif":
            content = _animation(stage, args.frames or 120)
        else:
            content = _picture(stage, args.frames or 1)
    save(out, content)
    print(f"Saved {args.out}")
    return 0


def _step(stage: Stage[Any], frames: int) -> None:
    """Draw frames. A sketch that ends itself leaves its last picture."""
    try:
        if stage.is_running:
            stage.step(frames)
    except SystemExit as request:
        if request.code:
            raise


def _picture(stage: Stage[Any], frames: int) -> bytes:
    _step(stage, frames)
    content = io.BytesIO()
    stage.screenshot().save(content, "PNG")
    return content.getvalue()


def _animation(stage: Stage[Any], frames: int) -> bytes:
    width, height = stage.screenshot().size
    if frames > (most := MOST_GIF_PIXELS // (width * height)):
        cause = f"A GIF of {width} by {height} pixels can have at most {most} frames."
        raise problem(cause, "give a smaller number to --frames.")
    pictures: list[Image.Image] = []
    durations: list[float] = []
    while len(pictures) < frames and (stage.is_running or not pictures):
        _step(stage, 1)
        pictures.append(stage.screenshot().quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(max(_SHORTEST_GIF_FRAME, round(1000 / stage.clock.get_frame_rate(), -1)))
    content = io.BytesIO()
    first, *rest = pictures
    first.save(content, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return content.getvalue()
