"""What a crowd is drawn from: pictures that are made once, and stamped many times."""

from typing import Any, NamedTuple


class Picture(NamedTuple):
    """A sprite or a text, without its transparent border."""

    java_image: Any
    left: int  # The left and top are measured from the point at which the picture is stamped.
    top: int
    width: int
    height: int


# A stamp has the same five fields, but its left and top are a place in the window. A frame makes
# thousands of stamps, and a NamedTuple would be several times slower to make than a plain tuple.
Stamp = tuple[Any, int, int, int, int]
