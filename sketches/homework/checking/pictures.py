"""Checks by example: the canvas must look as the solution's did at the same point.

Pictures are compared as an eye would, so that another system's font smoothing does not count.
"""

from __future__ import annotations

import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from sketches.homework.checking.expectations import PictureError, fail
from sketches.homework.model.check_suite import HIDDEN_PREFIX

_MARGIN = 40  # More than the widest blur reaches.
_GAP, _CAPTION = 12, 28


class Examples:
    """The pictures of the check that is running, in the order in which it asks for them."""

    current: ClassVar[Examples | None] = None

    def __init__(
        self,
        folder: Path,
        check: str,
        *,
        is_hidden: bool,
        record: Callable[[str, Image.Image], None] | None,
    ) -> None:
        self.record = record  # This is given while the solution runs, to take its pictures.
        self._folder = folder
        self._count = 0
        # The hash keeps apart two names that differ only in what a file's name cannot hold.
        digest = hashlib.sha256(check.encode()).hexdigest()[:6]
        readable = re.sub(r"\W+", "_", check, flags=re.ASCII)[:40]
        prefix = HIDDEN_PREFIX if is_hidden else ""
        self._stem = f"{prefix}{readable}-{digest}"

    def next_path(self) -> Path:
        """Return the file of the next picture."""
        self._count += 1
        return self._folder / f"{self._stem}-{self._count}.png"


def expect_picture(
    stage: Any,
    what: str = "the window",
    *,
    part: tuple[int, int, int, int] | None = None,
    hint: str = "",
) -> None:
    """Fail the check unless the canvas, or its part (x, y, width, height), is as the solution's."""
    examples = Examples.current
    if examples is None:
        raise RuntimeError("expect_picture works only in a check that `sketches` runs.")
    got = canvas = stage.screenshot()
    if part is not None:
        x, y, width, height = part
        got = canvas.crop((x, y, x + width, y + height))
    path = examples.next_path()
    if examples.record is not None:
        if part and not (
            0 <= x < x + width <= canvas.width and 0 <= y < y + height <= canvas.height
        ):
            raise ValueError(f"part={part} is not an (x, y, width, height) inside the canvas.")
        examples.record(path.name, got)
        return
    if not path.exists():
        fail("the check to go as it does for the solution", "It went on for longer", hint)
    expected = Image.open(path).convert("RGB")
    if got.size != expected.size:
        wanted, size = (f"{picture.width} by {picture.height}" for picture in (expected, got))
        raise PictureError(f"{what} to be {wanted} pixels", f"It was {size}", "", canvas)
    mask = difference(expected, got)
    if mask is not None:
        sheet = side_by_side(expected, got, mask)
        raise PictureError(f"{what} to look as in the picture", "It looked different", hint, sheet)


class _Scale(NamedTuple):
    """A way to look: after this blur, a colour may be this far off."""

    blur: float
    tolerance: int
    may_shift: bool  # Whether it may also be found one pixel away.


# A small thing must differ strongly, and a large area only slightly.
_SCALES = (_Scale(1.2, 56, may_shift=True), _Scale(12, 11, may_shift=False))


def difference(expected: Image.Image, got: Image.Image) -> Image.Image | None:
    """Return a mask of where two pictures of one size differ, or None if they look the same."""
    changed = ImageChops.difference(expected, got).getbbox()
    if changed is None:
        return None
    left, top, right, bottom = changed
    right, bottom = min(right + _MARGIN, got.width), min(bottom + _MARGIN, got.height)
    box = (max(left - _MARGIN, 0), max(top - _MARGIN, 0), right, bottom)
    masks = [_differing(expected.crop(box), got.crop(box), scale) for scale in _SCALES]
    whole = Image.new("L", got.size)
    whole.paste(functools.reduce(ImageChops.lighter, masks), box)
    return whole if whole.getbbox() else None


def exact_difference(expected: Image.Image, got: Image.Image) -> Image.Image | None:
    """Return a picture to lay over `got` that marks every changed pixel, or None if none is.

    This suits two pictures from one machine, where a single wrong digit must show.
    """
    changed = ImageChops.difference(expected.crop((0, 0, *got.size)), got)
    if expected.size == got.size and changed.getbbox() is None:
        return None
    most = _mask_above(changed, 0)
    marks = most.filter(ImageFilter.BoxBlur(2)).point(lambda value: int(value > 0))
    marks.putpalette([255, 255, 255, 190, 220, 0, 90, 150], "RGBA")
    return marks


def _differing(first: Image.Image, second: Image.Image, scale: _Scale) -> Image.Image:
    first, second = (
        picture.filter(ImageFilter.GaussianBlur(scale.blur)) for picture in (first, second)
    )
    if scale.may_shift:
        excess = ImageChops.lighter(_beyond(first, second), _beyond(second, first))
    else:
        excess = ImageChops.difference(first, second)
    return _mask_above(excess, scale.tolerance)


def _mask_above(excess: Image.Image, tolerance: int) -> Image.Image:
    """Return a mask that is white where red, green or blue is above the tolerance."""
    most = functools.reduce(ImageChops.lighter, excess.split())
    return most.point(lambda value: 255 if value > tolerance else 0)


def _beyond(picture: Image.Image, other: Image.Image) -> Image.Image:
    """Return how far each colour lies outside those of the other's pixels around that place."""
    near = [other, *(ImageChops.offset(other, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1)))]
    too_light = ImageChops.subtract(picture, functools.reduce(ImageChops.lighter, near))
    too_dark = ImageChops.subtract(functools.reduce(ImageChops.darker, near), picture)
    return ImageChops.lighter(too_light, too_dark)


def side_by_side(expected: Image.Image, got: Image.Image, mask: Image.Image) -> Image.Image:
    """Return one picture of what was expected, what was drawn, and where they differ."""
    marked = Image.blend(got.convert("L").convert("RGB"), Image.new("RGB", got.size, "white"), 0.7)
    marked.paste((220, 0, 90), mask=mask)
    width = max(got.width, 90) + _GAP
    sheet = Image.new("RGB", (3 * width + _GAP, got.height + _CAPTION + _GAP), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(16)
    panels = {"Expected": expected, "Yours": got, "Difference": marked}
    for index, (caption, panel) in enumerate(panels.items()):
        left = _GAP + index * width
        pen.text((left, 5), caption, "black", font)
        pen.rectangle((left - 1, _CAPTION - 1, left + got.width, _CAPTION + got.height), "gray")
        sheet.paste(panel, (left, _CAPTION))
    return sheet
