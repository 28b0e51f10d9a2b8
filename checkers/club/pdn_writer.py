"""Write a game as PDN."""

import re
import textwrap

from checkers.club.house_rule import is_forced
from checkers.club.pdn_replay import HOUSE_RULE_TAG
from checkers.history import History
from checkers.rules import START

_RESULTS = {"b": "1-0", "r": "0-1", "draw": "1/2-1/2"}
_OWN_TAGS = ("gametype", "result", "setup", "fen", HOUSE_RULE_TAG.lower())


def write_pdn(history: History, tags: dict[str, str]) -> str:
    """Give the game with these tags. A Result among them stands if the rules give none."""
    start, *later = history.line()
    given = next((value for name, value in tags.items() if name.lower() == "result"), "")
    given = {"2-0": "1-0", "0-2": "0-1", "1-1": "1/2-1/2"}.get(given, given)
    result = _RESULTS.get(history.result or "", given if given in _RESULTS.values() else "*")
    tags = {name: value for name, value in tags.items() if name.lower() not in _OWN_TAGS}
    tags |= {"Result": result, "GameType": "21"}
    if start.position.fen() != START.fen():
        tags |= {"SetUp": "1", "FEN": start.position.fen()}
    if not is_forced(start.position):
        tags[HOUSE_RULE_TAG] = "0"

    words: list[str] = []
    for ply, step in enumerate(later, 0 if start.position.turn == "b" else 1):
        number = f"{ply // 2 + 1}._" if ply % 2 == 0 else "" if words else "1..._"
        words.append(f"{number}{step.last_move}")  # The _ keeps a number on its move's line.
    moves = textwrap.fill(" ".join([*words, result]), 79, break_on_hyphens=False).replace("_", " ")
    return "".join(f'[{name} "{_escaped(text)}"]\n' for name, text in tags.items()) + f"\n{moves}\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\0-\x1f]", " ", text).replace("\\", "\\\\").replace('"', '\\"')
