"""Short ways to play checkers by clicks."""

import random
import re

from checkers import CheckerGame
from checkers.history import History
from checkers.rules import START, Position
from checkers.squares import centre_of
from sketches.headless import play


def game_at(fen=None, kind=CheckerGame):
    return play(lambda: kind(Position.from_fen(fen) if fen else START))


def click(stage, moves):
    """Click each square in a text such as "11-15 22-18"."""
    place_of = stage.sketch.view.centre_of if hasattr(stage.sketch, "view") else centre_of
    for square in re.findall(r"\d+", moves):
        stage.click(*place_of(int(square)))


def choose(stage, title, label):
    bar = stage.sketch.menu_bar
    stage.click(*bar.title_boxes()[title].centre)
    stage.click(*next(box for item, box in bar.item_boxes() if item.label == label).centre)


def fen(stage):
    return stage.sketch.history.position.fen()


def random_game(seed, start=START):
    """Return the History after each move of a random game, the start included."""
    chance, histories = random.Random(seed), [History(start)]
    while histories[-1].result is None:
        histories.append(histories[-1].play(chance.choice(histories[-1].position.legal_moves)))
    return histories
