"""Occlusion culling: leave out the parts of stamps that later stamps will cover.

Five hundred animals fill the garden several times over, so most of their pixels are never seen.
"""

import numpy
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from carrotpatch.crowd.outline import TILE, Outline
from carrotpatch.crowd.picture import Part, Stamp

Numbers = NDArray[numpy.int64]


def visible_parts(stamps: list[Stamp], width: int, height: int) -> list[Part]:
    """Return, in order, a box around what will show of each stamp in a window of this size."""
    indexes_by_outline: dict[Outline, list[int]] = {}
    for index, (picture, x, y) in enumerate(stamps):
        if -picture.width < x < width and -picture.height < y < height:
            indexes_by_outline.setdefault(picture.outline, []).append(index)
    if not indexes_by_outline:
        return []

    # For each tile, `front` gets the index of the last stamp that covers it. It has a margin
    # around the window, for the stamps that stick out.
    margin = max(max(outline.inked.shape[1:]) for outline in indexes_by_outline) + 1
    front = numpy.full((height // TILE + 2 * margin, width // TILE + 2 * margin), -1, numpy.int32)
    xs = numpy.array([stamp[1] for stamp in stamps]) + margin * TILE
    ys = numpy.array([stamp[2] for stamp in stamps]) + margin * TILE
    groups = [
        _Group(outline, numpy.array(indexes, numpy.int32), xs, ys)
        for outline, indexes in indexes_by_outline.items()
    ]
    for group in groups:
        group.cover(front)

    boxes = numpy.concatenate([group.visible_boxes(front) for group in groups])
    boxes = boxes[boxes[:, 0].argsort()]
    return [(stamps[i], left, top, right, bottom) for i, left, top, right, bottom in boxes.tolist()]


class _Group:
    """The stamps that have one outline. NumPy works on all of them at once."""

    def __init__(self, outline: Outline, indexes: NDArray[numpy.int32], xs: Numbers, ys: Numbers):
        """Group the stamps at these indexes. `xs` and `ys` have the corners of all stamps."""
        self.outline = outline
        self.indexes = indexes
        self.columns, self.x_in_tile = divmod(xs[indexes], TILE)
        self.rows, self.y_in_tile = divmod(ys[indexes], TILE)
        self.alignments = self.y_in_tile * TILE + self.x_in_tile

    def cover(self, front: NDArray[numpy.int32]) -> None:
        """Enter these stamps in the tiles that they cover, except where a later stamp is."""
        rows, columns = self.outline.covered_tiles
        if rows.size:
            stride = front.shape[1]
            corners = self.rows * stride + self.columns
            tiles = (rows * stride + columns)[self.alignments] + corners[:, None]
            numpy.maximum.at(front.ravel(), tiles.ravel(), self.indexes.repeat(tiles.shape[1]))

    def visible_boxes(self, front: NDArray[numpy.int32]) -> Numbers:
        """Return a row (index, left, top, right, bottom) for each stamp that is not all hidden."""
        outline = self.outline
        under = sliding_window_view(front, outline.inked.shape[1:])[self.rows, self.columns]
        shows = (under <= self.indexes[:, None, None]) & outline.inked[self.alignments]
        in_column, in_row = shows.any(axis=1), shows.any(axis=2)
        left, right = _span(in_column, self.x_in_tile, outline.width)
        top, bottom = _span(in_row, self.y_in_tile, outline.height)
        boxes: Numbers = numpy.column_stack([self.indexes, left, top, right, bottom])
        return boxes.compress(in_row.any(axis=1), axis=0)


def _span(shows: NDArray[numpy.bool], offsets: Numbers, size: int) -> tuple[Numbers, Numbers]:
    """Return where each picture's visible tiles start and end along one axis, in its pixels."""
    first_tile = shows.argmax(axis=1)
    end_tile = shows.shape[1] - shows[:, ::-1].argmax(axis=1)
    start = numpy.maximum(first_tile * TILE - offsets, 0)
    end = numpy.minimum(end_tile * TILE - offsets, size)
    return start, end
