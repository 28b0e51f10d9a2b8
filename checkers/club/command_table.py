"""Every command of the club game, in one table that makes both the menus and the keys."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from checkers.club.engine import LEVELS
from checkers.club.house_rule import is_forced
from checkers.rules import NAMES
from sketches.widgets import MenuItem

if TYPE_CHECKING:
    import py5

    from checkers.club.club_game import ClubGame

_KEY_CODES = {  # These keys type no character, so Processing gives Java's code for them.
    "Page Up": {33},
    "Page Down": {34},
    "End": {35, 40},  # 40 is the down arrow, for a laptop with no End key.
    "Home": {36, 38},  # 38 is the up arrow.
    "Left": {37},
    "Right": {39},
}


def command_table(game: ClubGame) -> dict[str, list[MenuItem]]:
    """Return the commands, by the title of their menu. A shortcut here is all that a key needs."""
    files = game.files

    def side(label: str, side: str | None) -> MenuItem:
        choose = partial(game.choose_side, side)
        return MenuItem(label, choose, is_ticked=lambda: game.opponent.settings.side == side)

    def level(name: str) -> MenuItem:
        choose = partial(game.choose_level, name)
        return MenuItem(
            name.title(), choose, is_ticked=lambda: game.opponent.settings.level == name
        )

    def can_go_back() -> bool:
        return game.timeline.index > 0 or game.selection.is_mid_jump()

    def can_go_on() -> bool:
        return game.timeline.moves_ahead > 0

    def turn_page(label: str, step: int, shortcut: str) -> MenuItem:
        can_turn = partial(files.can_turn_page, step)
        return MenuItem(label, partial(files.turn_page, step), shortcut, is_enabled=can_turn)

    return {
        "Game": [
            MenuItem("New", game.new_game),
            MenuItem("Open", files.ask_to_open, "Ctrl+O"),
            MenuItem("Save", files.ask_to_save, "Ctrl+S"),
            MenuItem("Resume", files.ask_to_resume),
            MenuItem("Exit", game.exit_game),
        ],
        "Players": [
            side("Two Players", None),
            *(side(f"Computer Plays {name}", letter) for letter, name in NAMES.items()),
        ],
        "Level": [level(name) for name in LEVELS],
        "Move": [
            MenuItem("Undo", game.undo, "Ctrl+Z", is_enabled=can_go_back),
            MenuItem("Redo", game.redo, "Ctrl+Y", is_enabled=can_go_on),
            MenuItem("Hint", game.ask_for_hint, "H", is_enabled=game.can_hint),
            MenuItem("Step Back", partial(game.go, -1), "Left", is_enabled=can_go_back),
            MenuItem("Step Forward", partial(game.go, 1), "Right", is_enabled=can_go_on),
            MenuItem("Go to Start", game.go_to_start, "Home", is_enabled=can_go_back),
            MenuItem("Go to End", game.go_to_end, "End", is_enabled=can_go_on),
            turn_page("Previous Game of File", -1, "Page Up"),
            turn_page("Next Game of File", 1, "Page Down"),
        ],
        "Options": [
            MenuItem("Turn the Board", game.view.turn, "T", is_ticked=lambda: game.view.is_turned),
            MenuItem(
                "Square Numbers", game.toggle_numbers, "N", is_ticked=lambda: game.shows_numbers
            ),
            MenuItem(
                "Jumping Is Optional",
                game.toggle_house_rule,
                is_ticked=lambda: not is_forced(game.history.position),
            ),
        ],
    }


def command_for_key(processing: py5.Sketch, menus: dict[str, list[MenuItem]]) -> MenuItem | None:
    """Return the enabled command whose shortcut has just been pressed, if there is one."""
    for items in menus.values():
        for item in items:
            if item.shortcut and _is_pressed(processing, item.shortcut) and item.is_enabled():
                return item
    return None


def _is_pressed(processing: py5.Sketch, shortcut: str) -> bool:
    """Return whether the sketch's key is a shortcut such as "Home", "H" or "Ctrl+Z"."""
    if shortcut in _KEY_CODES:
        return processing.key == processing.CODED and processing.key_code in _KEY_CODES[shortcut]
    # Ctrl+A arrives as character 1, Ctrl+B as 2, and so on. A Mac's Cmd+Z arrives as a plain Z.
    letter, key = shortcut[-1], str(processing.key).upper()
    return key == letter or (shortcut.startswith("Ctrl+") and key == chr(ord(letter) - 64))
