"""A check by example: the canvas must look as the solution's did at the same point."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from PIL import Image

from sketches.homework import likeness
from sketches.homework.expectations import MismatchError, fail

HIDDEN_PREFIX = "hidden-"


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
        self._stem = f"{HIDDEN_PREFIX * is_hidden}{readable}-{digest}"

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
        wanted, size = (f"{one.width} by {one.height}" for one in (expected, got))
        raise MismatchError(f"{what} to be {wanted} pixels", f"It was {size}", "", canvas)
    mask = likeness.difference(expected, got)
    if mask is not None:
        sheet = likeness.side_by_side(expected, got, mask)
        raise MismatchError(f"{what} to look as in the picture", "It looked different", hint, sheet)
