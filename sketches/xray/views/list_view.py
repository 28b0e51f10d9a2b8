"""A white card of rows that scroll."""

from __future__ import annotations

import functools

from sketches.widgets.paint import Box
from sketches.xray.views.graphics import CARD, CODE, MIST, SHADE, YELLOW, PanelGraphics, grown
from sketches.xray.views.rows import Piece, Row, wrap

_LINE_HEIGHT = 1.3
_PADDING = 0.3


class ListView:
    """A row that is too long for the card goes on over more lines."""

    def __init__(self, graphics: PanelGraphics) -> None:
        self.rows: list[Row] = []
        self.box = Box(0, 0, 1, 1)
        self.top = 0  # The number of lines that have been scrolled out of view.
        self.overflows = False
        self._graphics = graphics
        self.places: list[tuple[Row, Box]] = []  # Each line in view, and the row that it is of.
        self._looks: dict[int, object] = {}
        self._wrapped = functools.lru_cache(maxsize=2048)(
            lambda row, room, em: wrap(row, room, graphics.code_width)
        )

    @property
    def line_height(self) -> int:
        """The distance from one line to the next."""
        return round(_LINE_HEIGHT * self._graphics.em)

    def capacity(self, box: Box) -> int:
        """Return how many lines a card of this size holds."""
        return max(1, int((box.height - 2 * _PADDING * self._graphics.em) / self.line_height))

    def line_count(self, rows: list[Row], box: Box) -> int:
        """Return how many lines these rows take in a card of this width."""
        return sum(len(self._wrap(row, box)) for row in rows)

    def height_for(self, rows: list[Row], box: Box) -> float:
        """Return the height of a card that just holds these rows."""
        return self.line_count(rows, box) * self.line_height + 2 * _PADDING * self._graphics.em + 1

    def reveal(self, rows: list[Row], box: Box) -> None:
        """Scroll so that the first picked row is in view."""
        index = next((index for index, row in enumerate(rows) if row.is_picked), 0)
        end = self.line_count(rows[: index + 1], box)
        if not self.top < end <= self.top + self.capacity(box):
            self.top = max(0, end - self.capacity(box) // 2 - 1)

    def bring_into_view(self, rows: list[Row], box: Box, wanted: range) -> None:
        """Scroll no further than it takes to show some rows, or the first of them."""
        first, end = (self.line_count(rows[:index], box) for index in (wanted.start, wanted.stop))
        self.top = min(first, max(self.top, end - self.capacity(box)))

    def place_of(self, words: str) -> Box | None:
        """Return where the first row in view with these words is."""
        return next((box for row, box in self.places if words in row.text), None)

    def mouse_pressed(self) -> None:
        """Do what the row under the mouse does."""
        for row, box in self.places:
            if row.on_click is not None and box.is_under_mouse(self._graphics.processing):
                row.on_click()

    def draw(self, rows: list[Row], box: Box) -> None:
        """Show these rows here."""
        self.rows, self.box = rows, box
        lines = [(row, pieces) for row in rows for pieces in self._wrap(row, box)]
        capacity = self.capacity(box)
        self.top = max(0, min(self.top, len(lines) - capacity))
        self.overflows = len(lines) > capacity
        in_view = lines[self.top : self.top + capacity]
        inside = grown(box, -_PADDING * self._graphics.em)._replace(height=self.line_height)
        self.places = [
            (row, inside._replace(y=round(inside.y) + number * self.line_height))
            for number, (row, _) in enumerate(in_view)
        ]
        graphics, look = self._graphics, (box, self.top, len(lines))
        if graphics.needs_drawing(self, look):
            graphics.wipe(box)
            graphics.box(box, CARD)
            draw_scroll_bar(graphics, box, self.top, capacity, len(lines))
            self._looks = {}
        for number, ((row, pieces), (_, place)) in enumerate(
            zip(in_view, self.places, strict=True)
        ):
            shade = YELLOW if row.is_picked else SHADE if row.is_heading else row.shade or CARD
            if self._looks.get(number) != (pieces, shade):
                self._looks[number] = (pieces, shade)
                self._draw_line(
                    pieces, shade, place._replace(width=place.width - 0.25 * graphics.em)
                )

    def _wrap(self, row: Row, box: Box) -> list[list[Piece]]:
        room = box.width - 1.3 * self._graphics.em
        return self._wrapped(Row(row.pieces, hang=row.hang), room, self._graphics.em)

    def _draw_line(self, pieces: list[Piece], shade: int, place: Box) -> None:
        self._graphics.box(Box(*map(round, place)), shade, round_by=0)
        x = place.x + _PADDING * self._graphics.em
        for text, colour in pieces:
            if text.strip():
                self._graphics.write(text, x, place.centre[1], CODE, colour)
            x += self._graphics.code_width(text)


def draw_scroll_bar(
    graphics: PanelGraphics, card: Box, top: int, capacity: int, total: int
) -> None:
    """Show which of a card's lines are in view, unless all are."""
    if total > capacity:
        track = grown(card, -0.15 * graphics.em, -0.3 * graphics.em)
        length = max(graphics.em, track.height * capacity / total)
        y = track.y + (track.height - length) * top / (total - capacity)
        width = 0.3 * graphics.em
        graphics.box(Box(track.x + track.width - width, y, width, length), MIST, round_by=0.15)
