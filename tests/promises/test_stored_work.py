"""Homework done in a starter of cf078af still runs, and is still graded.

Each zip is what `python -m sketches new NAME DIR --solution` wrote at that commit, less the images.
Only rabbits.zip keeps the starter's copy of `sketches`. b2fd68b/rabbits.zip is the same of that
commit, with its `sketches` cut down to one file. b2fd68b/graded.zip has the manual's assignment
folder of that commit, a class, and the --out folder that it wrote, with one grade changed by hand.

In ee04c37/, each hand-in is what `pack` wrote in a finished starter. fishtank.zip is the manual's
finished starter, with its wheel cut down. graded.zip is as b2fd68b's, with marks in marks.csv.
04c07c3/graded.zip was marked in `review`. test_marks.py opens each graded.zip.
"""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.commands import python, wait_for

RELEASE = Path(__file__).parent / "cf078af"
TITLES = {"carrotpatch": "Carrot Patch", "checkers": "Checkers.*", "rabbits": "Find the Rabbits"}
LONG = pytest.mark.long
NAMES = ["rabbits", pytest.param("carrotpatch", marks=LONG), pytest.param("checkers", marks=LONG)]


def assert_full_marks(path, *flags):
    result = python("-m", "sketches", "check", path, *flags)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert "Score: 100 / 100" in result.stdout


def assert_graded(name, path):
    """The starter of Checkers asked for less than today's. The changelog says how to grade it."""
    if name == "checkers":
        output = python("-m", "sketches", "check", path).stdout
        assert re.search(r"Score: 9\d", output) and "Fix first: step 1" in output
    else:
        assert_full_marks(path)


@pytest.mark.parametrize("name", NAMES)
def test_work_handed_in_whole(name):
    assert_graded(name, RELEASE / f"{name}.zip")


@pytest.mark.parametrize("name", NAMES)
def test_work_handed_in_as_the_edited_files_alone(name, tmp_path):
    with zipfile.ZipFile(RELEASE / f"{name}.zip") as archive:
        for file in re.findall(r"^- In `(.*?)`", archive.read("HANDOUT.md").decode(), re.MULTILINE):
            (tmp_path / file).write_bytes(archive.read(f"{name}/{file}"))
    assert_graded(name, tmp_path)


@pytest.mark.parametrize("name", TITLES)
def test_the_program_runs_on_todays_sketches(name, tmp_path, open_program):
    with zipfile.ZipFile(RELEASE / f"{name}.zip") as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if n.startswith(f"{name}/")])
    program = open_program("-m", name, "--trace", cwd=tmp_path)
    wait_for(lambda: "--- setup" in program.output or program.process.poll(), "setup")
    program.window(TITLES[name]).close()
    assert program.process.wait(20) == 0, program.output


@pytest.mark.long
def test_a_starter_of_b2fd68b_whole_unpacked_or_as_the_edited_files_alone(tmp_path):
    starter = RELEASE.with_name("b2fd68b") / "rabbits.zip"
    assert_full_marks(starter)
    with zipfile.ZipFile(starter) as archive:
        archive.extractall(tmp_path / "whole")
        for file in ("player.py", "space.py", "board.py", "game.py"):
            archive.extract(f"rabbits/{file}", tmp_path / "alone")
    assert_full_marks(tmp_path / "whole")
    assert_full_marks(tmp_path / "alone")


@pytest.mark.parametrize("name", [*NAMES, pytest.param("carrotpatch-from-scratch", marks=LONG)])
def test_work_that_ee04c37_packed(name):
    assert_full_marks(RELEASE.with_name("ee04c37") / f"{name}-hand-in.zip", "--assignment", name)


def test_a_starter_of_ee04c37_whole_packed_or_as_the_edited_file_alone(tmp_path):
    shutil.unpack_archive(RELEASE.with_name("ee04c37") / "fishtank.zip", tmp_path)
    assert_full_marks(tmp_path)
    assert_full_marks(tmp_path / "hand-in.zip", "--assignment", tmp_path)
    (tmp_path / "alone").mkdir()
    shutil.copy(tmp_path / "fishtank/fish.py", tmp_path / "alone")
    assert_full_marks(tmp_path / "alone", "--assignment", tmp_path)
