"""The last step of reading PDN: play a written game's moves by the rules."""

import re

from checkers.club.house_rule import under_rule
from checkers.club.pdn_reader import WrittenGame
from checkers.club.pdn_tokens import PdnError
from checkers.fen import InvalidFenError
from checkers.history import History
from checkers.move import Move
from checkers.rules import NAMES, START, Position
from checkers.squares import number_at

HOUSE_RULE_TAG = "ForcedCapture"


def replay(game: WrittenGame) -> History:
    """Give the game's history, or raise a PdnError. It may go on past an unclaimed draw."""
    history = History(_start(game))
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


def _start(game: WrittenGame) -> Position:
    only = "This program reads only American (English) checkers"
    game_type, variant = game.tag("GameType") or "21", game.tag("Variant") or "English"
    if game_type.partition(",")[0].strip() != "21":
        raise PdnError(f"another variant, GameType {game_type[:20]}. {only}, GameType 21")
    if not re.search("american|english|^checkers$|from position", variant, re.IGNORECASE):
        raise PdnError(f"another variant, {variant[:40]}. {only}")
    # A FEN has no names in it, so a word processor's dashes can be put right.
    fen = re.sub("[\u2010-\u2015\u2212]", "-", game.tag("FEN") or "")
    try:
        position = Position.from_fen(fen) if fen.strip() else START
    except InvalidFenError as error:
        raise PdnError(f"bad FEN tag. {error}") from None
    return under_rule(position, game.tag(HOUSE_RULE_TAG) != "0")


def _squares(text: str) -> tuple[int, ...]:
    """Read 11-15 or c3-d4. There a1 is square 4, and a white square becomes 0, which fits none."""
    return tuple(
        number_at(int(number) - 1, ord("h") - ord(letter)) or 0 if letter else int(number)
        for letter, number in re.findall(r"([a-h]?)([0-9]+)", text.lower())
    )


def _fitting(path: tuple[int, ...], legal: tuple[Move, ...]) -> list[Move]:
    """Give the move with exactly this path, or else those that it is short for."""

    def is_short_for(move: Move) -> bool:
        landings = iter(move.path[1:-1])
        has_ends = (move.path[0], move.path[-1]) == (path[0], path[-1])
        return has_ends and all(square in landings for square in path[1:-1])

    return [move for move in legal if move.path == path] or list(filter(is_short_for, legal))


def _refusal(
    position: Position, ply: int, text: str, path: tuple[int, ...], fits: list[Move]
) -> PdnError:
    if fits:
        return PdnError(f"ambiguous move at ply {ply}: {text}. Write {' or '.join(map(str, fits))}")
    choices = ", ".join(map(str, position.legal_moves)) or "nothing"
    reason = f"{NAMES[position.turn]} can play {choices}"
    if max(path) > 32:
        reason = "This board has 32 squares, so the game is of another variant"
    return PdnError(f"illegal move at ply {ply}: {text[:80]}. {reason}")
