"""Keep a picture of each image and each text, for each style in which it has been drawn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from py5 import Py5Image, Sketch

from carrotpatch.crowd.java2d import Canvas, Picture, change_detector

_MOST_PICTURES = 12_000  # This is enough for the labels of the largest crowd.
_MOST_IMAGES = 200

Pictures = dict[Any, Picture | None]  # By their image or their text.


class PictureCache:
    """The pictures for each style. `_images` and `_texts` are those for the present one."""

    def __init__(self, processing: Sketch) -> None:
        """Make an empty cache for a sketch."""
        self.knows_style = False  # The sketch clears this whenever its style may have changed.
        self._canvas = Canvas(processing)
        self._images: Pictures = {}
        self._texts: Pictures = {}
        self._can_copy = False
        self._by_style: dict[object, Pictures] = defaultdict(dict)
        self._detectors: dict[Py5Image, Callable[[], bool]] = {}
        self._unsuitable: set[object] = set()  # These are too large, or have no ink.
        self._count = 0

    def draw_image(self, args: tuple[Any, ...]) -> bool:
        """Do what image(*args) would, by copying a picture. Return False if that cannot be done."""
        if not args or type(args[0]) is not Py5Image or self._has_changed(args[0]):
            return False
        if len(args) != 3:
            return False
        image, x, y = args
        if type(x) is not int or type(y) is not int:
            return False
        if not self.knows_style:
            self._look_at_style()
        picture = self._images.get(image)
        if picture is None:
            picture = self._add(self._images, image, self._canvas.picture_of_image)
        return picture is not None and self._canvas.draw(picture, x, y)

    def draw_text(self, args: tuple[Any, ...]) -> bool:
        """Do what text(*args) would, by copying a picture. Return False if that cannot be done."""
        if len(args) != 3:
            return False
        text, x, y = args
        if type(text) is not str or type(x) is not int or type(y) is not int:
            return False
        if not self.knows_style:
            self._look_at_style()
        picture = self._texts.get(text)
        if picture is None:
            picture = self._add(self._texts, text, self._canvas.picture_of_text)
        return picture is not None and self._canvas.draw(picture, x, y)

    def _look_at_style(self) -> None:
        """Choose the pictures that suit the sketch's style."""
        if self._count > _MOST_PICTURES or len(self._by_style) > _MOST_PICTURES:
            self._forget()
        styles = self._canvas.styles()
        self._can_copy = styles is not None
        self._images = self._by_style[styles[0]] if styles else {}
        self._texts = self._by_style[styles[1]] if styles else {}
        self.knows_style = True

    def _has_changed(self, image: Py5Image) -> bool:
        """Return whether an image has been painted on. If so, drop its pictures."""
        is_modified = self._detectors.get(image)
        if is_modified is None:
            if len(self._detectors) > _MOST_IMAGES:
                self._forget()
            is_modified = self._detectors[image] = change_detector(image)
        if not is_modified():
            return False
        for pictures in self._by_style.values():
            pictures.pop(image, None)
        return True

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
        self._count, self.knows_style = 0, False
