"""The shape of a picture, in tiles of a few pixels."""

import functools
import math

import numpy
from numpy.typing import NDArray

TILE = 6  # The side of a tile, in pixels. Smaller tiles hide more, but take longer to compare.


class Outline:
    """The tiles of the window that a picture has ink in, and those that it covers completely.

    That depends on where in a tile the picture's corner falls. There are TILE * TILE such
    alignments, and the first index of each array is the alignment.
    """

    def __init__(self, has_ink: NDArray[numpy.bool], is_opaque: NDArray[numpy.bool]) -> None:
        """Make the outline from two arrays that have a value for each pixel."""
        self.height, self.width = has_ink.shape
        self.inked = _in_tiles(has_ink).max(axis=(2, 4))
        self.covered_tiles = _listed(_in_tiles(is_opaque).min(axis=(2, 4)))


def box_outline(width: int, height: int) -> Outline:
    """Return an outline for a text: a box of at least this size, which covers nothing.

    The size is rounded up so that many texts share an outline, and can be handled together.
    """
    return _shared_box(math.ceil(width / 20) * 20, math.ceil(height / 14) * 14)


@functools.lru_cache(256)
def _shared_box(width: int, height: int) -> Outline:
    everywhere = numpy.ones((height, width), dtype=bool)
    return Outline(has_ink=everywhere, is_opaque=~everywhere)


def _in_tiles(pixels: NDArray[numpy.bool]) -> NDArray[numpy.bool]:
    """Return the pixels by alignment, tile row, y within the tile, tile column, and x within it."""
    height, width = pixels.shape
    rows, columns = (height - 2) // TILE + 2, (width - 2) // TILE + 2
    shifted = numpy.zeros((TILE * TILE, rows * TILE, columns * TILE), dtype=bool)
    for alignment in range(TILE * TILE):
        y, x = divmod(alignment, TILE)
        shifted[alignment, y : y + height, x : x + width] = pixels
    return shifted.reshape(TILE * TILE, rows, TILE, columns, TILE)


def _listed(tiles: NDArray[numpy.bool]) -> tuple[NDArray[numpy.intp], NDArray[numpy.intp]]:
    """Return the rows and the columns of the true tiles, for each alignment.

    An array's lines must be equally long, so a shorter line repeats some of its tiles. If one
    alignment has no tile to repeat, all the lines are left empty.
    """
    lines = [numpy.flatnonzero(one_alignment) for one_alignment in tiles]
    lengths = [len(line) for line in lines]
    length = max(lengths) if all(lengths) else 0
    table = numpy.array([numpy.resize(line, length) for line in lines])
    return table // tiles.shape[2], table % tiles.shape[2]
