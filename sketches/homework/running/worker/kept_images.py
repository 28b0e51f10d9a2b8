"""Decode each supplied image once, although every check starts a sketch that loads it."""

import functools
from pathlib import Path
from typing import Any

import py5

from sketches.runtime import artwork, internals


def install() -> None:
    """Let `load_image` return a copy of the image that the same bytes gave before."""
    load = py5.Sketch.load_image
    kept: dict[bytes, Any] = {}

    @functools.wraps(load)
    def load_image(sketch: py5.Sketch, image_path: Any, **more: Any) -> Any:
        is_supplied = isinstance(image_path, Path) and image_path.name in artwork.SUPPLIED
        if more or not (is_supplied and image_path.is_absolute() and image_path.is_file()):
            return load(sketch, image_path, **more)
        content = image_path.read_bytes()
        if content not in kept:
            image = load(sketch, image_path)
            kept[content] = internals.copy_for(None, internals.java_image(image))
            return image
        copy = internals.copy_for(sketch, kept[content])
        return py5.Py5Image(copy)  # type: ignore[no-untyped-call]

    py5.Sketch.load_image = load_image  # type: ignore[method-assign,assignment]
