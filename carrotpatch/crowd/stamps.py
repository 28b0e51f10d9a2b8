"""Collect a frame's sprites and texts, so that they can be drawn as one batch."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from carrotpatch.crowd.java2d import Canvas
from carrotpatch.crowd.layer import Layer
from carrotpatch.crowd.picture import Picture, Stamp

if TYPE_CHECKING:
    import py5

_MOST_TEXTS = 8192  # This is enough for the labels of the largest crowd.


class Stamps:
    """A batch of pictures. Each image and each text is turned into a picture only once."""

    def __init__(self, processing: py5.Sketch) -> None:
        """Make an empty batch for a sketch's window."""
        self._canvas = Canvas(processing)
        self._layer = Layer(self._canvas)
        self._sprite_of = functools.cache(self._make_sprite)
        self._picture_of_text = functools.lru_cache(_MOST_TEXTS)(self._canvas.picture_of_text)
        self._backdrop_of = functools.lru_cache(1)(self._canvas.backdrop_of)
        self._batch: list[Stamp] = []

    def draw_background(self, image: py5.Py5Image, x: int, y: int) -> None:
        """Cover the window with an image that is centred on (x, y). It needs no flush()."""
        self._canvas.draw_sheet(self._backdrop_of(image, x, y))

    def add_animal(self, image: py5.Py5Image, label: str, x: int, y: int) -> None:
        """Add an image centred on (x, y), and a label below it, as Animal.draw() places them."""
        (java_image, left, top, width, height), label_offset = self._sprite_of(image)
        self._batch.append((java_image, x + left, y + top, width, height))
        self.add_text(label, x, y + label_offset)

    def add_text(self, text: str, x: int, y: int) -> None:
        """Add what `processing.text(text, x, y)` would draw, in black."""
        if text:
            java_image, left, top, width, height = self._picture_of_text(text)
            self._batch.append((java_image, x + left, y + top, width, height))

    def flush(self) -> None:
        """Draw the batch, and start a new one."""
        if self._batch:
            self._layer.draw(self._batch)
            self._batch = []

    def _make_sprite(self, image: py5.Py5Image) -> tuple[Picture, int]:
        """Return an image's picture, and the distance from its centre down to a label."""
        return self._canvas.picture_of_image(image), int(image.height) // 2 + 8
