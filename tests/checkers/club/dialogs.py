"""Short ways to answer the club game's dialogs, and to see what it has put on disk."""

from checkers.club.pdn.files import open_game
from checkers.club.timeline import Timeline
from tests.checkers.table import choose


def answer(stage, label):
    dialog = stage.sketch.dialog
    buttons = [dialog.ok, *(button for _, button in dialog.buttons)]
    stage.click(*next(button for button in buttons if button.label == label).box.centre)


def offered(stage):
    """Return the length of each game in the open Resume dialog, such as "4 moves"."""
    return [choice.label.split("  \u00b7  ")[1] for choice, _ in stage.sketch.dialog.rows]


def resume(stage, row):
    choose(stage, "Game", "Resume")
    stage.click(*stage.sketch.dialog.rows[row][1].centre)


def moves(timeline):
    return " ".join(str(history.last_move) for history in timeline.line[1:])


def games_in(folder):
    """Return the moves of each file below a folder."""
    histories = [open_game(path).history for path in folder.rglob("*.pdn")]
    return sorted(moves(Timeline.ending_at(history)) for history in histories)
