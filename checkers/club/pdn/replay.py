"""The last step of reading PDN: play a written game's moves by the rules."""

import re

from checkers.club.house_rule import under_rule
from checkers.club.pdn.reader import WrittenGame
from checkers.club.pdn.tokens import DASH
from checkers.fen import InvalidFenError, require_crowns
from checkers.history import History
from checkers.move import Move
from checkers.rules import NAMES, START, Position
from checkers.squares import number_at

HOUSE_RULE_TAG = "ForcedCapture"

# Each way to write a result, and the way that we write it. 0-0 means that both players forfeited.
_RESULTS = {"1-0": "1-0", "2-0": "1-0", "0-1": "0-1", "0-2": "0-1", "0-0": "0-0"}
_RESULTS |= {f"{half}-{half}": "1/2-1/2" for half in ("1/2", "1", "\u00bd", "0.5", "0,5")}


class PdnError(ValueError):
    """A file or a game cannot be read. The message says why."""


def replay(game: WrittenGame, *, forced_capture: bool = True) -> History:
    """Return the game's history, or raise PdnError. It may go on past an unclaimed draw.

    Jumping is optional if either `forced_capture` or the game's own tag says so.
    """
    forced_capture = forced_capture and game.tag(HOUSE_RULE_TAG) != "0"
    history = History(under_rule(_start(game), forced_capture=forced_capture))
    begun: tuple[int, ...] = ()  # Some sites write each hop of a multi-jump as a move of its own.
    for ply, text in enumerate(game.moves, 1):
        path = _squares(text)
        if begun and path[0] == begun[-1]:
            path, begun = begun + path[1:], ()
        legal = history.position.legal_moves
        fits = [] if begun else _fitting(path, legal)
        if len(fits) == 1:
            history = history.play(fits[0])
        elif not fits and not begun and any(move.path[: len(path)] == path for move in legal):
            begun = path
        else:
            raise _refusal(history.position, ply, " ".join(text.split()), path, fits)
    if game.fault:
        raise PdnError(game.fault)
    if begun:
        raise PdnError(f"unfinished jump at ply {len(game.moves)}: {game.moves[-1]}")
    return history


def tags_of(game: WrittenGame) -> dict[str, str]:
    """Return the game's tags. Result is there if its tag, or the end of the moves, gives one."""
    tags = {name: value for name, value in game.tags.items() if name.lower() != "result"}
    for written in (game.tag("Result") or "", game.result):
        if result := _RESULTS.get(re.sub(DASH, "-", re.sub(r"[\s\u200b]", "", written))):
            return tags | {"Result": result}
    return tags


def _start(game: WrittenGame) -> Position:
    """Return the position before the first move."""
    only = "This program reads only American (English) checkers"
    game_type, variant = game.tag("GameType") or "21", game.tag("Variant") or "English"
    if game_type.partition(",")[0].strip() != "21":
        raise PdnError(f"another variant, GameType {game_type[:20]}. {only}, GameType 21")
    if not re.search("american|english|^checkers$|from position", variant, re.IGNORECASE):
        raise PdnError(f"another variant, {variant[:40]}. {only}")
    fen = re.sub(DASH, "-", game.tag("FEN") or "")
    if not fen.strip():
        return START
    try:
        fen = _with_numbers(fen)
        # A game that this program saved has these two tags, and must open whatever it began with.
        if (game.tag("GameType"), game.tag("SetUp")) != ("21", "1"):
            require_crowns(fen)
        return Position.from_fen(fen)
    except InvalidFenError as error:
        raise PdnError(f"bad FEN tag. {error}") from None


def _with_numbers(fen: str) -> str:
    """Return a FEN with each square such as c3 turned into its number."""

    def numbered(entry: re.Match[str]) -> str:
        [number] = _squares(entry["square"])
        if number == 0:
            raise InvalidFenError(f"{entry['square']} is a white square. a1 is a green one.")
        return f"{entry['before']}{number}"

    # A square follows a comma or a list's colour. So the "b1" of ":b1,2" is black's square 1.
    entries = r"(?P<before>(?:,|:\s*+[BW])\s*+K?\s*+)(?P<square>[a-h][1-8])\b"
    return re.sub(entries, numbered, fen, flags=re.IGNORECASE)


def _squares(text: str) -> tuple[int, ...]:
    """Return the squares of 11-15 or c3-d4. a1 is square 4, and a white square becomes 0."""
    return tuple(
        number_at(int(number) - 1, ord("h") - ord(letter)) or 0 if letter else int(number)
        for letter, number in re.findall(r"([a-h]?)([0-9]+)", text.lower())
    )


def _fitting(path: tuple[int, ...], legal: tuple[Move, ...]) -> list[Move]:
    """Return the move with exactly this path, or else those that it is short for."""

    def is_short_for(move: Move) -> bool:
        landings = iter(move.path[1:-1])
        has_ends = (move.path[0], move.path[-1]) == (path[0], path[-1])
        return has_ends and all(square in landings for square in path[1:-1])

    return [move for move in legal if move.path == path] or list(filter(is_short_for, legal))


def _refusal(
    position: Position, ply: int, text: str, path: tuple[int, ...], fits: list[Move]
) -> PdnError:
    """Return the error for a move that fits no legal move, or more than one."""
    if fits:
        return PdnError(f"ambiguous move at ply {ply}: {text}. Write {' or '.join(map(str, fits))}")
    choices = ", ".join(map(str, position.legal_moves)) or "nothing"
    reason = f"{NAMES[position.turn]} can play {choices}"
    if max(path) > 32:
        reason = "This board has 32 squares, so the game is of another variant"
    return PdnError(f"illegal move at ply {ply}: {text[:80]}. {reason}")
