"""Drawing images, and canvases that can be drawn as images."""

from typing import Any

from sketches.web.browser.colours import Colours
from sketches.web.browser.constants import CENTER
from sketches.web.browser.lettering import Lettering
from sketches.web.browser.pixels import Pixels, Py5Image
from sketches.web.browser.shapes import Shapes
from sketches.web.browser.surface import Block, box_of


class Drawing(Colours, Shapes, Lettering):
    """All that can be drawn, on a sketch or on a Py5Graphics."""

    def image(self, image: Py5Image, x: float, y: float, *more: float) -> None:
        mode, width, height = self._py5_style.image_mode, image.width, image.height
        if more:
            left, top, right, bottom = box_of(mode, x, y, *more[:2])
        else:
            left, top = (x - width // 2, y - height // 2) if mode == CENTER else (x, y)
            right, bottom = left + width, top + height
        if len(more) > 2:
            shares = (
                value / size for value, size in zip(more[2:], (width, height) * 2, strict=True)
            )
            self._py5_send("part", image._py5_number, left, top, right, bottom, *shares)
        else:
            self._py5_send("image", image._py5_number, left, top, right, bottom)

    def background(self, *args: Any) -> None:
        if isinstance(args[0], Py5Image):
            self._py5_send("backdrop", args[0]._py5_number)
        else:
            self._py5_send("background", self._py5_colour(args))

    def clear(self) -> None:
        if self._py5_number > 0:  # On the sketch's own canvas, Processing does nothing.
            self._py5_send("background", 0)


class Py5Graphics(Drawing, Py5Image):
    """A canvas of its own, from `create_graphics`."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(0, width, height)
        self._open_surface(super()._py5_changed())

    _py5_changed, _py5_pixel = Pixels._py5_changed, Pixels._py5_pixel
    _py5_copying = Pixels._py5_copying

    def begin_draw(self) -> Block:
        self._py5_send("beginFrame")
        return Block(self.end_draw)

    def end_draw(self) -> None:
        """Do nothing. In a page, what is drawn is there at once."""
