"""Images, and the pixels of any picture."""

import array
import functools
import os
from typing import Any

from sketches.web.browser import bridge
from sketches.web.browser.colours import unsigned


class Pixels:
    """What a sketch, a Py5Graphics and an image all do with their pixels."""

    _py5_number: int
    _py5_is_opaque = False
    _py5_copying = "stamp"  # On a canvas, Processing draws a copy under the transform.
    width: int
    height: int

    def _py5_changed(self) -> int:
        """Return the number of a canvas on which to change them."""
        return self._py5_number

    def _py5_read(self, x: int, y: int, width: int, height: int) -> bytes:
        bridge.flush()
        return bytes(
            bridge.page.read(
                self._py5_number, self.width, self.height, x, y, width, height
            ).to_bytes()
        )

    def _py5_pixel(self, x: int, y: int) -> int:
        return int.from_bytes(self._py5_read(x, y, 1, 1), "little", signed=True)

    def _py5_write(self, content: bytes) -> None:
        number = self._py5_changed()
        bridge.flush()
        bridge.page.write(number, self.width, content, self._py5_is_opaque)

    @functools.cached_property
    def pixels(self) -> list[Any]:
        return memoryview(self._py5_read(0, 0, self.width, self.height)).cast("i").tolist()

    def load_pixels(self) -> None:
        if (kept := vars(self).pop("pixels", None)) is not None:
            kept[:] = self.pixels
        self.pixels = kept or self.pixels

    def update_pixels(self, *part: int) -> None:
        kept = self.pixels
        self._py5_write(array.array("I", map(unsigned, kept)).tobytes())
        self.pixels = kept

    def get_pixels(self, *place: int) -> Any:
        if len(place) == 2:
            return self._py5_pixel(*place)
        x, y, width, height = place or (0, 0, self.width, self.height)
        part, number = Py5Image(0, width, height), self._py5_number
        bridge.send(part._py5_changed(), "place", number, -x, -y, self.width, self.height)
        return part

    def set_pixels(self, x: int, y: int, what: "int | str | Py5Image") -> None:
        if isinstance(what, Py5Image):
            copy = what.get_pixels()  # It may be this very picture.
            bridge.send(
                self._py5_changed(), "place", copy._py5_number, x, y, copy.width, copy.height
            )
        else:
            colour = unsigned(what) | (0xFF000000 if self._py5_is_opaque else 0)
            bridge.send(self._py5_changed(), "pixel", x, y, colour)

    def copy(self, *args: Any) -> Any:
        if not args:
            return self.get_pixels()
        part = (args[0] if len(args) == 9 else self).get_pixels(*args[-8:-4])
        bridge.send(self._py5_changed(), self._py5_copying, part._py5_number, *args[-4:])
        return None

    def save(self, filename: Any, *, format: str | None = None, **options: object) -> None:
        """The browser downloads it, as a PNG file unless a JPEG is asked for."""
        stem, suffix = os.path.splitext(os.path.basename(filename))
        is_jpeg = (format or suffix[1:]).lower() in ("jpg", "jpeg")
        name, kind = (f"{stem}.jpg", "image/jpeg") if is_jpeg else (f"{stem}.png", "image/png")
        bridge.flush()
        bridge.page.download(self._py5_number, self.width, self.height, name, kind)

    def get_np_pixels(self, *part: int, bands: str = "ARGB", dst: Any = None) -> Any:
        import numpy

        x, y, width, height = part or (0, 0, self.width, self.height)
        found = numpy.frombuffer(self._py5_read(x, y, width, height), "u1").reshape(
            height, width, 4
        )
        if bands == "L":
            chosen = (found[..., :3] @ [0.114, 0.587, 0.299]).round().astype("u1")
        else:
            chosen = found[..., ["BGRA".index(band) for band in bands]].reshape(height, width, -1)
            chosen = chosen[..., 0] if bands == "A" else chosen
        if dst is not None:
            dst[:] = chosen
        return chosen if dst is None else dst

    def set_np_pixels(self, array: Any, bands: str = "ARGB") -> None:
        import numpy

        given = numpy.asarray(array)
        given = given[..., None] if given.ndim == 2 else given
        whole = numpy.full((self.height, self.width, 4), 255, "u1")
        whole[..., ["BGRA".index(band) for band in bands.replace("L", "RGB")]] = given
        self._py5_write(whole.tobytes())

    @functools.cached_property
    def np_pixels(self) -> Any:
        return self.get_np_pixels()

    def load_np_pixels(self) -> None:
        self.np_pixels = self.get_np_pixels()

    def update_np_pixels(self) -> None:
        self.set_np_pixels(self.np_pixels)


class Py5Image(Pixels):
    """A picture that the page holds under a number. Images of one file share it, at first."""

    _py5_copying = "place"
    _py5_size: tuple[int, int] | None = None  # That of its own canvas, once it has one.

    def __init__(self, number: int, width: int, height: int) -> None:
        self._py5_number, self.width, self.height = number, width, height

    def __del__(self) -> None:
        if self._py5_size is not None:
            bridge.commands += ("forget", self._py5_number)

    def _py5_changed(self) -> int:
        vars(self).pop("pixels", None)
        if self._py5_size != (self.width, self.height):
            number = bridge.page.newCanvas(self.width, self.height)
            if self._py5_number:
                bridge.send(number, "place", self._py5_number, 0, 0, self.width, self.height)
            self.__del__()
            self._py5_number, self._py5_size = number, (self.width, self.height)
        return self._py5_number

    def _py5_pixel(self, x: int, y: int) -> int:
        """An image changes seldom, so all its pixels are read at once."""
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return int(self.pixels[y * self.width + x]) if is_inside else 0

    def resize(self, width: int, height: int) -> None:
        if width <= 0 and height <= 0:
            raise ValueError("The width or the height must be above 0.")
        new_width = width or int(self.width * height / self.height)
        self.width, self.height = new_width, height or int(self.height * width / self.width)
        vars(self).pop("pixels", None)
