"""Show a hosted sketch's canvas at any scale, and turn the window's mouse into its own."""

from __future__ import annotations

import math
from typing import Any

import jpype

from sketches.runners.events import ENTER, EXIT, MOVE, PRESS, WHEEL
from sketches.runtime import pixels
from sketches.runtime.applet import Applet
from sketches.runtime.pixels import Pixels


class Viewport:
    """The part of a host's window that shows the hosted sketch."""

    def __init__(self, applet: Applet) -> None:
        self.x, self.y, self.width, self.height = 0, 0, 1, 1
        self._applet = applet
        self._hosted_size = (1, 1)
        self._shown: Pixels | None = None
        self._copy = pixels.JavaImage((1, 1))
        self._has_pointer = False
        self._has_button = False  # Whether the latest press was inside.

    @staticmethod
    def fitted(size: tuple[int, int], width: float, height: float) -> tuple[int, int]:
        """Return the size at which a canvas is shown in a box of this width and height."""
        scale = min(width / size[0], height / size[1])
        if 1 < scale < 1.05:  # So small a gain is not worth the blur.
            scale = 1
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))

    def fit(self, size: tuple[int, int], x: float, y: float, width: float, height: float) -> None:
        """Make a canvas of this size as large as it can be in the middle of a box."""
        self._hosted_size = size
        self.width, self.height = self.fitted(size, width, height)
        self.x, self.y = round(x + (width - self.width) / 2), round(y + (height - self.height) / 2)
        self._shown = None

    def show(self, picture: Pixels) -> None:
        """Paint a picture. Scaling is slow, so only the part that has changed is painted."""
        rows, columns = slice(0, picture.shape[0]), slice(0, picture.shape[1])
        if self._shown is not None and self._shown.shape == picture.shape:
            changed = pixels.bounds(picture != self._shown)
            if changed is None:
                return
            rows, columns = changed
        self._shown = picture
        if self._copy.shape != picture.shape:
            self._copy = pixels.JavaImage(picture.shape)
        self._copy.fill(picture)

        scale = self.width / picture.shape[1]
        margin = math.ceil(scale) + 1  # A scaled pixel blends with those around it.
        hints = jpype.JClass("java.awt.RenderingHints")
        graphics = self._applet.graphics.g2.create()
        graphics.clipRect(
            self.x + int(columns.start * scale) - margin,
            self.y + int(rows.start * scale) - margin,
            int((columns.stop - columns.start) * scale) + 2 * margin + 1,
            int((rows.stop - rows.start) * scale) + 2 * margin + 1,
        )
        graphics.setRenderingHint(hints.KEY_INTERPOLATION, hints.VALUE_INTERPOLATION_BILINEAR)
        graphics.drawImage(self._copy.image, self.x, self.y, self.width, self.height, None)
        graphics.dispose()

    def show_java_image(self, image: Any, size: tuple[int, int]) -> None:
        """Paint the top left part of a BufferedImage, which is quick if it needs no scaling."""
        self._shown = None
        hints = jpype.JClass("java.awt.RenderingHints")
        graphics = self._applet.graphics.g2.create()
        graphics.setComposite(jpype.JClass("java.awt.AlphaComposite").Src)
        graphics.setRenderingHint(hints.KEY_INTERPOLATION, hints.VALUE_INTERPOLATION_BILINEAR)
        corners = (self.x, self.y, self.x + self.width, self.y + self.height)
        graphics.drawImage(image, *corners, 0, 0, *size, None)
        graphics.dispose()

    def contains(self, x: float, y: float) -> bool:
        """Return whether a point of the window is on the hosted sketch's canvas."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def to_hosted(self, x: float, y: float) -> tuple[int, int]:
        """Return a point of the window in the hosted sketch's own coordinates."""
        width, height = self._hosted_size
        return (
            math.floor((x + 0.5 - self.x) * width / self.width),
            math.floor((y + 0.5 - self.y) * height / self.height),
        )

    def translate(self, event: Any) -> list[Any]:
        """Return the mouse events that a window of the sketch's own would have made of this one.

        As there, a drag that began inside goes on outside.
        """
        action = event.getAction()
        is_inside = action != EXIT and self.contains(event.getX(), event.getY())
        actions = []
        if is_inside != self._has_pointer:
            self._has_pointer = is_inside
            actions.append(ENTER if is_inside else EXIT)
        if action == PRESS:
            self._has_button = is_inside
        if action in (MOVE, WHEEL):
            actions += [action] if is_inside else []
        elif action not in (ENTER, EXIT) and self._has_button:
            actions.append(action)

        make = jpype.JClass("processing.event.MouseEvent")
        place = self.to_hosted(event.getX(), event.getY())
        native, time, modifiers = event.getNative(), event.getMillis(), event.getModifiers()
        return [
            make(native, time, action, modifiers, *place, event.getButton(), event.getCount())
            for action in actions
        ]
