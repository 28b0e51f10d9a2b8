"""A clock that follows the frames, so that a test of a timer needs no waiting."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import py5

# A loop that waits for millis() to grow would never end. After this many readings in one frame,
# each further one takes a millisecond.
_MOST_READINGS = 100_000


class FrameClock:
    """Stands in for a sketch's `millis`, `frame_rate` and `get_frame_rate`."""

    METHODS = ("millis", "frame_rate", "get_frame_rate")

    def __init__(self) -> None:
        self._rate = 60.0
        self._frames = 0  # Since the rate was last set.
        self._earlier = 0.0  # The milliseconds before that.
        self._readings = 0

    def install(self, sketch: py5.Sketch, methods: tuple[str, ...] = METHODS) -> None:
        """Replace py5's methods in this one sketch. A subclass's own stay."""
        import py5

        for name in methods:
            if getattr(type(sketch), name) is getattr(py5.Sketch, name):
                vars(sketch).setdefault(name, getattr(self, name))

    def tick(self) -> None:
        """Let one frame's time pass."""
        self._frames += 1
        self._readings = 0

    def millis(self) -> int:
        """Return the time that the frames so far would have taken."""
        self._readings += 1
        if self._readings > _MOST_READINGS:
            self._earlier += 1
        # The small term keeps rounding errors from making 1000 into 999.
        return int(self._earlier + self._frames * 1000 / self._rate + 1e-6)

    def frame_rate(self, fps: float, /) -> None:
        """Set how many frames make a second, from now on."""
        if fps > 0:
            self._earlier += self._frames * 1000 / self._rate
            self._frames, self._rate = 0, float(fps)

    def get_frame_rate(self) -> float:
        """Return how many frames make a second."""
        return self._rate
