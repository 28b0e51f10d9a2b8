import random

import pytest

from checkers.club import files, pdn_tokens
from checkers.club.house_rule import is_forced, under_rule
from checkers.club.pdn_reader import split_games
from checkers.club.pdn_replay import replay
from checkers.club.pdn_tokens import PdnError
from checkers.club.pdn_writer import write_pdn
from checkers.fen import InvalidFenError
from checkers.history import History
from checkers.rules import START, Position
from tests.checkers.table import random_game
from tests.commands import module_code, python, starts_java

MOVES = "1. 11-15 22-18 2. 15x22 25x18"
GAME = f'[Event "Zoë"]\n[Result "1-0"]\n{MOVES} 1-0\n'
END = START.play("11-15").play("22-18").play("15x22").play("25x18").fen()


def outcomes(text):
    found = []
    for game in split_games(text):
        try:
            found.append(replay(game).position.fen())
        except PdnError as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        MOVES + "\n",
        f"Club night 2024-05-01, round 1-2 (open\n\n{GAME}Printed on 3-4-24\n",
        f"Game one: {MOVES} *\n",
        f"(c) 2024 My club\n{GAME}",
        f"12-14 May\n{GAME}",
        f"The 11-15 22-18 opening\n{GAME}",
        f"The 11-15 22-18 opening\n{MOVES} *\n",
        f"Game 2\n{MOVES}\nPage 1 of 3, printed 2024-05-01\n",
        '[Event "a"]\n1 11-15 22-18\n2 15x22 25x18\n',
        "1) 11-15 (see game 1) 22-18 2) 15x22 25x18\n",
        GAME.upper(),
        GAME.replace("\n", "\n\n"),
        GAME.replace('"Zoë"', "\u201cZoë\u201d").replace("-", "\u2013").replace("x", "\u00d7"),
        GAME.replace('"Zoë"', r'"a \"b\"] c\\"'),
        "1.11 - 15 1... 22-\n18 2\u2026 15 X 22 25:18 \u00bd-\u00bd\n",
        "% 9-13\n1. 11-15! $1 (1. 9-13 (1. 9-14 *) {)} 21-17) 22-18!? ; 9-13\n"
        "15-22* {a\n(b} 25x18 2-0\n",
        "1. 11x15 22-18 2. 15x22 25x18Redresigned. 1-1\n",
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5 0-1\n",
    ],
)
def test_other_ways_to_write_a_game(text):
    assert outcomes(text + text) == [END, END]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_ways_to_save_it(tmp_path, encoding, line_end):
    (tmp_path / "a.pdn").write_bytes(GAME.replace("\n", line_end).encode(encoding))
    opened = files.open_game(tmp_path / "a.pdn")
    assert (opened.history.position.fen(), opened.tags["Event"]) == (END, "Zoë")


@pytest.mark.parametrize("moves", ["10x19x28", "10x28", "1. 10x19 19x28", "10-19-28"])
def test_a_multi_jump_in_any_form(moves):
    assert outcomes(f'[FEN "B:W15,24,29:B10."] {moves}') == ["W:W29:B28"]


def test_positions_with_no_moves_and_play_past_a_draw():
    assert outcomes('[FEN "B:W9:B1"]\n\n[FEN "W:W9:B2"]') == ["B:W9:B1", "W:W9:B2"]
    assert outcomes('[FEN "B:WK32:BK1"]' + " 1-5 32-28 5-1 28-32" * 5) == ["B:WK32:BK1"]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("1. 11-15 22-18 2. 9-13", "illegal move at ply 3: 9-13. Black can play 15x22"),
        ('[FEN "B:W6,7,14,15:B2"] 2x18', "ambiguous move at ply 1: 2x18"),
        ('[FEN "B:W15,24:B10"] 10x19', "unfinished jump"),
        ('[FEN "B:W33:B1"] *', "no square 33"),
        ('[GameType "20"] 1. 32-28', "another variant"),
        ('[Variant "Russian"] 1. c3-d4', "another variant"),
        ("1. 33-28", "another variant"),
        ("1. 11-15 22-", "at ply 2, '22-' is not a move"),
        ("1. 11-15 then 22-", "at ply 2, '22-' is not a move"),
        ("1. 11-15 22 18", "at ply 2, '22' is not a move"),
        ('[Event "a"]\nMoves: 11-15 22-18', "Put 1. before the first move"),
        ("Moves: 11-15 23-19\n9-14 22-17 *", "Put 1. before the first move"),
        ("1. 11-15 {never closed", "no closing }"),
        ("1. 11-15 (22-18", "no closing )"),
        ("1. 11-15 )", "has no ("),
        ("1. 11-15 " + "(" * 101 + ")" * 101, "more than 100 deep"),
        ("[FEN B:W9:B1] 1. 11-15", "is not a tag"),
    ],
)
def test_a_bad_game_hides_no_other(bad, words):
    first, second, third = outcomes(f"{GAME}{bad}\n{GAME.replace('25x18', '25x18 {}')}")
    assert first == third == END and words in second


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a plain text"),
        (b"Dear Ann,", "no checkers game"),
        (None, "over 50 MB"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, words):
    with (tmp_path / "a.pdn").open("wb") as file:
        file.write(content) if content else file.truncate(pdn_tokens.LARGEST_FILE + 1)
    for arguments in (["--verify"], []):
        result = python("-m", "checkers", *arguments, tmp_path / "a.pdn")
        assert (
            result.returncode == 1 and words in result.stderr and "Traceback" not in result.stderr
        )


def test_verify(tmp_path):
    path = tmp_path / "a.pdn"
    path.write_text(GAME, encoding="utf-8")
    assert not starts_java(module_code("checkers", "--verify", str(path)))
    path.write_text(f"1. 11-17 *\n{GAME}", encoding="utf-8")
    result = python("-m", "checkers", "--verify", path)
    first, second = result.stdout.splitlines()
    assert (result.returncode, second) == (1, f"2: {END}")
    assert first.startswith("1: error: illegal move at ply 1: 11-17")
    assert "Choose from 1 to 2" in python("-m", "checkers", path, "--game", 3).stderr


def test_the_saved_format():
    history = History(under_rule(Position.from_fen("W:W18,32:B1,14"), forced_capture=False))
    for move in ("32-28", "14x23"):
        history = history.play(history.position.parse_move(move))
    assert write_pdn(history, {"Black": 'A "B"'}) == (
        '[Black "A \\"B\\""]\n[Result "*"]\n[GameType "21"]\n[SetUp "1"]\n'
        '[FEN "W:W18,32:B1,14"]\n[ForcedCapture "0"]\n\n1... 32-28 2. 14x23 *\n'
    )


@pytest.mark.parametrize("seed", range(30))
def test_save_then_open_gives_the_same_game(tmp_path, seed):
    chance = random.Random(seed)
    start = under_rule(START.play("9-13") if seed % 3 else START, forced_capture=bool(seed % 2))
    history = chance.choice(random_game(seed, start))
    pieces = [*'"\\][{}();%* \u201d\u2013', "مريم", "小明", "1-0"]
    tags = {side: "".join(chance.choices(pieces, k=9)) for side in ("Black", "White")}
    files.save_game(tmp_path / "a.pdn", history, tags)
    opened = files.open_game(tmp_path / "a.pdn")
    assert [h.position for h in opened.history.line()] == [h.position for h in history.line()]
    assert tags.items() <= opened.tags.items() and opened.is_last
    assert is_forced(opened.history.position) == bool(seed % 2)


def test_fuzzed_text_gets_only_our_own_errors():
    chance, seen = random.Random(0), set()
    scraps = [*'[]{}()"\\%;$*.:,-xKWB\n 0123456789²٣\u0131ßa', "9" * 5000, '[FEN "', "1-0"]

    def damaged(text):
        letters = list(text)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.randint(0, 2)] = [chance.choice(scraps)]
        return "".join(letters)

    for _ in range(4000):
        seen.update(outcomes(damaged(f'{GAME}[FEN "B:W15,24:BK10"] (1. c3-d4) 10x28 *')))
        try:
            position = Position.from_fen(damaged("B:W18,K32:B1-3,14"))
        except InvalidFenError:
            continue
        assert Position.from_fen(position.fen()) == position
    assert END in seen and len(seen) > 100
