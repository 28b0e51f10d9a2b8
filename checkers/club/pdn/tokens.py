"""The first step of reading PDN: cut the text into tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A word processor's punctuation is allowed here, and not replaced, so that names keep theirs.
DASH = r"[-\u2010-\u2015\u2212]"
_QUOTE = r"""["'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb]"""
_GAP = r"[\s\u200b]{0,9}+"
_JOINT = rf"{_GAP}(?:{DASH}{{1,2}}|[x:\u00d7]){_GAP}"
_SQUARE = r"(?:[0-9]{1,2}+|[a-h][1-8])(?![0-9])"
_MOVE = rf"{_SQUARE}(?:{_JOINT}{_SQUARE}){{1,20}}+|(?:[a-h][1-8]){{2,20}}+(?![0-9])"
_HALF = rf"(?:1{_GAP}/{_GAP}2|\u00bd|0[.,]5)"
_TO = rf"{_GAP}{DASH}{_GAP}"
_RESULT = rf"\*|{_HALF}{_TO}{_HALF}|(?:[012]{_TO}0|0{_TO}[12]|1{_TO}1)(?![0-9])"

# Each repeat is bounded or possessive (*+ and ++), so the time is linear whatever the text.
_TOKEN = re.compile(
    rf"""
      (?P<tag>\[{_GAP}(?P<name>\w{{1,60}}+){_GAP}(?:                    # [Event "Club night"]
          "(?P<value>(?:\\.|[^"\\\n])*+)"
        | {_QUOTE}(?P<loose>[^\n\[]{{0,400}}?){_QUOTE}
      ){_GAP}\])
    | (?P<bad_tag>\[[^\n\]]*+\]?)
    | (?P<setup>/{_GAP}FEN\b{_GAP}{_QUOTE}?(?P<fen>[^/]{{0,400}}?){_QUOTE}?{_GAP}(?:/|$))
    | (?P<comment>\{{(?:[^}}\n]|\n(?![ \t]*+\[\w++[ \t]*+{_QUOTE}))*+(?P<closed>\}})?)
    | (?P<remark>[;%][^\n]*+|\$[0-9]++|[!?]++)
    | (?P<punctuation>[+\#=,.\u2026\u200b]++)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<result>{_RESULT})
    | (?P<move>(?P<path>{_MOVE})(?!{DASH}|x)\*?)                        # 11-15, 10x19x28, c3d4
    | (?P<number>(?P<count>[0-9]{{1,9}}+)(?:
          [ \t]*+(?P<dots>[.\u2026]++)                                  # 1. and 1...
        | (?=\)?[ \t]{_GAP}(?:{_MOVE}))                                 # 1 11-15 and 1) 11-15
      ))
    | (?P<word>[^\s\[{{()]++)
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_END_OF_GAME = re.compile(rf"\n\[|\s(?:{_RESULT})")


class Token(NamedTuple):
    """A piece of the text."""

    kind: str  # The name of its group in the pattern above: "tag", "move", "word" and so on.
    line: int
    match: re.Match[str]

    @property
    def text(self) -> str:
        """The token as it was written."""
        return self.match[0]

    @property
    def tag_value(self) -> str:
        """The text between a tag's quotes."""
        value = self.match["loose"] if self.match["value"] is None else self.match["value"]
        return re.sub(r'\\(["\\])', r"\1", value)


class Tokenizer:
    """The tokens of a text, in order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0

    def __iter__(self) -> Iterator[Token]:
        line, last_start = 1, 0
        while match := _TOKEN.search(self._text, self._position):
            line += self._text.count("\n", last_start, match.start())
            last_start, self._position = match.span()
            yield Token(str(match.lastgroup), line, match)

    def skip_moves(self) -> None:
        """Jump ahead to the next result or tag, which is much quicker than reading up to it."""
        end = _END_OF_GAME.search(self._text, self._position)
        self._position = end.start() if end else len(self._text)
