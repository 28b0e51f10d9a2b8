"""The second step of reading PDN: group the tokens into games. Nothing here knows the rules.

PDN puts remarks in {braces}, but people also type bare words. Those are read only where they
cannot hide a move or add one:

- Before a game's first move, a word starts a title, which runs to the end of its line.
- After the last move, words are a footer.
- Anywhere else, they are a fault, and the message names the line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from checkers.club.pdn.tokens import Token, Tokenizer

MOST_PLIES = 2_000  # A ply is one side's move. A long tournament game has about 200.
DEEPEST_VARIATION = 100
_THEN_A_WORD = re.compile(r"[ \t]++[^\W\d]")


@dataclass
class WrittenGame:
    """A game as its file has it."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    result: str = ""  # The one that follows the moves, such as "1-0" or "*".
    has_notes: bool = False  # Whether it has comments, variations or words, which are not kept.
    fault: str = ""  # The first thing that could not be read. No move after it is kept.

    def tag(self, name: str) -> str | None:
        """Return a tag's value, whatever the case of its name."""
        return next((text for key, text in self.tags.items() if key.lower() == name.lower()), None)


def split_games(text: str) -> Iterator[WrittenGame]:
    """Yield the games one at a time. One that cannot be read has a `fault`, and hides no other."""
    tokens, reader = Tokenizer(text), _GameReader()
    earlier = None  # A game is held back until the next ends, because that may be part of it.
    for token in tokens:
        if reader.is_ended_by(token):
            if earlier is not None:
                yield earlier.finish(following=reader)
            earlier, reader = reader, _GameReader()
        reader.take(token)
        if token.kind == "move" and reader.plies > MOST_PLIES:
            reader.game.moves.clear()
            reader.game.fault = f"it has more than {MOST_PLIES:,} plies, which is the limit"
            tokens.skip_moves()
    if earlier is not None:
        yield earlier.finish(following=reader)
    if reader.has_game():
        yield reader.finish(following=_GameReader())


class _GameReader:
    """Builds one WrittenGame, with the title before it, from tokens."""

    def __init__(self) -> None:
        self.game = WrittenGame()
        self.plies = 0  # How many moves it has outside variations, whether they were kept or not.
        self._depth = 0  # How many variations are open.
        self._move_number = 0
        self._starts_midway = False  # Whether its first move has neither tags nor "1." before it.
        self._last_move_line = 0  # This is 0 until the moves begin.
        self._previous: Token | None = None
        self._title_line = 0
        self._title_moves: list[Token] = []  # What looks like moves in the title.
        self._first_word: Token | None = None  # The first bare word after a move.
        self._footer_digits: Token | None = None  # The first word with digits in the footer.

    def has_game(self) -> bool:
        """Return whether there is more than a title so far."""
        return bool(
            self.game.tags or self.game.moves or self.game.fault or self._title_hides_moves()
        )

    def _title_hides_moves(self) -> bool:
        """Return whether the title may hold the game's moves. Ahead of a game, one is a date."""
        return len(self._title_moves) > (0 if self.game.tags or self._move_number else 1)

    def is_ended_by(self, token: Token) -> bool:
        """Return whether a token belongs to the next game."""
        if self.game.result:
            return True
        if token.kind in ("tag", "bad_tag"):
            # A collection of problems has games with no moves, so there a repeated tag ends one.
            is_next_problem = token.match["name"] in self.game.tags and self.game.tag("FEN")
            has_lost_moves = self.game.tags and self._title_moves
            return bool(self._last_move_line or self._depth or is_next_problem or has_lost_moves)
        if token.kind == "number" and int(token.match["count"]) == 1 and self._depth == 0:
            is_past_move_1 = self._move_number > 1 or len(self.game.moves) > 1
            return bool(self._last_move_line) and is_past_move_1
        return False

    def take(self, token: Token) -> None:
        """Add a token to the game."""
        if token.kind == "move" and self._depth == 0:
            self.plies += 1
        if self._is_in_title(token):
            self._take_title(token)
        else:
            self._take_anywhere(token)
            if self._depth == 0:
                self._take_main_line(token)
        self._previous = token

    def finish(self, *, following: "_GameReader") -> WrittenGame:
        """Return the game, once the footer or the game that follows it has been read too."""
        if not following.has_game():
            self.game.has_notes |= following.game.has_notes
        elif self._first_word and following._starts_midway:
            # Words such as "Black leads 1-0" only seemed to end the game.
            self._fail_for_words(self._first_word, "more moves")
        if self._depth and self._previous:
            self._fail(self._previous, "a variation has no closing )")
        if self._title_moves:
            self._fail_for_title_moves()
        return self.game

    def _is_in_title(self, token: Token) -> bool:
        """Return whether a token starts a title or carries one on. A tag or "1." ends it."""
        if self._last_move_line or self._depth or token.kind in ("tag", "setup", "comment"):
            return False
        if token.match["dots"] and int(token.match["count"]) == 1:
            return False
        if token.kind == "result" and self._title_hides_moves():
            return False
        if token.line == self._title_line or token.kind == "word":
            return True
        if token.kind == "move" and not (self.game.tags or self._move_number):
            return bool(_THEN_A_WORD.match(token.match.string, token.match.end()))  # 12-14 May
        return False

    def _take_title(self, token: Token) -> None:
        """Pass over a token of a title, but remember it if it may be meant as a move."""
        is_where_moves_begin = token.line != self._title_line and (
            self.game.tags or self._move_number
        )
        if token.kind == "move" or (is_where_moves_begin and token.text[0].isdigit()):
            self._title_moves.append(token)
        self._title_line = token.line
        self.game.has_notes = True

    def _take_anywhere(self, token: Token) -> None:
        """Take the tokens that mean the same inside a variation and outside one."""
        if token.kind in ("comment", "remark", "open", "word"):
            self.game.has_notes = True
        if token.kind == "comment" and not token.match["closed"]:
            self._fail(token, "a comment has no closing }")
        elif token.kind == "open":
            self._depth += 1
            if self._depth > DEEPEST_VARIATION:
                self._fail(token, f"variations are nested more than {DEEPEST_VARIATION} deep")
        elif token.kind == "close" and self._depth:
            self._depth -= 1
        elif token.kind == "close" and not self._follows_a_number():
            self._fail(token, "a ) has no (")

    def _follows_a_number(self) -> bool:
        """Return whether the last token was a move number with no dot, as in "1) 11-15"."""
        previous = self._previous
        return previous is not None and previous.kind == "number" and not previous.match["dots"]

    def _take_main_line(self, token: Token) -> None:
        """Take a token that is outside all variations."""
        match token.kind:
            case "tag":
                self.game.tags[token.match["name"]] = token.tag_value
                self._end_title()
            case "bad_tag":
                self._fail(token, f'{token.text[:60]!r} is not a tag like [Event "name"]')
            case "setup" if self._last_move_line:
                self._fail(token, "/FEN/ changes the board in mid-game. Start a new game there")
            case "setup":
                self.game.tags = {k: v for k, v in self.game.tags.items() if k.lower() != "fen"}
                self.game.tags["FEN"] = token.match["fen"]
            case "number":
                self._move_number = int(token.match["count"])
                if self._move_number == 1 and not self._last_move_line:
                    self._end_title()
            case "move":
                self._take_move(token)
            case "word":
                self._take_word(token)
            case "result" if self.has_game():
                self.game.result = token.text
                if self._footer_digits:  # The game went on after it, so it was no footer.
                    self._fail_for_typo(self._footer_digits)

    def _end_title(self) -> None:
        """Note that the game itself clearly starts here, so the title held none of its moves."""
        self._title_line = 0
        self._title_moves.clear()

    def _take_move(self, token: Token) -> None:
        if self._title_moves:
            self._fail_for_title_moves()
        if self._first_word:
            self._fail_for_words(self._first_word, token.text[:60])
        if not self._last_move_line:
            self._starts_midway = not self.game.tags and self._move_number != 1
        self._last_move_line = token.line
        if not self.game.fault:
            self.game.moves.append(token.match["path"])

    def _take_word(self, token: Token) -> None:
        """Take a word after a move. One with digits may be a mistyped move, or "Page 2"."""
        self._first_word = self._first_word or token
        if re.search(r"\d", token.text):
            if token is self._first_word or token.line == self._last_move_line:
                self._fail_for_typo(token)
            self._footer_digits = self._footer_digits or token

    def _fail_for_words(self, word: Token, what_follows: str) -> None:
        reason = f"{word.text[:60]!r} comes before {what_follows}"
        self._fail(word, f"{reason}. Put words between moves in {{braces}}")

    def _fail_for_typo(self, token: Token) -> None:
        self._fail(token, f"{token.text[:60]!r} is not a move like 11-15")

    def _fail_for_title_moves(self) -> None:
        first = self._title_moves[0]
        if first.kind == "move":
            self._fail(
                first, f"{first.text} shares a line with words. Put 1. before the first move"
            )
        else:
            self._fail_for_typo(first)

    def _fail(self, token: Token, reason: str) -> None:
        """Note why the game cannot be read, unless there is an earlier reason."""
        place = f"line {token.line}, at ply {len(self.game.moves) + 1}"
        self.game.fault = self.game.fault or f"{place}, {reason}"
