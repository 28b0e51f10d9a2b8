"""Some input for a sketch, and what a sketch drew after each part of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

FILE = "plays.json"  # Among the solution's pictures.

# These facts are about the sketch as a whole. Each other fact counts the things of a kind and size.
IS_OPEN, IS_DRAWING, FRAME_RATE = "is open", "is drawing", "frame rate"


class Action(NamedTuple):
    """One thing that a player does."""

    verb: str  # "click", "drag", "key", "hold", "wait" or "long wait"
    numbers: tuple[int, ...] = ()
    key: str = ""

    def __str__(self) -> str:
        place = self.numbers[:2]
        return {
            "click": f"a click at {place}",
            "drag": f"a drag from {place} to {self.numbers[2:]}",
            "key": f"the key {self.key!r}",
            "hold": f"holding the key {self.key!r}",
            "wait": "a short wait",
            "long wait": "a long wait",
        }[self.verb]


@dataclass(frozen=True)
class Play:
    """What a worker is to play."""

    is_after_demo: bool
    seed: int
    actions: list[Action] | None  # With None, the worker makes them up from what it sees.
    keys: list[str] = field(default_factory=list)  # To make them up with.
    is_drawn: bool = False  # Whether images are really drawn, so that the canvas means something.
    pictures_at: frozenset[int] = frozenset()  # The actions after which to send the canvas.


class Moment(NamedTuple):
    """A sketch after an action."""

    action: Action
    facts: dict[str, int]
    fingerprint: str = ""  # Of the canvas.
    picture: str = ""  # A JPEG file, in base 64.


@dataclass
class Bout:
    """How the solution went through some input, under several random seeds."""

    is_after_demo: bool
    actions: list[Action]
    ranges: list[dict[str, tuple[int, int]]]  # After each action, each fact's least and most.
    fingerprints: list[str]  # Under the first seed.
    hooks: list[str]  # That it defines.
