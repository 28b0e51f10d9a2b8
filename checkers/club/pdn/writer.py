"""Write a game as PDN."""

import re

from checkers.club.house_rule import is_forced
from checkers.club.pdn.replay import HOUSE_RULE_TAG
from checkers.history import History
from checkers.rules import START

_RESULTS = {"b": "1-0", "r": "0-1", "draw": "1/2-1/2"}
_OWN_TAGS = ("gametype", "result", "setup", "fen", HOUSE_RULE_TAG.lower())
_LINE_LENGTH = 79


def write_pdn(history: History, tags: dict[str, str]) -> str:
    """Return a game's text. If the rules give no result, a Result among the tags stands."""
    start, *later = history.line()
    result = _RESULTS[history.result] if history.result else tags.get("Result", "*")
    tags = {name: value for name, value in tags.items() if name.lower() not in _OWN_TAGS}
    tags |= {"Result": result, "GameType": "21"}
    if start.position.fen() != START.fen():
        tags |= {"SetUp": "1", "FEN": start.position.fen()}
    if not is_forced(start.position):
        tags[HOUSE_RULE_TAG] = "0"
    heading = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())

    # Black's move has the number, so a game that red begins starts at "1...".
    first_ply = 0 if start.position.turn == "b" else 1
    words = [
        f"{ply // 2 + 1}. {step.last_move}" if ply % 2 == 0 else str(step.last_move)
        for ply, step in enumerate(later, first_ply)
    ]
    if words and first_ply == 1:
        words[0] = f"1... {words[0]}"
    return f"{heading}\n{_wrapped([*words, result])}\n"


def _wrapped(words: list[str]) -> str:
    """Return the words in lines. Unlike textwrap, this keeps "1. 11-15" together, and is quick."""
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _LINE_LENGTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return "\n".join(lines)


def _escaped(text: str) -> str:
    """Return text that is safe between a tag's quotes."""
    return re.sub(r"[\0-\x1f]", " ", text).replace("\\", "\\\\").replace('"', '\\"')
