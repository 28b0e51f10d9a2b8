"""The window's last line: which side has the keys, and what most needs saying."""

from __future__ import annotations

from sketches.live.host import SWITCH_KEY
from sketches.widgets.paint import Box
from sketches.xray.views.graphics import MIST, NIGHT, SKY, SMALL, Font, PanelGraphics, grown

_HINT = f"Page Down, Up: step    F9: one side alone    {SWITCH_KEY}: full screen    Ctrl+Q: quit"
_KEYS_FONT = SMALL._replace(face="bold")
_MESSAGE_FONT = Font("plain", 0.92)


class StatusLine:
    """With no message, it gives a hint."""

    def __init__(self, graphics: PanelGraphics) -> None:
        self.box = Box(0, 0, 1, 1)
        self._graphics = graphics

    def draw(self, message: str, colour: int, keys: str = "") -> None:
        """Draw the line. `keys` says where the keys go."""
        graphics, box = self._graphics, self.box
        if not graphics.needs_drawing(self, (message, keys)):
            return
        graphics.wipe(box)
        if keys:
            room = graphics.width(keys, _KEYS_FONT) + 1.5 * graphics.em
            graphics.label(keys, box._replace(width=room), _KEYS_FONT, SKY, align=0)
            box = box._replace(x=box.x + room, width=box.width - room)
        if message:
            graphics.label(message, box, _MESSAGE_FONT, colour, align=0)
        elif graphics.width(_HINT, SMALL) <= box.width:
            graphics.label(_HINT, box, SMALL, MIST, align=1)

    def mark(self, side: Box, *, has_keys: bool) -> None:
        """Ring a side in the colour of this line's words on the keys, or rub the ring out."""
        processing, em = self._graphics.processing, self._graphics.em
        processing.no_fill()
        processing.stroke(SKY if has_keys else NIGHT)
        processing.stroke_weight(em / 7 + (0 if has_keys else 2))
        processing.rect(*grown(side, 0.3 * em), 0.4 * em)
