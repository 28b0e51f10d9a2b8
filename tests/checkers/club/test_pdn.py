import random
from pathlib import Path

import pytest

from checkers.club.house_rule import is_forced, under_rule
from checkers.club.pdn import files
from checkers.club.pdn.reader import MOST_PLIES, split_games
from checkers.club.pdn.replay import PdnError, replay
from checkers.club.pdn.writer import write_pdn
from checkers.fen import InvalidFenError
from checkers.history import History
from checkers.rules import START, Position
from tests.checkers.table import random_game
from tests.commands import assert_refused, module_code, python, starts_java

RELEASE = Path(__file__).parent / "cf078af"  # Files that the window of that commit wrote.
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
        "1. c3d4 f6e5 2. d4f6 g7e5 *\n",
        f"{MOVES} Black resigns (8-11 would lose) 0-1\n",
        f"{MOVES} 0-1 Black resigns after 8-11 would lose\n",
        f"1. The single corner\n{MOVES} *\n",
        '/FEN "B:W21-32:B1-12"/ 1. 11-15 (/FEN "W:W9:B1"/ 9-5) 22-18 2. 15x22 25x18 *\n',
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
        (
            f"{MOVES} Black resigns after 8-11 would lose *",
            "line 4, at ply 5, 'Black' comes before",
        ),
        (f"{MOVES}\nBlack resigns after\n3. 8-11", "line 5, at ply 5, 'Black' comes before 8-11"),
        (f"{MOVES}Resigns 8-11", "'Resigns' comes before 8-11"),
        (f"{MOVES} 3. 8-11 good 2217 *", "line 4, at ply 6, '2217' is not a move"),
        (f"{MOVES} 3. 8-11 good 2217", "'2217' is not a move"),
        (f"{MOVES} 3. 8-11\ngood 2217\n*", "line 5, at ply 6, '2217' is not a move"),
        (f"{MOVES} good; 3. 8-11 *", "line 4, at ply 5, 'good;' comes before 8-11"),
        ('[Event "a"]\n1. 1115 *', "'1115' is not a move"),
        ('[FEN "B:W21-32:B1-12"]\nPlay 11-15 *', "Put 1. before the first move"),
        ("1. good 11-15 *", "Put 1. before the first move"),
        ('1. 11-15 /FEN "B:W21-32:B1-12"/ 9-13 *', "line 4, at ply 2, /FEN/ changes the board"),
        ('[FEN "B:Wa2:Bc3"] *', "a2 is a white square"),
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
        file.write(content) if content else file.truncate(files.LARGEST_FILE + 1)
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


def test_names_that_we_save_are_read_back_the_same(tmp_path):
    chance = random.Random(0)
    words = ["Zoë", "王伟", "№1", "€5", "ÉÈ", "★", "Łukasz", "김민수", "😀", "charset=cp1252"]
    for _ in range(300):
        tags = {"Event": "".join(chance.choices(words, k=chance.randint(1, 4)))}
        (tmp_path / "a.pdn").write_bytes(write_pdn(History(START), tags).encode())
        assert files.open_game(tmp_path / "a.pdn").tags["Event"] == tags["Event"]


@pytest.mark.parametrize("words", ["Black leads 1-0", "see note *", "see game 1."])
def test_words_that_seem_to_end_a_game_do_not_cut_it_short(words):
    first = outcomes(f"1. 11-15 22-18 {words} 2. 15x22 25x18 *")[0]
    assert first.startswith("line 1, at ply 3,") and "comes before more moves" in first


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


@pytest.mark.parametrize(
    ("fen", "numbered"),
    [("B:Wf6,Kh8:Bb2,a1", "B:W22,K29:B4,8"), ("w:wKb2:b c3", "W:WK8:B11"), ("b:w9:b1", "B:W9:B1")],
)
def test_a_fen_with_letters(fen, numbered):
    assert outcomes(f'[FEN "{fen}"] * /FEN "{fen}"/ *') == [numbered, numbered]


def test_a_second_game_numbered_from_1_is_not_added_to_the_first():
    first = START.play("11-15").play("23-19")
    assert outcomes("1. 11-15 23-19\n1. 9-13") == [first.fen(), START.play("9-13").fen()]


@pytest.mark.parametrize(
    ("tag", "ending", "result"),
    [
        ("", "0-1", "0-1"),
        ('[Result "*"]', "2 \u2013 0", "1-0"),
        ('[result "?"]', "\u00bd-\u00bd", "1/2-1/2"),
        ('[Result "1-1"]', "*", "1/2-1/2"),
        ("", "*", "*"),
    ],
)
def test_a_result_is_kept_from_its_tag_or_from_after_the_moves(tmp_path, tag, ending, result):
    (tmp_path / "a.pdn").write_text(f"{tag} {MOVES} {ending}", encoding="utf-8")
    opened = files.open_game(tmp_path / "a.pdn")
    expected = f'[Result "{result}"]\n[GameType "21"]\n\n{MOVES} {result}\n'
    assert write_pdn(opened.history, opened.tags) == expected


def test_the_longest_game():
    longest = '[FEN "B:WK32:BK1"]' + " 1-5 32-28 5-1 28-32" * (MOST_PLIES // 4)
    endless = longest + " 1-5 32-28 5-1 28-32" * 100_000
    refusal = "it has more than 2,000 plies, which is the limit"
    found = outcomes(f"{longest} *\n{longest} 1-5 *\n{MOVES}\n{endless}\n{GAME}")
    assert found == ["B:WK32:BK1", refusal, END, refusal, END]
    assert outcomes(endless.replace(" 1-5", " words 1-5", 1) + f" *\n{GAME}") == [refusal, END]


def test_verify_honours_the_house_rule(tmp_path):
    (tmp_path / "a.pdn").write_text("1. 11-15 22-18 2. 9-13 *")
    command = ["-m", "checkers", "--verify", tmp_path / "a.pdn"]
    assert python(*command).returncode == 1
    assert python(*command, "--no-forced-capture").returncode == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("nosuch.pdn --verify g.pdn", "FILE.pdn does not go with --verify"),
        ("--best-move --computer red --xray", "--computer does not go with --best-move"),
        ("--best-move --xray", "leave out --xray"),
        ("--verify g.pdn --fen B:W9:B1", "--fen does not go with --verify"),
        ("--perft 1 --level easy", "--level does not go with --perft"),
        ("--plain --no-forced-capture", "does not go with --plain"),
        ("g.pdn --no-forced-capture", "does not go with FILE.pdn"),
        ("--game 2", "name the file"),
        ("--seconds 2", "--best-move"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(flags, words):
    assert_refused(python("-m", "checkers", *flags.split()), words)


@pytest.mark.parametrize(
    ("name", "plies"), [("finished.pdn", 49), ("house-rule.pdn", 2), ("tags.pdn", 4)]
)
def test_a_file_saved_by_the_release_opens_whole(name, plies):
    opened = files.open_game(RELEASE / name)
    assert len(opened.history.line()) - 1 == plies
    assert write_pdn(opened.history, opened.tags) == (RELEASE / name).read_text(encoding="utf-8")


def test_counters_after_a_fen_are_passed_over(tmp_path):
    (tmp_path / "a.pdn").write_text('[FEN "W:W21,K30:B5,9:H0:F2"]\n1... 21-17 *\n')
    assert files.open_game(tmp_path / "a.pdn").history.position.fen() == "B:W17,K30:B5,9"


@pytest.mark.parametrize(("fen", "square"), [("W:W3:B14", 3), ("W:WK3,20:B14,29", 29)])
def test_a_man_on_its_far_row_is_refused_unless_we_saved_it(tmp_path, fen, square):
    (tmp_path / "a.pdn").write_text(f'[FEN "{fen}"]\n*\n')
    with pytest.raises(PdnError, match=f"square {square} would have been crowned"):
        files.open_game(tmp_path / "a.pdn")
    assert f"Write K{square}" in python("-m", "checkers", "--fen", fen, "--perft", 1).stderr
    (tmp_path / "a.pdn").write_text(write_pdn(History(Position.from_fen(fen)), {}))
    assert files.open_game(tmp_path / "a.pdn").history.position.fen() == fen
