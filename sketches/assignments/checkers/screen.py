"""Look at the window as a player would."""

import re
from typing import Any

import pytest
from PIL import Image, ImageChops

from sketches.checks import drawn_texts, expect, fail

from .table import pixel


def colour_name(picture: Image.Image, point: tuple[int, int]) -> str:
    """Return the name of the colour at a point."""
    red, green, blue = picture.crop((*point, point[0] + 1, point[1] + 1)).tobytes()
    if min(red, green, blue) > 200:
        return "white"
    if max(red, green, blue) < 80:
        return "black"
    if green > max(red, blue):
        return "green"
    return "red" if red > 1.5 * green else "another colour"


def expect_squares(picture: Image.Image) -> None:
    """Look just inside the four corners of each square."""
    for row in range(8):
        for column in range(8):
            wanted = "green" if (row + column) % 2 else "white"
            for right, down in ((3, 3), (56, 3), (3, 56), (56, 56)):
                point = (12 + 60 * column + right, 36 + 60 * row + down)
                what = f"the colour at {point}, in row {row} and column {column},"
                expect(what, colour_name(picture, point), wanted)


def cut_out(picture: Image.Image, square: int, reach: int = 30) -> Image.Image:
    """Return the part of a picture around the middle of a numbered square."""
    x, y = pixel(square)
    return picture.crop((x - reach, y - reach, x + reach, y + reach))


def expect_centred_piece(picture: Image.Image, square: int, empty_square: int) -> None:
    """Find a piece by how its square differs from an empty one."""
    difference = ImageChops.difference(*(cut_out(picture, n, 28) for n in (square, empty_square)))
    box = difference.getbbox()
    if box is None:
        fail(f"a piece on square {square}", "The square looked empty")
    left, top, right, bottom = box
    offset = max(abs((left + right) / 2 - 28), abs((top + bottom) / 2 - 28))
    if offset > 4:
        fail(f"the piece in the middle of square {square}", f"It was {offset:.0f} pixels off")


def paint_over(stage: Any, colour: tuple[int, int, int]) -> None:
    """Fill the window with one colour, in a frame of our own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(stage.sketch), "draw", lambda: stage.sketch.background(*colour))
        stage.step()


def texts_in_view(stage: Any) -> dict[str, tuple[float, float]]:
    """Return the place of each text that can be seen, because nothing is drawn over it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(stage.sketch), "text", lambda *args: None)
        stage.step()
    without_text = stage.screenshot()
    texts = drawn_texts(stage)
    ink = ImageChops.difference(stage.screenshot(), without_text)
    return {
        text: (x, y) for text, x, y in texts if ink.crop((x - 20, y - 9, x + 20, y + 9)).getbbox()
    }


def words_in_view(stage: Any) -> str:
    """Return all the text that can be seen."""
    return " | ".join(texts_in_view(stage))


def says(text: str, words: str) -> bool:
    """Return whether a text has some words, in either case and with any punctuation."""
    pattern = r"\W*".join(re.findall(r"\w+", words))
    return re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE) is not None


def corner_of(stage: Any, words: str) -> str:
    """Return where in the status bar some words are written, such as "upper left"."""
    for text, x, y in drawn_texts(stage):
        if says(text, words) and y > 526:
            return f"{'upper' if y < 560 else 'lower'} {'left' if x < 100 else 'right'}"
    return "nowhere"


def choose(stage: Any, *labels: str) -> None:
    """Click on each of some texts in turn, wherever they are."""
    for label in labels:
        places = texts_in_view(stage)
        if label not in places:
            is_covered = label in [text for text, _, _ in drawn_texts(stage)]
            hint = "It is drawn, but then something is drawn over it." if is_covered else ""
            fail(f"to see {label!r}", f"The window showed {list(places)}", hint)
        x, y = places[label]
        stage.click(x + 4, y - 3)
