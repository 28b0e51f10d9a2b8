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
        self._sprite_of = functools.cache(self._canvas.picture_of_image)
        self._picture_of_text = functools.lru_cache(_MOST_TEXTS)(self._canvas.picture_of_text)
        self._pictures_of_animal = functools.lru_cache(_MOST_TEXTS)(self._make_animal)
        self._backdrop_of = functools.lru_cache(1)(self._canvas.backdrop_of)
        self._batch: list[Stamp] = []

    def draw_background(self, image: py5.Py5Image, x: int, y: int) -> None:
        """Cover the window with an image that is centred on (x, y). It needs no flush()."""
        self._canvas.draw_sheet(self._backdrop_of(image, x, y))

    def add_animal(self, image: py5.Py5Image, label: str, x: int, y: int) -> None:
        """Add an image centred on (x, y), and a label below it, as Animal.draw() places them."""
        for java_image, left, top, width, height in self._pictures_of_animal(image, label):
            self._batch.append((java_image, x + left, y + top, width, height))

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

    def _make_animal(self, image: py5.Py5Image, label: str) -> list[Picture]:
        """Return the pictures of an image and its label, both placed from the image's centre."""
        pictures = [self._sprite_of(image)]
        if label:
            text = self._picture_of_text(label)
            pictures.append(text._replace(top=text.top + int(image.height) // 2 + 8))
        return pictures
