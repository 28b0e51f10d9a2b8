"""The computer opponent. It also gives hints."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from checkers.club.engine import LEVELS
from checkers.club.engine.process import EngineProcess
from checkers.history import History
from checkers.move import Move

SIDES = {"black": "b", "red": "r"}


@dataclass(frozen=True)
class Settings:
    """Which side the computer plays, and how well."""

    TAGS: ClassVar[tuple[str, ...]] = ("ComputerSide", "ComputerLevel")

    side: str | None = None  # "b" or "r", or None when two people play.
    level: str = "medium"

    def as_tags(self) -> dict[str, str]:
        """Return the PDN tags that record these settings."""
        name = next((name for name, side in SIDES.items() if side == self.side), "none")
        return {"ComputerSide": name, "ComputerLevel": self.level}

    @staticmethod
    def from_tags(tags: dict[str, str]) -> Settings | None:
        """Return the settings that some PDN tags record, or None if they record none."""
        if tags.get("ComputerLevel") not in LEVELS:
            return None
        return Settings(SIDES.get(tags.get("ComputerSide", "")), tags["ComputerLevel"])


class Opponent:
    """Ask it for a move, and then look for its answer in each frame. Nothing here waits."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.engine: EngineProcess | None = None
        self._could_not_start = False

    @property
    def is_thinking(self) -> bool:
        """Whether it has been asked, and its answer has not been taken yet."""
        return self.engine is not None or self._could_not_start

    def ask(self, history: History, level: str) -> None:
        """Start thinking about the best move after a history."""
        try:
            self.engine = EngineProcess(history, level)
        except OSError:
            self._could_not_start = True

    def take_answer(self) -> list[Move] | None:
        """Return the best line once it is ready, or None until then.

        If the engine has failed, the line is empty, and the computer stops playing.
        """
        line = self.engine.answer() if self.engine else None
        if self._could_not_start or line == []:
            line, self.settings = [], Settings(side=None, level=self.settings.level)
        if line is not None:
            self.cancel()
        return line

    def cancel(self) -> None:
        """Stop thinking, and drop any answer."""
        if self.engine is not None:
            self.engine.cancel()
        self.engine, self._could_not_start = None, False
