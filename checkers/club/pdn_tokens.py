"""The first two steps of reading PDN: normalise the bytes, and cut the text into tokens."""

import re
from collections.abc import Iterator
from pathlib import Path

from sketches.decoding import decode

LARGEST_FILE = 50_000_000


class PdnError(ValueError):
    """A file or a game cannot be read. The message says why."""


def read_text(path: Path) -> str:
    """Give a file's text, with "\\n" at the end of each line."""
    try:
        with path.open("rb") as file:
            content = b"" if path.stat().st_size > LARGEST_FILE else file.read(LARGEST_FILE + 1)
        if max(path.stat().st_size, len(content)) > LARGEST_FILE:
            raise PdnError(f"{path.name} is over {LARGEST_FILE // 10**6} MB. Split it.")
    except OSError as error:
        raise PdnError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    text = decode(content).rstrip("\x1a").replace("\ufeff", "")  # DOS's end mark; joined files.
    if re.search("[\0-\x08\x0e-\x1f]", text) or text.startswith(("{\\rtf", "%PDF")):
        raise PdnError(f"{path.name} is not a plain text file. Save the game as PDN text.")
    if not text.strip():
        raise PdnError(f"{path.name} is empty. Choose a file with a game in it.")
    return text


# A word processor's punctuation is allowed here, and not replaced, so that names keep theirs.
_DASH = r"[-\u2010-\u2015\u2212]"
_QUOTE = r"""["'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb]"""
_GAP = r"[\s\u200b]{0,9}+"
_JOINT = rf"{_GAP}(?:{_DASH}{{1,2}}|[x:\u00d7]){_GAP}"
_SQUARE = r"(?:[0-9]{1,2}+|[a-h][1-8])(?![0-9])"
_HALF = rf"(?:1{_GAP}/{_GAP}2|\u00bd|0[.,]5)"

# Each repeat is bounded or never gives back, so the time is linear whatever the text.
_TOKEN = re.compile(
    rf"""
      (?P<tag>\[{_GAP}(?P<name>\w{{1,60}}+){_GAP}(?:
          "(?P<value>(?:\\.|[^"\\\n])*+)"
        | {_QUOTE}(?P<loose>[^\n\[]{{0,400}}?){_QUOTE}
      ){_GAP}\])
    | (?P<bad_tag>\[[^\n\]]*+\]?)
    | (?P<comment>\{{(?:[^}}\n]|\n(?![ \t]*+\[\w++[ \t]*+{_QUOTE}))*+(?P<closed>\}})?)
    | (?P<remark>[;%][^\n]*+|\$[0-9]++|[!?+\#=,.\u2026\u200b]++)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<result>\*|{_HALF}{_GAP}{_DASH}{_GAP}{_HALF}
        | (?:[012]{_GAP}{_DASH}{_GAP}0|0{_GAP}{_DASH}{_GAP}[12]|1{_GAP}{_DASH}{_GAP}1)(?![0-9]))
    | (?P<move>(?P<path>{_SQUARE}(?:{_JOINT}{_SQUARE})++)(?!{_DASH}|x)(?:\*|[a-wyz][a-z]{{2,}}+)?)
    | (?P<number>(?P<count>[0-9]{{1,9}}+)(?:
          [ \t]*+(?P<dots>[.\u2026]++)
        | (?=\)?[ \t]{_GAP}{_SQUARE}{_JOINT}{_SQUARE})  # As in 1 11-15, and 1) 11-15.
      ))
    | (?P<word>[^\s\[{{();]++)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Give each token. Its kind is its `lastgroup`."""
    return _TOKEN.finditer(text)


def tag_value(token: re.Match[str]) -> str:
    """Give the text between a tag's quotes."""
    value = token["loose"] if token["value"] is None else token["value"]
    return re.sub(r'\\(["\\])', r"\1", value)
