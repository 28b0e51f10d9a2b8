"""Colours, as Processing works them out. A colour is a number, 0xAARRGGBB."""

import colorsys
import functools
from typing import Any

from sketches.web.browser import bridge
from sketches.web.browser.bridge import NotInAPageError, plain
from sketches.web.browser.constants import HSB, RGB
from sketches.web.browser.surface import Surface

Four = tuple[float, float, float, float]

NAMED: dict[str, str] = {}  # Such as "red". The export has them from Pillow.
_NOTHING = -1  # For canvas.js: no fill, no stroke or no tint.


class Colours(Surface):
    """The methods that set a colour, or take one apart."""

    def _py5_colour(self, args: tuple[Any, ...]) -> int:
        return _colour(self._py5_style.colour_mode, self._py5_style.colour_most, *args)

    def color_mode(self, mode: int, *most: float) -> None:
        if mode not in (RGB, HSB):
            raise NotInAPageError("That colour mode")
        style = self._py5_style
        all_four = most * 4 if len(most) == 1 else (*most, *style.colour_most[len(most) :])
        first, second, third, alpha = all_four
        style.colour_mode, style.colour_most = mode, (first, second, third, alpha)

    def color(self, *args: Any) -> int:
        return signed(self._py5_colour(args))

    def fill(self, *args: Any) -> None:
        self._py5_send("set", "fill", self._py5_colour(args))

    def no_fill(self) -> None:
        self._py5_send("set", "fill", _NOTHING)

    def stroke(self, *args: Any) -> None:
        self._py5_send("set", "stroke", self._py5_colour(args))

    def no_stroke(self) -> None:
        self._py5_send("set", "stroke", _NOTHING)

    def tint(self, *args: Any) -> None:
        self._py5_send("set", "tint", self._py5_colour(args))

    def no_tint(self) -> None:
        self._py5_send("set", "tint", _NOTHING)

    def red(self, colour: int) -> float:
        return _parts(colour)[0] * self._py5_style.colour_most[0]

    def green(self, colour: int) -> float:
        return _parts(colour)[1] * self._py5_style.colour_most[1]

    def blue(self, colour: int) -> float:
        return _parts(colour)[2] * self._py5_style.colour_most[2]

    def alpha(self, colour: int) -> float:
        return _parts(colour)[3] * self._py5_style.colour_most[3]

    def hue(self, colour: int) -> float:
        return _hsb(colour)[0] * self._py5_style.colour_most[0]

    def saturation(self, colour: int) -> float:
        return _hsb(colour)[1] * self._py5_style.colour_most[1]

    def brightness(self, colour: int) -> float:
        return _hsb(colour)[2] * self._py5_style.colour_most[2]

    def lerp_color(self, first: int, second: int, amount: float, mode: int | None = None) -> int:
        is_hsb = (mode or self._py5_style.colour_mode) == HSB
        ends = zip(*map(_hsb if is_hsb else _parts, (first, second)), strict=True)
        x, y, z, alpha = (a + (b - a) * _share(amount, 1) for a, b in ends)
        red, green, blue = colorsys.hsv_to_rgb(x, y, z) if is_hsb else (x, y, z)
        return signed(_packed((red, green, blue, alpha), rounding=0.5))

    @classmethod
    def hex_color(cls, colour: int) -> str:
        return f"#{colour & 0xFFFFFF:06X}{colour >> 24 & 255:02X}"


@functools.lru_cache(maxsize=512, typed=True)
def _colour(mode: int, most: Four, *args: Any) -> int:
    args = tuple(map(plain, args))
    alpha = _share(args[-1], most[3]) if len(args) in (2, 4) else 1
    if len(args) > 2:
        x, y, z = map(_share, args[:3], most)
        red, green, blue = colorsys.hsv_to_rgb(x % 1, y, z) if mode == HSB else (x, y, z)
        return _packed((red, green, blue, alpha))
    first = args[0]
    if isinstance(first, str) or (isinstance(first, int) and not 0 <= first <= most[0]):
        red, green, blue, own_alpha = _parts(first)
        return _packed((red, green, blue, own_alpha * alpha))
    grey = _share(first, most[0])
    return _packed((grey, grey, grey, alpha))


def _parts(colour: int | str) -> Four:
    """Return red, green, blue and alpha, each from 0 to 1."""
    if isinstance(colour, str):
        colour = NAMED.get(colour.lower(), colour)
        digits = colour[1:] if len(colour) > 5 else "".join(2 * digit for digit in colour[1:])
        if not colour.startswith("#") or len(digits) not in (6, 8):
            raise TypeError(f"{bridge.opening}{colour!r} is not a colour. Write it like '#FF8800'.")
        colour = int((digits[6:] or "FF") + digits[:6], 16)
    colour = int(colour)
    if not -(2**31) <= colour < 2**32:
        raise OverflowError(f"{colour} is too large for a colour.")
    red, green, blue, alpha = ((colour >> shift & 255) / 255 for shift in (16, 8, 0, 24))
    return red, green, blue, alpha


def unsigned(colour: int | str) -> int:
    """Return a colour, or the text of one, as a number from 0 up."""
    return _packed(_parts(colour)) if isinstance(colour, str) else int(colour) & 0xFFFFFFFF


def _hsb(colour: int) -> Four:
    red, green, blue, alpha = _parts(colour)
    return (*colorsys.rgb_to_hsv(red, green, blue), alpha)


def _share(value: float, most: float) -> float:
    return min(value / most, 1) if value > 0 else 0


def _packed(parts: Four, rounding: float = 1e-4) -> int:
    red, green, blue, alpha = (int(255 * part + rounding) for part in parts)
    return alpha << 24 | red << 16 | green << 8 | blue


def signed(colour: int) -> int:
    """Return a colour as Java holds it."""
    return colour - 2**32 if colour >= 2**31 else colour
