"""As much of Pillow as checks need to look at a canvas. Pillow has no wheel for a page.

Each function does what Pillow's of that name does. pillow.js has the loops over the pixels.
"""

from __future__ import annotations

import os
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from sketches.web.browser import bridge, colours
from sketches.web.browser.bridge import NotInAPageError
from sketches.web.browser.pictures import Py5Graphics
from sketches.web.browser.pixels import Pixels, Py5Image

Box = tuple[int, int, int, int]
Colour = int | str | tuple[int, ...]


def _lacking(name: str) -> NoReturn:
    raise (AttributeError if name.startswith("_") else NotInAPageError)(f"Pillow's {name}")


class Image:
    """Its mode is "RGB", with three bytes to a pixel, or "L", with one."""

    format, has_transparency_data = None, False

    def __init__(self, mode: str, size: tuple[int, int], content: bytes | bytearray) -> None:
        if mode not in ("RGB", "L"):
            _lacking(f"mode {mode}")
        self.mode, self.size, self._content = mode, size, bytearray(content)
        self.width, self.height = size
        self._row = self.width * len(mode)

    @staticmethod
    def of(picture: Pixels) -> Image:
        """Return what is on a canvas, or in one of py5's images."""
        bridge.flush()
        size = picture.width, picture.height
        return Image("RGB", size, bridge.page.colours(picture._py5_number, *size).to_bytes())

    def __getattr__(self, name: str) -> NoReturn:
        _lacking(name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Image):
            return False
        return (self.size, self._content) == (other.size, other._content)

    def __enter__(self) -> Image:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def load(self) -> Any:
        return self

    def __getitem__(self, place: tuple[int, int]) -> Any:
        x, y = map(int, place)
        if not (-self.width <= x < self.width and -self.height <= y < self.height):
            raise IndexError("image index out of range")
        start = y % self.height * self._row + x % self.width * len(self.mode)
        return (
            tuple(self._content[start : start + 3]) if self.mode == "RGB" else self._content[start]
        )

    getpixel = __getitem__

    def tobytes(self) -> bytes:
        return bytes(self._content)

    def copy(self) -> Image:
        return self._with(self._content)

    def convert(self, mode: str) -> Image:
        if mode == self.mode:
            return self.copy()
        return Image(mode, self.size, self._worked("greys" if mode == "L" else "threefold"))

    def crop(self, box: Box) -> Image:
        left, top, right, bottom = map(round, box)
        part = new(self.mode, (right - left, bottom - top))
        part.paste(self, (-left, -top))
        return part

    def paste(self, what: Image | Colour, box: Any = (0, 0), mask: Image | None = None) -> None:
        if not isinstance(what, Image):
            what = new(self.mode, mask.size if mask else (box[2] - box[0], box[3] - box[1]), what)
        left, top, step = box[0], box[1], len(self.mode)
        if mask is not None:
            below = self.crop((left, top, left + what.width, top + what.height))
            what = below._with(below._worked("masked", what._content, mask._content))
        first, last = max(0, -left) * step, min(what.width, self.width - left) * step
        for row in range(max(0, -top), min(what.height, self.height - top)) if last > first else ():
            to, start = (top + row) * self._row + left * step, row * what._row
            self._content[to + first : to + last] = what._content[start + first : start + last]

    def getbbox(self) -> Box | None:
        rows = [(y, row) for y, row in enumerate(self._rows()) if row.count(0) < self._row]
        if not rows:
            return None
        left = min(self._row - len(row.lstrip(b"\0")) for _, row in rows) // len(self.mode)
        right = -(-max(len(row.rstrip(b"\0")) for _, row in rows) // len(self.mode))
        return left, rows[0][0], right, rows[-1][0] + 1

    def getcolors(self, maxcolors: int = 256) -> list[tuple[int, Any]] | None:
        if self._content == self._content[: len(self.mode)] * (self.width * self.height):
            return [(self.width * self.height, self[0, 0])]
        if maxcolors == 1:
            return None
        counts: dict[Any, int] = {}
        bands = [band._content for band in self.split()]
        for colour in zip(*bands, strict=True) if bands[1:] else bands[0]:
            counts[colour] = counts.get(colour, 0) + 1
            if len(counts) > maxcolors:
                return None
        return [(count, colour) for colour, count in counts.items()]

    def split(self) -> tuple[Image, ...]:
        step = len(self.mode)
        return tuple(Image("L", self.size, self._content[band::step]) for band in range(step))

    def point(self, change: Callable[[int], int]) -> Image:
        table = bytes(min(255, max(0, round(change(value)))) for value in range(256))
        return self._with(self._content.translate(table))

    def filter(self, blur: Any) -> Image:
        return self._with(self._worked("blurred", self.width, len(self.mode), blur.radius))

    def save(self, file: Any, format: str | None = None, **options: object) -> None:
        """It is a PNG file, whatever is asked for. A browser shows it all the same."""
        header = struct.pack(">IIBBBBB", *self.size, 8, 2 if self.mode == "RGB" else 0, 0, 0, 0)
        pixels = zlib.compress(b"\0" + b"\0".join(self._rows()), 1)
        content = b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
        )
        if isinstance(file, str | os.PathLike):
            Path(file).write_bytes(content)
        else:
            file.write(content)

    def _rows(self) -> list[bytearray]:
        return [self._content[y * self._row : (y + 1) * self._row] for y in range(self.height)]

    def _with(self, content: bytes | bytearray) -> Image:
        return Image(self.mode, self.size, content)

    def _worked(self, how: str, *more: object) -> bytes:
        return bytes(bridge.page.pixelwise(how, self._content, *more).to_bytes())


def new(mode: str, size: tuple[int, int], color: Colour = 0) -> Image:
    if isinstance(color, str):
        color = tuple(colours.unsigned(color).to_bytes(4)[1:])
    pixel = bytes(color if isinstance(color, tuple) else [color] * 3)[: len(mode)]
    return Image(mode, size, pixel * (size[0] * size[1]))


def opened(file: str | os.PathLike[str]) -> Image:
    with Path(file).open("rb") as stream:
        start = stream.read(4)
    if not (found := bridge.page.image(os.path.abspath(file))):  # noqa: PTH100
        raise OSError("cannot identify image file")
    image = Image.of(Py5Image(*found))
    vars(image)["format"] = _FORMATS.get(start[:2])
    return image


def _combining(how: str) -> Callable[..., Image]:
    def combine(first: Image, second: Image, *more: float) -> Image:
        box = (0, 0, min(first.width, second.width), min(first.height, second.height))
        if first.size != second.size:
            first, second = first.crop(box), second.crop(box)
        return first._with(first._worked(how, second._content, *more))

    return combine


def _offset(image: Image, across: int, down: int) -> Image:
    moved = image.copy()
    for left in (across % image.width, across % image.width - image.width):
        for top in (down % image.height, down % image.height - image.height):
            moved.paste(image, (left, top))
    return moved


def _pen(image: Image) -> SimpleNamespace:
    def text(place: tuple[int, int], words: str, colour: Colour, size: int) -> None:
        sheet = Py5Graphics(size * len(words), 2 * size)
        sheet.background(0)
        sheet.text_size(size + 2)
        sheet.text(words, 0, size)
        image.paste(colour, place, Image.of(sheet).convert("L"))

    def rectangle(box: Box, fill: Colour) -> None:
        image.paste(fill, (box[0], box[1], box[2] + 1, box[3] + 1))

    return SimpleNamespace(text=text, rectangle=rectangle)


_FORMATS = {b"\x89P": "PNG", b"\xff\xd8": "JPEG", b"GI": "GIF", b"BM": "BMP", b"RI": "WEBP"}
MODULES: dict[str, dict[str, object]] = {
    "Image": {
        "Image": Image,
        "new": new,
        "open": opened,
        "blend": _combining("blend"),
        "DecompressionBombError": MemoryError,
    },
    "ImageChops": {"offset": _offset}
    | {how: _combining(how) for how in ("difference", "lighter", "darker", "subtract")},
    "ImageDraw": {"Draw": _pen},
    "ImageFilter": {"GaussianBlur": lambda radius=2: SimpleNamespace(radius=radius)},
    "ImageFont": {"load_default": lambda size=10: size},
}


def install() -> None:
    """Let `import PIL` find this."""
    package = sys.modules["PIL"] = ModuleType("PIL")
    vars(package).update(__getattr__=_lacking, __path__=[])
    for name, members in MODULES.items():
        module = vars(package)[name] = sys.modules[f"PIL.{name}"] = ModuleType(f"PIL.{name}")
        vars(module).update(members, __getattr__=_lacking)
