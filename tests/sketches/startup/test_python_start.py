"""A sketch's file runs by its path, and py5 starts our way whatever was imported first."""

import re

import pytest

from sketches.cli.catalogue import LESSONS
from sketches.startup.wheel_files import start_up_files
from tests.commands import ROOT, python
from tests.sketches.homework_tools import solution, under, write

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
@pytest.mark.long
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


ORDINARY = {
    "a file named as its folder": {
        "game/main.py": "from game import Game; print(Game)",
        "game/game.py": "class Game: pass",
    },
    "a folder named as a library": {"yaml/main.py": "import yaml; print(yaml.safe_load('[1]'))"},
    "a package that is not on the path": {"mine/main.py": "import mine"},
    "a sketch beside a file named as its folder": {
        "game/main.py": "from game import Game; print(Game)",
        "game/game.py": "def Game():\n    import py5",
    },
}


def outputs_with_the_hook_on_and_off(*arguments):
    results = (python(*arguments, env={"SKETCHES_STARTUP": value}) for value in (None, "off"))
    return [re.sub("0x.*", "", result.stdout + result.stderr) for result in results]


@pytest.mark.parametrize("kind", ORDINARY)
def test_an_ordinary_program_imports_as_it_does_with_the_hook_off(tmp_path, kind):
    main = write(tmp_path, ORDINARY[kind]) / next(iter(ORDINARY[kind]))
    main.with_name("__init__.py").touch()
    on, off = outputs_with_the_hook_on_and_off(main)
    assert on == off != ""


def test_a_sketch_imports_its_own_package_unless_python_is_isolated(tmp_path):
    files = {"__init__.py": "", "main.py": "import rabbits.view", "view.py": "import sketches"}
    main = write(tmp_path / "rabbits", files) / "main.py"
    on, off = outputs_with_the_hook_on_and_off(main)
    assert on == "" and "No module named 'rabbits.view'" in off
    assert outputs_with_the_hook_on_and_off("-I", main) == [off, off]


def test_the_start_file_does_what_the_import_line_does(tmp_path):
    files = start_up_files("ours")
    write(tmp_path, files)
    code = "import pkgutil, sys; n = len(sys.meta_path); {0}; {0}; print(len(sys.meta_path) - n)"
    entry = f"pkgutil.resolve_name({files['ours.start'].decode().strip()!r})()"
    for line in (entry, files["ours.pth"].decode().strip()):
        assert python("-S", "-c", code.format(line), cwd=tmp_path).stdout == "1\n"


@pytest.mark.parametrize(
    "command", ["sketches doctor", "sketches snap carrotpatch a.png", "sketches check work"]
)
@pytest.mark.long
def test_a_home_folder_that_cannot_be_written_does_not_matter(tmp_path, command):
    # A file in the home folder's place stops root as well.
    write(tmp_path, {"home": ""} | under("work/rabbits/", solution("rabbits")))
    env = dict.fromkeys(["HOME", "USERPROFILE"], tmp_path / "home") | {"SKETCHES_HEADLESS": 1}
    result = python("-m", *command.split(), cwd=tmp_path, env=env | {"XDG_CACHE_HOME": None})
    assert (result.returncode, result.stderr) == (0, "")
