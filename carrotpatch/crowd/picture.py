"""What a crowd is drawn from: pictures that are made once, and stamped many times."""

from dataclasses import dataclass
from typing import Any

from carrotpatch.crowd.outline import Outline


@dataclass(frozen=True, eq=False, slots=True)
class Picture:
    """A sprite or a text, without its transparent border."""

    java_image: Any
    left: int  # The left and top are measured from the point at which the picture is stamped.
    top: int
    width: int
    height: int
    outline: Outline


# A picture, and the x and y of its top left corner in the window. A frame makes thousands of
# stamps, and a NamedTuple would be several times slower to make than this plain tuple.
Stamp = tuple[Picture, int, int]

# The part of a stamp to draw: the stamp, and then the part's left, top, right and bottom edges
# within the picture.
Part = tuple[Stamp, int, int, int, int]
