"""Group a PDN text's tokens into games. Nothing here knows the rules: see pdn_replay.py."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from checkers.club.pdn_tokens import PdnError, read_text, tag_value, tokens

DEEPEST_VARIATION = 100
_HALF_A_MOVE = re.compile(r"\d{1,2}[-x]")
_THEN_A_WORD = re.compile(r"[ \t]++[^\W\d]")


@dataclass
class WrittenGame:
    """A game as its file has it. Comments and variations are passed over."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    fault: str = ""  # The first thing that could not be read. No move after it is kept.
    is_ended: bool = False
    heading_moves: int = 0  # One is likely a date or a round. More may be the game itself.
    _depth: int = 0
    _number: int = 0
    _number_end: int = -1
    _is_in_prose: bool = False  # After a plain word, so that the 2 of "Page 2" is no bad move.

    def tag(self, name: str) -> str | None:
        """Give a tag's value, whatever the case of its name."""
        return next((text for key, text in self.tags.items() if key.lower() == name.lower()), None)

    def is_begun(self) -> bool:
        """Say whether there is anything to this game yet."""
        return bool(self.tags or self.moves or self.fault) or self.heading_moves > 1

    def starts_heading(self, token: re.Match[str]) -> bool:
        """Say whether the line is a heading from here to its end, or to a tag or "1."."""
        if self.moves or self._depth:
            return False
        if token.lastgroup == "move" and not (self.is_begun() or self._number):
            return bool(_THEN_A_WORD.match(token.string, token.end()))  # As in 12-14 May.
        return token.lastgroup == "word"

    def comes_before(self, token: re.Match[str]) -> bool:
        """Say whether this token begins the next game."""
        if token.lastgroup in ("tag", "bad_tag"):
            is_second_problem = token["name"] in self.tags and self.tag("FEN") is not None
            has_moves = self.moves or (self.tags and self.heading_moves > 1)
            return bool(has_moves) or self._depth > 0 or is_second_problem
        is_one = token.lastgroup == "number" and int(token["count"]) == 1
        return is_one and self._number > 1 and self._depth == 0

    def take(self, token: re.Match[str]) -> None:
        """Add a token to this game."""
        match token.lastgroup:
            case "tag":
                self.tags[token["name"]] = tag_value(token)
                self.heading_moves = 0
            case "bad_tag":
                self.fail(f'{token[0][:60]!r} is not a tag like [Event "name"]')
            case "comment" if not token["closed"]:
                self.fail("a comment has no closing }")
            case "open":
                self._depth += 1
                if self._depth > DEEPEST_VARIATION:
                    self.fail(f"variations are nested more than {DEEPEST_VARIATION} deep")
            case "close" if self._depth or token.start() != self._number_end:
                self._depth -= 1
                if self._depth < 0:
                    self._depth = 0
                    self.fail("a ) has no (")
            case _ if self._depth:
                pass
            case "result":
                self.is_ended = True
            case "number":
                self._number, self._number_end = int(token["count"]), token.end()
                self._is_in_prose = False
                if self._number == 1 and not self.moves:
                    self.heading_moves = 0
            case "move" if not self.fault:
                self.moves.append(token["path"])
                self._is_in_prose = False
            case "move":
                self.moves = self.moves or [""]  # So that the next tag still begins a game.
            case "word" if not re.search(r"\d", token[0]):
                self._is_in_prose = True
            case "word" if not self._is_in_prose or _HALF_A_MOVE.match(token[0]):
                self.fail(f"{token[0][:60]!r} is not a move like 11-15")

    def fail(self, reason: str) -> None:
        """Note why the game cannot be read, unless that is known already."""
        self.fault = self.fault or f"at ply {len(self.moves) + 1}, {reason}"

    def finished(self) -> "WrittenGame":
        """Give this game, after its last token."""
        if self._depth:
            self.fail("a variation has no closing )")
        self.moves = [move for move in self.moves if move]
        if self.heading_moves > 1:
            self.moves = []
            self.fault = "moves share a line with a heading. Put 1. before the first move"
        return self


def split_games(text: str) -> Iterator[WrittenGame]:
    """Give the games one at a time. One that cannot be read has a `fault`, and hides no other."""
    game, heading_end, line_end = WrittenGame(), -1, -1
    text += "\n"
    for token in tokens(text):
        if game.comes_before(token):
            yield game.finished()
            game = WrittenGame()
        if token.start() > heading_end and game.starts_heading(token):
            if token.start() > line_end:  # Look once a line, however many words it has.
                line_end = text.find("\n", token.start())
            heading_end = line_end
            if game.is_begun() and _HALF_A_MOVE.match(token[0]):
                game.fail(f"{token[0][:60]!r} is not a move like 11-15")
        if token.lastgroup == "tag" or (token["dots"] and int(token["count"]) == 1):
            heading_end = -1
        if token.start() >= heading_end or token.lastgroup == "comment":
            game.take(token)
        elif token.lastgroup == "move":
            game.heading_moves += 1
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
