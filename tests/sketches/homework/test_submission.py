"""The work is found wherever it is."""

import sys
import unicodedata
import uuid
import zipfile
from dataclasses import replace

import pytest

from sketches import SketchError
from sketches.homework.intake import submission
from sketches.homework.model import limits
from sketches.source.definitions import Definition
from tests.commands import python
from tests.sketches.homework_tools import found_in, ours, solution, under, write, zipped

KIT = ours("rabbits").suite
GOOD = solution("rabbits") | {"player.py": f"# Zoë\n{solution('rabbits')['player.py']}"}
WRONG = GOOD | {"game.py": "class Game: ..."}
READ = {f"rabbits/{name}": text.encode() for name, text in GOOD.items()}
CLUTTER = {
    "__MACOSX/rabbits/._game.py": b"\0\5",
    "rabbits/._game.py": b"\0\5",
    "env/Lib/site-packages/rabbits/game.py": "wrong",
    "sketches/headless.py": "raise SystemExit",
    "sketches/rabbits/game.py": "wrong",
    "conftest.py": "raise SystemExit",
}
RENAMED = {name: text.replace("from rabbits", "from rabbits_ann") for name, text in GOOD.items()}
HALVES = [dict(list(GOOD.items())[start::2]) for start in (0, 1)]


def copies(folder, files):
    return [candidate.files for candidate in found_in(write(folder, files), KIT).candidates]


@pytest.mark.parametrize("prefix", ["", "rabbits/", "José/HW3: Rabbits/", "final\\", "/abs/"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_any_packing_reads_the_same(tmp_path, prefix, encoding):
    files = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in GOOD.items()}
    assert copies(tmp_path, {"a.zip": zipped(files, prefix)}) == [READ]


ONE_COPY = {
    "clutter": READ | CLUTTER,
    "zipped clutter": {"a.zip": zipped(READ | CLUTTER)},
    "a zip beside a loose test": {"a.zip": zipped(READ), "my_test.py": ""},
    "a zip and its unpacked folder": {"a.zip": zipped(READ)} | READ,
    "a zip in a zip": {"a.zip": zipped({"b.ZIP": zipped(READ)})},
    "half in each zip": {"a.zip": zipped(HALVES[0]), "b.zip": zipped(HALVES[1])},
    "renamed beside a starter": under("rabbits_ann/", RENAMED) | under("rabbits/", KIT.blank),
    "uploaded again": {name.replace(".py", "-1.py"): text for name, text in GOOD.items()},
    "saved twice, then uploaded again": {n.replace(".py", " (1)-2.py"): t for n, t in GOOD.items()},
    "uploaded eight times to Canvas": {
        name.replace(".py", f"-{uuid.UUID(int=171)}.py"): text for name, text in GOOD.items()
    },
    "bzip2": {"a.zip": zipped(READ, method=zipfile.ZIP_BZIP2)},
    "lzma": {"a.zip": zipped(READ, method=zipfile.ZIP_LZMA)},
    "beside a broken zip": {"a.zip": b"PK"} | READ,
    "names that lead out": {
        "a.zip": zipped(READ | dict.fromkeys(["rabbits/../../x.py", "rabbits/C:/x.py"], ""))
    },
    "data past the limit": READ | {"rabbits/film.gif": bytes(limits.MOST_BYTES + 1)},
}


@pytest.mark.parametrize("case", ONE_COPY)
def test_one_copy_is_found(tmp_path, case):
    assert copies(tmp_path, ONE_COPY[case]) == [READ]


@pytest.mark.parametrize(
    "files",
    [
        {"a.zip": zipped(WRONG), "game.py": GOOD["game.py"]},
        {"a.zip": zipped(GOOD), "game.py": WRONG["game.py"]},
        {"a.zip": zipped(GOOD | {"messages.py": ""}), "messages.py": GOOD["messages.py"]},
        {"a.zip": zipped(WRONG), "b.zip": zipped(GOOD)},
        WRONG | {"game (1).py": GOOD["game.py"]},
        under("rabbits/", WRONG) | under("rabbits/final/", GOOD),
    ],
    ids=[
        "a corrected file",
        "a stale file",
        "a corrected helper",
        "two zips",
        "a numbered copy",
        "a copy inside",
    ],
)
def test_a_real_choice_gives_both_copies(tmp_path, files):
    found = copies(tmp_path, files)
    assert len(found) == 2 and READ in found


def test_a_corrected_file_gets_its_helper_from_the_zip(tmp_path):
    game = f"from rabbits import extra\n{GOOD['game.py']}"
    files = GOOD | {"game.py": game, "a.zip": zipped(WRONG | {"extra.py": ""})}
    assert READ | {"rabbits/game.py": game.encode(), "rabbits/extra.py": b""} in copies(
        tmp_path, files
    )


def test_a_folder_with_a_librarys_name_is_no_renamed_package(tmp_path):
    work = {"game.py": b"from copy import deepcopy"}
    assert copies(tmp_path, under("copy/", work)) == [under("rabbits/", work)]


@pytest.mark.parametrize(
    ("inner", "handed_in"),
    [
        ("ui/menu.py", "ui/menu.py"),
        ("ui/menu.py", "menu.py"),
        ("ui/menu.py", "menu-1.py"),
        ("ui/game.py", "ui/game.py"),
    ],
)
def test_a_subpackages_file_is_found(tmp_path, inner, handed_in):
    step = replace(KIT.assignment.steps[0], write=(Definition(inner, "show"),))
    assignment = replace(KIT.assignment, steps=(*KIT.assignment.steps, step))
    suite = replace(KIT, assignment=assignment, blank=KIT.blank | {inner: ""})
    [found] = found_in(write(tmp_path, GOOD | {handed_in: "done"}), suite).candidates
    assert found.files == READ | {f"rabbits/{inner}": b"done"}


def test_the_students_own_data_travels_with_the_work(tmp_path):
    data = {"rabbits/words.txt": b"a", "images/mine.png": b"b", "data/levels/1.json": b"c"}
    assert copies(tmp_path, under("hw/", READ | data | {"images/rabbit.png": b"?"})) == [
        READ | data
    ]


def test_a_name_from_macos_is_read(tmp_path):
    """Its zips have UTF-8 names with no flag, and accents apart from their letters."""
    name = unicodedata.normalize("NFD", "Zoë").encode()
    content = zipped(GOOD, "?" * len(name) + "/").replace(b"?" * len(name), name)
    assert found_in(write(tmp_path, {"a.zip": content}), KIT).candidates[0].label == "a.zip/Zoë/"


def damaged(method):
    content = bytearray(zipped({"game.py": GOOD["game.py"]}, method=method))
    content[60:200] = bytes(range(140))
    return bytes(content)


@pytest.mark.parametrize(
    "content",
    [b"", zipped(GOOD)[:999], *map(damaged, (8, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA))],
    ids=["empty", "cut short", "deflate", "bzip2", "lzma"],
)
def test_a_damaged_zip_is_no_work_with_the_reason(tmp_path, content):
    found = found_in(write(tmp_path, {"a.zip": content}), KIT)
    assert not found.candidates and "not a zip that can be" in submission.nothing_found(found, KIT)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else GOOD)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (lambda: {"game.py": b"#" * (limits.MOST_BYTES + 1)}, "more than 20 MB"),
        (lambda: {"work.7z": b"7z"}, "not a zip, so it was not opened"),
        (lambda: {"a.zip": nested(4)}, "more than 3 deep"),
        (lambda: {f"{number}.zip": zipped({}) for number in range(51)}, "more than 50"),
        (lambda: {"a.zip": b"PK\1\2" * 200_001}, "over 200000 files"),
    ],
    ids=["too large", "7z", "too deep", "too many zips", "too many files"],
)
def test_what_we_will_not_read_is_never_a_zero(tmp_path, files, words):
    with pytest.raises(SketchError, match=words):
        copies(tmp_path, files())


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on memory and time")
@pytest.mark.parametrize("method", [8, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_lies_about_its_size_is_refused_under_a_cap(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", method, compresslevel=1) as archive:
        with archive.open("game.py", "w") as file:
            for _ in range(150 if method == zipfile.ZIP_BZIP2 else 25):
                file.write(bytes(1_000_000))
        archive.filelist[0].file_size = 100
    code = f"""
import pathlib, resource
from tests.sketches.homework_tools import found_in, ours
resource.setrlimit(resource.RLIMIT_DATA, (140_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
print(found_in(pathlib.Path({str(tmp_path)!r}), ours("rabbits").suite))
"""
    result = python("-c", code)
    assert "not a zip that can be read" in result.stdout or "more than 20 MB" in result.stderr
