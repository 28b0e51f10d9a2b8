"""Something for the user to mend, and what it has done to the sketch."""

import enum
from typing import NamedTuple


class Effect(enum.Enum):
    """What a problem has done to the sketch, in words for the user."""

    NONE = "The sketch runs, but this looks like a slip."
    OLD_CODE_RUNS = "The old code is still running. Save a fix to take in the new."
    PAUSED = "The sketch is paused. Save a fix to carry on."
    CHECK_FAILED = "The check failed here. Earlier and Later go through its clicks and keys."
    ENDED = "The sketch has stopped. Save a fix to start it again."


class Problem(NamedTuple):
    """An error, or with no `error` a warning."""

    effect: Effect
    explanation: str
    error: BaseException | None = None
