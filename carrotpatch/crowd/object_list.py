"""A list that records its own changes, and answers `thing in objects` without a search."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any

from typing_extensions import override

from carrotpatch.gui_listener import GUIListener


def _then_rank_all(list_method: Callable[..., Any]) -> Any:
    """Return a method that calls one of list's own, and then ranks every thing again."""

    def method(self: ObjectList, *args: Any, **kwargs: Any) -> Any:
        try:
            return list_method(self, *args, **kwargs)
        finally:
            self._rank_all()

    return method


class ObjectList(list[GUIListener]):
    """A sketch's `objects`. Use it as any list."""

    def __init__(self, things: Iterable[GUIListener] = ()) -> None:
        """Make a list of these things."""
        super().__init__(things)
        self.ranks: dict[GUIListener, int] = {}  # An earlier thing has a lower number.
        self.changed: set[GUIListener] = set()  # Each thing that arrives or leaves is added here.
        self._next_rank = itertools.count()
        self._rank_all()

    def _rank_all(self) -> None:
        """Rank the whole list again, and count all that it held or holds as changed."""
        self.changed.update(self.ranks, self)
        self.ranks.clear()
        for thing in self:
            self.ranks.setdefault(thing, next(self._next_rank))

    @override
    def __contains__(self, thing: object) -> bool:
        return thing in self.ranks

    @override
    def append(self, thing: GUIListener) -> None:
        super().append(thing)
        self.ranks.setdefault(thing, next(self._next_rank))
        self.changed.add(thing)

    @override
    def remove(self, thing: GUIListener) -> None:
        has_repeats = len(self) > len(self.ranks)
        super().remove(thing)
        if has_repeats:
            self._rank_all()
        else:
            del self.ranks[thing]
            self.changed.add(thing)

    # These are all the other methods that change a list. They are rare, so they may be slow.
    clear = _then_rank_all(list.clear)
    extend = _then_rank_all(list.extend)
    insert = _then_rank_all(list.insert)
    pop = _then_rank_all(list.pop)
    reverse = _then_rank_all(list.reverse)
    sort = _then_rank_all(list.sort)
    __delitem__ = _then_rank_all(list.__delitem__)
    __iadd__ = _then_rank_all(list.__iadd__)
    __imul__ = _then_rank_all(list.__imul__)
    __setitem__ = _then_rank_all(list.__setitem__)
