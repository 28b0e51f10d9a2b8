import ast
import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from sketches.cli.catalogue import LESSONS
from sketches.homework import blanks
from sketches.homework.assignment import NAMES, load
from sketches.teacher.starter import starter_files
from tests.commands import assert_refused, environment, python, wait_for
from tests.sketches.assignments.homework import solution, write


@pytest.fixture(scope="module")
def bare_venv(tmp_path_factory):
    """A venv that borrows this one's libraries, and cannot see this project."""
    home = tmp_path_factory.mktemp("autograder") / "venv"
    venv.create(home, symlinks=True)
    site = sysconfig.get_path("purelib", "venv", {"base": home})
    write(home / site, {"borrowed.pth": sysconfig.get_path("purelib")})
    assert python("-c", "import sketches", executable=home / "bin/python", cwd=home).returncode == 1
    return home


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_keeps_the_docstrings_and_holds_no_solution(name):
    assignment, files = load(name), starter_files(load(name))
    everything = b"".join(files.values()).decode(errors="ignore")
    assert {path.split("/")[0] for path in files} == {
        name,
        "sketches",
        "images",
        "HANDOUT.md",
        "pyproject.toml",
    }
    for step in assignment.steps:
        assert f"## Step {step.number}: {step.title}" in files["HANDOUT.md"].decode()
        assert b": \n" not in files["HANDOUT.md"]
        for file, names in step.todos.items():
            solved, blank = solution(name)[file], files[f"{name}/{file}"].decode()
            assert blank.count(f"# TODO {step.number}: ") == len(names.split())
            for method in names.split():
                node = blanks.implementation(solved, method)
                assert ast.get_docstring(node, clean=False) in blank
                assert ast.get_source_segment(solved, node) not in everything
    assert json.loads(files["sketches/assignments/handed_out.json"])["files"] == blanks.blank(
        assignment
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_opens_its_window_without_this_package(tmp_path, bare_venv, open_program, name):
    assert python("-m", "sketches", "new", name, tmp_path).returncode == 0
    program = open_program("-m", name, "--trace", executable=bare_venv / "bin/python", cwd=tmp_path)
    wait_for(lambda: "--- setup" in program.output or program.process.poll(), "setup")
    program.window("(Sketch|Find the Rabbits)").close()
    assert program.process.wait(20) == 0, program.output


def test_a_starter_checks_itself_and_makes_no_solution(tmp_path, bare_venv):
    python("-m", "sketches", "new", "rabbits", tmp_path)
    write(tmp_path / "rabbits", {"player.py": solution("rabbits")["player.py"]})
    options = {"executable": bare_venv / "bin/python", "cwd": tmp_path}
    assert python("-m", "sketches", "check", ".", **options).stdout.endswith("Score: 10 / 100\n")
    result = python("-m", "sketches", "new", "rabbits", "x", "--solution", **options)
    assert_refused(result, "does not have the finished")


def test_new_never_overwrites(tmp_path):
    write(tmp_path, {"rabbits/game.py": "mine"})
    assert_refused(python("-m", "sketches", "new", "rabbits", tmp_path), "game.py exists")
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]
    assert python("-m", "sketches", "new", "state", tmp_path).returncode == 0
    assert (tmp_path / "state.py").read_bytes() == LESSONS["state"].read_bytes()
    assert_refused(python("-m", "sketches", "new", "state", tmp_path), "state.py exists")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_writes_results_for_any_submission(bare_venv):
    root = bare_venv.parent
    assert python("-m", "sketches", "gradescope", "rabbits", root / "a.zip").returncode == 0
    with zipfile.ZipFile(root / "a.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & os.X_OK
        assert not [name for name in archive.namelist() if name.startswith("rabbits")]
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)
    for files, score in [({"notes.txt": ""}, 0), (solution("rabbits"), 100)]:
        write(root / "submission", files)
        command = ["bash", root / "source/run_autograder"]
        subprocess.run(command, env=environment(AUTOGRADER_ROOT=root), check=True, cwd="/")
        assert json.loads((root / "results/results.json").read_text())["score"] == score
