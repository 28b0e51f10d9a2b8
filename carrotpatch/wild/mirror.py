"""Mirror images, for animals that face left."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PIL import ImageOps

from sketches.runtime.artwork import large_versions
from sketches.runtime.internals import java_image

if TYPE_CHECKING:  # Only the type hints need this, so it is skipped when the program runs.
    import py5

# This is a dict from an image to its mirror image. It forgets an image that is no longer used.
_mirror_images: WeakKeyDictionary[py5.Py5Image, py5.Py5Image] = WeakKeyDictionary()


def mirrored(processing: py5.Sketch, image: py5.Py5Image) -> py5.Py5Image:
    """Return a copy of an image, flipped from left to right. It is made only once."""
    mirror_image = _mirror_images.get(image)
    if mirror_image is None:
        image.load_np_pixels()
        flipped = image.np_pixels[:, ::-1]  # Take every row, with its columns in reverse order.
        mirror_image = processing.create_image_from_numpy(flipped, bands="ARGB")
        _mirror_images[image] = mirror_image
        if large_version := large_versions.get(image):  # This keeps it sharp at full screen.
            large_versions[mirror_image] = lambda: ImageOps.mirror(large_version())
            java_image(mirror_image).setModified(False)
    return mirror_image
