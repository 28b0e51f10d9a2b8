import random
from dataclasses import replace

import pytest

from checkers.club.bitboard import after_jumps, after_steps, board_of, jumpers
from checkers.club.engine import LEVELS, Level, think
from checkers.club.evaluation import evaluate
from checkers.club.house_rule import under_rule
from checkers.club.search import WON
from checkers.club.table import MOST_ENTRIES, Table
from checkers.history import History
from checkers.rules import OPPONENT, START, Position
from tests.checkers.table import random_game
from tests.commands import assert_refused, module_code, python, starts_java

POSITIONS = [history.position for seed in range(40) for history in random_game(seed)]


def best(history, depth):
    return think(history, Level(depth, 0, seconds=600), random.Random(0))


def test_the_fast_moves_are_the_rules_moves():
    for position in [*POSITIONS, Position.from_fen("B:W14,15,22,23:BK10")]:
        board = board_of(position)
        fast = after_jumps(board, jumpers(*board)) or after_steps(board)
        assert sorted(fast) == sorted(board_of(position.play(m)) for m in position.legal_moves)


def test_the_evaluation_favours_neither_colour():
    for position in POSITIONS[::7]:
        sets = (position.red, position.black, position.kings)
        turned = Position(*(frozenset(33 - n for n in s) for s in sets), OPPONENT[position.turn])
        assert evaluate(board_of(position)) == evaluate(board_of(turned))


def test_it_gives_one_man_to_win_two():
    thought = best(History(Position.from_fen("W:WK1,25,28,29,32:B4,5,11,18,20")), 8)
    gains = [len(move.captures) for move in thought.line[:3]]
    assert gains == [0, 1, 2]


def test_it_finds_a_win_and_its_length():
    thought = best(History(Position.from_fen("B:WK29:BK18")), 10)
    assert str(thought.line[0]) == "18-22" and thought.score > WON


def test_it_knows_the_draw_rules():
    ahead = Position.from_fen("B:WK32:BK1,K2,3")
    assert best(History(ahead, quiet_moves=79), 6).line[0].path[0] == 3
    history = History(Position.from_fen("W:WK32:BK1,K2,K3"))
    for move in ("32-28", "1-5", "28-32", "5-1", "32-28", "1-5", "28-32", "5-1", "32-27", "1-5"):
        history = history.play(history.position.parse_move(move))
    thought = best(history, 6)
    assert (str(thought.line[0]), thought.score) == ("27-32", 0)


def test_under_the_house_rule_it_may_decline_a_jump():
    with_jumps = [under_rule(p, False) for p in POSITIONS if p.jumps() and p.steps()][:60]
    takes = [bool(best(History(position), 4).line[0].captures) for position in with_jumps]
    assert 30 < sum(takes) < 60


def test_games_vary():
    level = replace(LEVELS["hard"], deepest=5)
    openings = {str(think(History(START), level, random.Random(n)).line[0]) for n in range(20)}
    assert len(openings) > 1


def test_the_table_is_bounded():
    table = Table.fromkeys(range(MOST_ENTRIES + 1))
    table.make_room()
    assert len(table) < MOST_ENTRIES * 0.6 and MOST_ENTRIES in table


@pytest.mark.parametrize(
    ("arguments", "status", "last"),
    [
        (["--fen", "B:W15,24,29:B10", "--seconds", "0.1"], 0, "10x19x28"),
        (["--fen", "W:W29:B22,25"], 1, "Red has no legal move."),
    ],
)
def test_best_move(arguments, status, last):
    result = python("-m", "checkers", "--best-move", *arguments)
    assert (result.returncode, (result.stdout + result.stderr).splitlines()[-1]) == (status, last)


def test_best_move_does_not_go_with_perft():
    assert_refused(python("-m", "checkers", "--best-move", "--perft", 2), "--perft")


def test_best_move_starts_no_java():
    assert not starts_java(module_code("checkers", "--best-move", "--seconds", "0.01"))
