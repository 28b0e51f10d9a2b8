import dataclasses
import doctest
import random

import pytest

from checkers import rules
from checkers.fen import InvalidFenError
from checkers.history import History
from checkers.move import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move
from checkers.rules import START, Position, perft
from tests.commands import assert_refused, module_code, python, starts_java


def test_the_example_in_the_docstring():
    assert tuple(doctest.testmod(rules)) == (0, 3)


def test_perft():
    assert [perft(START, depth) for depth in range(7)] == [1, 7, 49, 302, 1469, 7361, 36768]


@pytest.mark.parametrize(
    ("arguments", "total"),
    [(["7"], "179740"), (["0"], "1"), (["1", "--fen", "W:W29:B22,25"], "0")],
)
def test_the_perft_command(arguments, total):
    result = python("-m", "checkers", "--perft", *arguments)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, total)


def test_only_the_window_starts_java():
    assert not starts_java(module_code("checkers", "--perft", "2"))
    assert not starts_java("from checkers import CheckerBoard; CheckerBoard(['e' * 8] * 8)")


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("B:W18,32:B1,14", "14x23"),
        ("B:W26,27:B22", "22x31"),
        ("B:W14,15,22,23:BK10", "10x17x26x19x10 10x19x26x17x10"),
        ("B:W14,15,24:B10", "10x17 10x19x28"),
        ("B:W6,7,14,15:B2", "2x9x18 2x11x18"),
        ("B:W18:BK4", "4-8"),
        ("B:W29:B1,22,25", "1-5 1-6 22-26 25-30"),
        ("W:W29:B22,25", ""),
        ("B:W10,K18:B14", "14x23"),
    ],
)
def test_legal_moves(fen, moves):
    position = Position.from_fen(fen)
    assert [str(move) for move in position.legal_moves] == moves.split()
    assert position.winner == (None if moves else "b")


def test_1000_random_positions_agree_with_pydraughts():
    draughts = pytest.importorskip("draughts", reason='needs pip install -e ".[test]"')
    chance, jumps = random.Random(4), 0
    for _ in range(1000):
        squares = chance.sample(range(1, 33), chance.randint(2, 24))
        black, red = frozenset(squares[::2]), frozenset(squares[1::2])
        crowned = {s for s in black if s > 28} | {s for s in red if s < 5}
        kings = frozenset(crowned | {s for s in squares if chance.random() < 0.3})
        position = Position(black, red, kings, chance.choice("br"))
        oracle = draughts.Board(variant="english", fen=position.fen())
        theirs = {tuple(move.steps_move): move for move in oracle.legal_moves()}
        assert sorted(theirs) == sorted(move.path for move in position.legal_moves), position.fen()
        if theirs:
            move = chance.choice(position.legal_moves)
            oracle.push(theirs[move.path])
            assert Position.from_fen(oracle.fen) == position.play(move)
            jumps += len(move.captures) > 1
    assert jumps > 50


def test_a_position_never_changes():
    after = START.play("11-15")
    assert START.fen() == "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
    assert len({START, after, START.play("11-15")}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        after.turn = "b"


def test_a_move_from_an_earlier_position_is_refused():
    stale, later = START.parse_move("9-13"), START.play("12-16").play("24-20")
    assert later.parse_move("9-13").path == stale.path
    with pytest.raises(IllegalMoveError, match="another position"):
        later.play(stale)


def test_invalid_illegal_and_ambiguous_moves_are_told_apart():
    position = Position.from_fen("B:W6,7,14,15:B2")
    with pytest.raises(InvalidMoveError):
        position.play("two to nine")
    for move in ("2x9", "2-6", "99-1", Move(position, (2, 18))):
        with pytest.raises(IllegalMoveError, match="Black can play 2x9x18, 2x11x18"):
            position.play(move)
    with pytest.raises(AmbiguousMoveError, match="2x9x18 or 2x11x18"):
        position.play("2x18")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (" b : b 14 , 1 : w k32,18. ", "B:W18,K32:B1,14"),
        ("W:WK1-3:B", "W:WK1,K2,K3:B"),
        ("B:W:B", "B:W:B"),
    ],
)
def test_fen_is_read_loosely_and_written_one_way(text, written):
    assert Position.from_fen(text).fen() == written


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "3 parts"),
        ("R:W1:B2", "B or W, not 'R'"),
        ("B:W1:W2", "the other with B"),
        ("B:W33:B1", "no square 33"),
        ("B:W0:B1", "no square 0"),
        ("B:W5:B1-9", "5 is listed twice"),
        ("B:W9-5:B1", "runs backward"),
        ("B:W1 2:B3", "'1 2' is not a square"),
        ("B:WQ1:B3", "'Q1' is not a square"),
    ],
)
def test_a_bad_fen_names_its_fault(text, words):
    with pytest.raises(InvalidFenError, match=words):
        Position.from_fen(text)


@pytest.mark.parametrize(
    ("arguments", "words"), [(["--fen", "B:W33:B1"], "no square 33"), (["--perft", "-1"], "0 to")]
)
def test_bad_arguments_are_explained(arguments, words):
    result = python("-m", "checkers", *arguments)
    assert result.returncode == 2 and words in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("fen", "move", "result"),
    [
        ("B:WK32:BK1,2", "1-5", "draw"),
        ("B:WK32:BK1,2", "2-6", None),
        ("B:WK6,K32:BK1", "1x10", None),
        ("B:W5:BK6", "6-1", "b"),  # A win comes before a draw.
    ],
)
def test_the_80th_quiet_move(fen, move, result):
    history = History(Position.from_fen(fen), quiet_moves=79)
    assert history.play(history.position.parse_move(move)).result == result


@pytest.mark.parametrize("flag", ["--xray", "--author=N"])
def test_perft_refuses_the_windows_flags(flag):
    assert_refused(python("-m", "checkers", "--plain", "--perft", 1, flag), flag.partition("=")[0])
