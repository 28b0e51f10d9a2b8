"""Two windows are used at random. After each action, every move that was shown is on disk."""

import contextlib
import functools
import random
from collections import Counter

import pytest

from checkers.club.club_game import ClubGame
from checkers.club.pdn.reader import split_games
from checkers.rules import START
from tests.checkers.club.dialogs import moves
from tests.checkers.club.test_pdn import GAME
from tests.checkers.table import game_at

WEIGHTS = {"move": 40, "Undo": 6, "Redo": 3, "Go to Start": 2, "Go to End": 2, "New": 2}
WEIGHTS |= {"Jumping Is Optional": 4, "open": 2, "Resume": 6, "save": 2, "close": 0.5, "kill": 0.5}


@functools.cache
def games_of(content):
    """Return each game as its start and its moves, with a space after each."""
    games = split_games(content.decode())
    return [" ".join([game.tag("FEN") or START.fen(), *game.moves, ""]) for game in games]


def act(action, game, chance, folder):
    if action == "move":
        if game.result is None:
            for square in chance.choice(game.history.position.legal_moves).path:
                game.click_square(square)
    elif action == "open":
        game.files.open(chance.choice(sorted(folder.glob("*.pdn"))))
    elif action == "save":
        game.files.save(folder / f"{chance.randrange(4)}.pdn")
    else:
        items = {item.label: item for menu in game.menu_bar.menus.values() for item in menu}
        if items[action].is_enabled():
            items[action].action()
    dialog, game.dialog = game.dialog, None  # It never agrees to replace a file.
    if dialog is not None and dialog.rows:
        chance.choice(dialog.rows[:3])[0].action()


@pytest.mark.parametrize("seed", range(2))
def test_no_shown_move_goes_missing(tmp_path, seed):
    chance, shown, done = random.Random(seed), set(), Counter()
    (tmp_path / "given.pdn").write_text(GAME, encoding="utf-8")
    with contextlib.ExitStack() as first, contextlib.ExitStack() as second:
        windows = {w: w.enter_context(game_at(kind=ClubGame)).sketch for w in (first, second)}
        for action in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=400):
            window = chance.choice([first, second])
            game = windows[window]
            done[action] += 1
            if action in ("close", "kill"):
                if action == "kill":
                    game.autosave.close = lambda: None
                window.close()
                windows[window] = window.enter_context(game_at(kind=ClubGame)).sketch
            else:
                act(action, game, chance, tmp_path)
            if len(game.timeline.line) > 1:
                shown.add(f"{game.timeline.line[0].position.fen()} {moves(game.timeline)} ")

            game.autosave.store.finish_writing()  # This is when the fewest files are left.
            on_disk = [g for path in tmp_path.rglob("*.pdn") for g in games_of(path.read_bytes())]
            missing = [line for line in shown if not any(g.startswith(line) for g in on_disk)]
            assert not missing, action
    assert len(shown) > 100 and done["close"] + done["kill"] > 0
