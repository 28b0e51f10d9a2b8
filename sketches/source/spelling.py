"""Tell which known name a misspelt one stands for. A wrong guess is worse than none."""

import difflib
import re
from collections.abc import Iterable

_ALIKE = 0.8  # Of difflib's ratio. "score" and "store" are just too far apart.
_SIBLINGS = re.compile(
    r"\d\d|[xyz]{2}"
)  # The last letters of player1 and player2, or posx and posy.


def words(name: str) -> list[str]:
    """Return the words of a name in snake_case or camelCase, in lower case."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).casefold())


def closest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that this one most likely misspells, if there is one."""
    likeness = {other: _likeness(words(name), words(other)) for other in sorted(known)}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best is not None and likeness[best] > _ALIKE else None


def _likeness(ours: list[str], theirs: list[str]) -> float:
    """Compare only the words that differ, so that load_sound is not like load_json."""
    if "".join(ours) == "".join(theirs):
        return 1
    left = "".join(word for word in ours if word not in theirs)
    right = "".join(word for word in theirs if word not in ours)
    if left[:-1] == right[:-1] and _SIBLINGS.fullmatch(left[-1:] + right[-1:]):
        return 0
    if left and sorted(left) == sorted(right):  # Some letters have changed places.
        return 0.9
    if not left or left[0] != right[:1]:
        return 0
    return difflib.SequenceMatcher(None, left, right).ratio()
