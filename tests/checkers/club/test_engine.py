import random
from dataclasses import replace

import pytest

from checkers.club.engine import LEVELS, Level, think, transposition_table
from checkers.club.engine.bitboard import Board
from checkers.club.engine.evaluation import WIN, WON, evaluate
from checkers.club.house_rule import under_rule
from checkers.history import History
from checkers.rules import OPPONENT, START, Position
from tests.checkers.table import random_game
from tests.commands import assert_refused, module_code, python, starts_java

POSITIONS = [history.position for seed in range(40) for history in random_game(seed)]


def best(history, depth):
    return think(history, Level(depth, 0, seconds=600), random.Random(0))


def test_the_fast_moves_are_the_rules_moves():
    for position in [*POSITIONS, Position.from_fen("B:W14,15,22,23:BK10")]:
        board = Board.from_position(position)
        fast = map(board.play, board.jumps() or board.steps())
        assert sorted(fast) == sorted(
            Board.from_position(position.play(m)) for m in position.legal_moves
        )


def test_the_evaluation_favours_neither_colour():
    for position in POSITIONS[::7]:
        sets = (position.red, position.black, position.kings)
        turned = Position(*(frozenset(33 - n for n in s) for s in sets), OPPONENT[position.turn])
        assert evaluate(Board.from_position(position)) == evaluate(Board.from_position(turned))


def test_it_gives_one_man_to_win_two():
    analysis = best(History(Position.from_fen("W:WK1,25,28,29,32:B4,5,11,18,20")), 8)
    gains = [len(move.captures) for move in analysis.line[:3]]
    assert gains == [0, 1, 2]


def test_it_finds_a_win_and_its_length():
    analysis = best(History(Position.from_fen("B:WK29:BK18")), 10)
    assert str(analysis.line[0]) == "18-22" and analysis.score > WON


def test_it_knows_the_draw_rules():
    ahead = Position.from_fen("B:WK32:BK1,K2,3")
    assert best(History(ahead, quiet_moves=79), 6).line[0].path[0] == 3
    history = History(Position.from_fen("W:WK32:BK1,K2,K3"))
    for move in ("32-28", "1-5", "28-32", "5-1", "32-28", "1-5", "28-32", "5-1", "32-27", "1-5"):
        history = history.play(history.position.parse_move(move))
    analysis = best(history, 6)
    assert (str(analysis.line[0]), analysis.score) == ("27-32", 0)


def test_under_the_house_rule_it_may_decline_a_jump():
    with_jumps = [
        under_rule(p, forced_capture=False) for p in POSITIONS if p.jumps() and p.steps()
    ][:60]
    takes = [bool(best(History(position), 4).line[0].captures) for position in with_jumps]
    assert 30 < sum(takes) < 60


def test_games_vary():
    level = replace(LEVELS["hard"], deepest=5)
    openings = {str(think(History(START), level, random.Random(n)).line[0]) for n in range(20)}
    assert len(openings) > 1


def test_the_table_is_bounded(monkeypatch):
    monkeypatch.setattr(transposition_table, "MOST_ENTRIES", 100)
    table = transposition_table.TranspositionTable()
    for board in range(1000):
        table.store(board, depth=1, alpha=0, beta=9, ply=0, score=5, best_move=0)
    assert len(table) <= 100 and 999 in table


def test_the_table_tells_bounds_from_exact_scores_and_counts_a_win_from_its_board():
    table = transposition_table.TranspositionTable()
    for board, score in enumerate([-20, 0, 20, WIN - 5]):
        table.store(board, depth=3, alpha=-10, beta=10, ply=2, score=score, best_move=0)

    def usable(depth, alpha, beta):
        return [entry.usable_score(depth, alpha, beta, ply=4) for entry in table.values()]

    assert usable(3, -10, 10) == [-20, 0, 20, WIN - 7]
    assert usable(3, -30, 30) == [None, 0, None, WIN - 7]
    assert usable(4, -10, 10) == [None] * 4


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
