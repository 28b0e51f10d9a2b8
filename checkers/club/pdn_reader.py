"""Group a PDN text's tokens into games. Nothing here knows the rules: see pdn_replay.py."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from checkers.club.pdn_tokens import PdnError, read_text, tag_value, tokens

DEEPEST_VARIATION = 100


@dataclass
class WrittenGame:
    """A game as its file has it. Comments and variations are passed over."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    fault: str = ""  # The first thing that could not be read. No move after it is kept.
    is_ended: bool = False
    _depth: int = 0
    _number: int = 0

    def tag(self, name: str) -> str | None:
        """Give a tag's value, whatever the case of its name."""
        return next((text for key, text in self.tags.items() if key.lower() == name.lower()), None)

    def is_begun(self) -> bool:
        """Say whether there is anything to this game yet."""
        return bool(self.tags or self.moves or self.fault)

    def comes_before(self, token: re.Match[str]) -> bool:
        """Say whether this token begins the next game."""
        if token.lastgroup in ("tag", "bad_tag"):
            is_second_problem = token["name"] in self.tags and self.tag("FEN") is not None
            return bool(self.moves) or self._depth > 0 or is_second_problem
        is_one = token.lastgroup == "number" and int(token["count"]) == 1
        return is_one and self._number > 1 and self._depth == 0

    def take(self, token: re.Match[str]) -> None:
        """Add a token to this game."""
        match token.lastgroup:
            case "tag":
                self.tags[token["name"]] = tag_value(token)
            case "bad_tag":
                self.fail(f'{token[0][:60]!r} is not a tag like [Event "name"]')
            case "comment" if not token["closed"]:
                self.fail("a comment has no closing }")
            case "open":
                self._depth += 1
                if self._depth > DEEPEST_VARIATION:
                    self.fail(f"variations are nested more than {DEEPEST_VARIATION} deep")
            case "close":
                self._depth -= 1
                if self._depth < 0:
                    self._depth = 0
                    self.fail("a ) has no (")
            case _ if self._depth:
                pass
            case "result":
                self.is_ended = True
            case "number":
                self._number = int(token["count"])
            case "move" if not self.fault:
                self.moves.append(token["path"])
            case "move":
                self.moves = self.moves or [""]  # So that the next tag still begins a game.
            case "word" if re.search(r"\d", token[0]) and (self.moves or self._number):
                self.fail(f"{token[0][:60]!r} is not a move like 11-15")

    def fail(self, reason: str) -> None:
        """Note why the game cannot be read, unless that is known already."""
        self.fault = self.fault or f"at ply {len(self.moves) + 1}, {reason}"

    def finished(self) -> "WrittenGame":
        """Give this game, after its last token."""
        if self._depth:
            self.fail("a variation has no closing )")
        self.moves = [move for move in self.moves if move]
        return self


def split_games(text: str) -> Iterator[WrittenGame]:
    """Give the games one at a time. One that cannot be read has a `fault`, and hides no other."""
    game, heading_end, line_end = WrittenGame(), -1, -1
    text += "\n"
    for token in tokens(text):
        kind = token.lastgroup
        if game.comes_before(token):
            yield game.finished()
            game = WrittenGame()
        if kind == "word" and not game.moves and token.start() > heading_end:
            # Words before any move are a heading, to the end of their line or to "1.".
            if token.start() > line_end:  # Look once a line, however many words it has.
                line_end = text.find("\n", token.start())
            heading_end = line_end
            if game.is_begun() and re.match(r"\d+[-x]", token[0]):
                game.fail(f"{token[0][:60]!r} is not a move like 11-15")
        if kind == "tag" or (kind == "number" and int(token["count"]) == 1):
            heading_end = -1
        if token.start() >= heading_end or kind == "comment":
            game.take(token)
        if game.is_ended:
            if game.is_begun():
                yield game.finished()
            game = WrittenGame()
    if game.is_begun():
        yield game.finished()


def read_games(path: Path) -> Iterator[WrittenGame]:
    """Give a file's games, or raise a PdnError if it has none."""
    games = split_games(read_text(path))
    first = next(games, None)
    if first is None:
        raise PdnError(f"{path.name} has no checkers game. Moves look like 1. 11-15 22-18.")
    yield first
    yield from games
