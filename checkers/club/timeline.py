"""A whole game, and a place in it. Undo and redo only change the place."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from checkers.club.house_rule import under_rule
from checkers.history import History
from checkers.move import IllegalMoveError, Move


@dataclass(frozen=True)
class Timeline:
    """A game's History after each move. A Timeline never changes: its methods return another."""

    line: tuple[History, ...]  # This includes any moves that have been undone.
    index: int  # The board shows line[index].
    tags: dict[str, str] = field(default_factory=dict)  # PDN tags, such as the players' names.
    is_played: bool = False  # This is False for a game that is new, or has only been looked at.

    @staticmethod
    def ending_at(history: History, tags: dict[str, str] | None = None) -> Timeline:
        """Return the timeline of a game, at its last move."""
        line = tuple(history.line())
        return Timeline(line, index=len(line) - 1, tags=tags or {})

    @property
    def current(self) -> History:
        """The game up to the position on the board."""
        return self.line[self.index]

    @property
    def moves_ahead(self) -> int:
        """How many moves there are to redo."""
        return len(self.line) - 1 - self.index

    def go(self, moves: int) -> Timeline:
        """Return the timeline this many moves later, or earlier. It stops at either end."""
        return replace(self, index=min(max(self.index + moves, 0), len(self.line) - 1))

    def play(self, move: Move) -> Timeline:
        """Return the timeline with a new move, which takes the place of any moves ahead."""
        line = (*self.line[: self.index + 1], self.current.play(move))
        return Timeline(line, self.index + 1, self._tags_without_result(), is_played=True)

    def without_moves_ahead(self) -> Timeline:
        """Return the timeline that ends at the position on the board."""
        if self.moves_ahead == 0:
            return self
        return replace(self, line=self.line[: self.index + 1], tags=self._tags_without_result())

    def under_rule(self, *, forced_capture: bool) -> Timeline:
        """Return the same game with jumping forced or optional, as far as that rule allows it.

        If a jump was declined before the position on the board, the game starts anew from there.
        """
        line = [History(under_rule(self.line[0].position, forced_capture=forced_capture))]
        try:
            for step in self.line[1:]:
                line.append(line[-1].play(line[-1].position.parse_move(str(step.last_move))))
        except IllegalMoveError:
            shorter = replace(self, line=tuple(line), tags=self._tags_without_result())
            if self.index < len(line):
                return shorter
            start = History(under_rule(self.current.position, forced_capture=forced_capture))
            return replace(shorter, line=(start,), index=0)
        return replace(self, line=tuple(line))

    def contains(self, other: Timeline) -> bool:
        """Return whether this game begins with every move of another, from the same position."""
        if len(other.line) > len(self.line):
            return False
        if self.line[len(other.line) - 1] is other.line[-1]:  # The usual case, which is quick.
            return True
        same_start = self.line[0].position.fen() == other.line[0].position.fen()
        pairs = zip(self.line, other.line, strict=False)
        return same_start and all(str(a.last_move) == str(b.last_move) for a, b in pairs)

    def _tags_without_result(self) -> dict[str, str]:
        """Return the tags for a game with another ending, to which the Result does not apply."""
        return {name: value for name, value in self.tags.items() if name != "Result"}
