"""A sketch's file runs by its path, and py5 starts our way whatever was imported first."""

import pytest

from sketches.cli.catalogue import LESSONS
from tests.commands import ROOT, python
from tests.sketches.homework_tools import write

NO_JAVA = {"JAVA_HOME": None, "PATH": ""}
FILES = {
    "carrotpatch/carrot_patch.py": "Carrot Patch",
    "carrotpatch/wild/wild_patch.py": "Wild Patch",
    "carrotpatch/crowd/crowded_patch.py": "Carrot Patch",
    "checkers/checker_game.py": "Checkers",
    "checkers/club/club_game.py": "Checkers",
    "rabbits/rabbit_finder.py": "Find the Rabbits",
    "sketches/lessons/classes.py": "Classes",
    "sketches/lessons/testing.py": "Testing",
}


@pytest.mark.parametrize("file", FILES)
def test_a_sketchs_file_opens_from_any_folder(open_program, tmp_path, file):
    program = open_program(ROOT / file, cwd=tmp_path, env=NO_JAVA)
    program.window(FILES[file]).close()
    assert (program.process.wait(20), program.output) == (0, "")


def test_every_lesson_ends_in_a_main():
    for path in LESSONS.values():
        assert path.read_text("utf-8").splitlines()[-2] == 'if __name__ == "__main__":'


def test_the_tester_runs_by_its_path(tmp_path):
    result = python(ROOT / "carrotpatch/tester.py", cwd=tmp_path)
    assert (result.returncode, result.stdout.count("PASS")) == (0, 6)


def test_the_package_of_the_running_file_comes_before_an_installed_one(tmp_path):
    main = (
        "import py5, rabbits\nfrom . import near\nprint(rabbits.OWNER, open('data/a.txt').read())"
    )
    files = {
        "rabbits/__init__.py": "OWNER = 'mine'",
        "rabbits/main.py": main,
        "rabbits/near.py": "",
    }
    write(tmp_path, files | {"data/a.txt": "found", "checks/assignment.toml": ""})
    result = python("main.py", cwd=tmp_path / "rabbits")
    assert (result.stdout, result.stderr) == ("mine found\n", "")


def test_a_users_own_py5_options_reach_java(tmp_path):
    code = """
import py5_tools
py5_tools.add_options("-Dmine=yes", "-XX:+UseG1GC")
py5_tools.add_classpath("mine.jar")
import py5, jpype
system = jpype.JClass("java.lang.System")
print(system.getProperty("mine"), "mine.jar" in str(system.getProperty("java.class.path")))
"""
    result = python("-c", code, cwd=write(tmp_path, {"mine.jar": ""}), env=NO_JAVA)
    assert (result.stdout, result.stderr) == ("yes True\n", "")


def test_it_imports_nothing_until_py5_is_wanted_and_can_be_turned_off(tmp_path):
    code = "import sys; print(sorted(sys.modules), len(sys.meta_path))"
    on, off = (python("-c", code, cwd=tmp_path, env={"SKETCHES_STARTUP": v}) for v in (None, "off"))
    (modules, finders), (plain, fewer) = (one.stdout.rsplit(" ", 1) for one in (on, off))
    assert modules == plain and int(finders) == int(fewer) + 1


def test_a_users_file_named_sketches_is_not_run_in_our_place(tmp_path):
    write(tmp_path, {"sketches.py": "print('mine')"})
    code = "import importlib.util; print(importlib.util.find_spec('py5').name)"
    assert python("-c", code, cwd=tmp_path).stdout == "py5\n"
