"""Keep a picture of each image and each text, for each style in which it has been drawn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from carrotpatch.crowd.java2d import Canvas, Picture, change_detector

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

_MOST_PICTURES = 12_000  # This is enough for the labels of the largest crowd.
_MOST_IMAGES = 200

Pictures = dict[Any, Picture | None]  # By their image or their text.


class PictureCache:
    """The pictures for each style. `images` and `texts` are those for the present one."""

    def __init__(self, processing: py5.Sketch) -> None:
        """Make an empty cache for a sketch."""
        self.canvas = Canvas(processing)
        self.images: Pictures = {}
        self.texts: Pictures = {}
        self._can_copy = False
        self._by_style: dict[object, Pictures] = defaultdict(dict)
        self._detectors: dict[py5.Py5Image, Callable[[], bool]] = {}
        self._unsuitable: set[object] = set()  # These are too large, or have no ink.
        self._count = 0

    def look_at_style(self) -> None:
        """Choose the pictures that suit the sketch's style."""
        if self._count > _MOST_PICTURES or len(self._by_style) > _MOST_PICTURES:
            self._forget()
        styles = self.canvas.styles()
        self._can_copy = styles is not None
        self.images, self.texts = (self._by_style[one] for one in styles) if styles else ({}, {})

    def has_changed(self, image: py5.Py5Image) -> bool:
        """Return whether an image has been painted on. If so, drop its pictures."""
        if image not in self._detectors:
            if len(self._detectors) > _MOST_IMAGES:
                self._forget()
            self._detectors[image] = change_detector(image)
        if not self._detectors[image]():
            return False
        for pictures in self._by_style.values():
            pictures.pop(image, None)
        return True

    def add_image(self, image: py5.Py5Image) -> Picture | None:
        """Return a new picture of an image, or None."""
        return self._add(self.images, image, self.canvas.picture_of_image)

    def add_text(self, text: str) -> Picture | None:
        """Return a new picture of a text, or None."""
        return self._add(self.texts, text, self.canvas.picture_of_text)

    def _add(
        self, pictures: Pictures, key: Any, make: Callable[[Any], Picture | None]
    ) -> Picture | None:
        """A picture is slow to make, so what is drawn only once gets none."""
        if not self._can_copy:
            return None
        if key not in pictures:
            pictures[key] = None
            self._count += 1
        elif key not in self._unsuitable:
            pictures[key] = make(key)
            if pictures[key] is None:
                self._unsuitable.add(key)
        return pictures[key]

    def _forget(self) -> None:
        for pictures in self._by_style.values():
            pictures.clear()
        self._by_style.clear()
        self._detectors.clear()
        self._unsuitable.clear()
        self._count, self._can_copy = 0, False
