"""A teacher's whole week, from real installs outside the checkout. It needs the package index."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path

import pytest

from carrotpatch.options import HINT
from rabbits.__main__ import HINT as RABBITS_HINT
from sketches.cli.main import COMMANDS
from tests.commands import ROOT, environment, wait_for
from tests.desktop import Program
from tests.reviewing import reviewing
from tests.sketches.homework_tools import MANUAL, fish_tank, write

pytestmark = pytest.mark.long

PROGRAMS = {"carrotpatch": "Carrot Patch", "checkers": "Checkers.*", "rabbits": "Find the Rabbits"}


class Terminal:
    """Runs command lines in a folder, with one install's commands first on the PATH."""

    def __init__(self, folder, commands, **variables):
        self.folder, self.history = folder, []
        self.variables = {
            "PATH": f"{commands}{os.pathsep}{os.environ['PATH']}",
            "SKETCHES_CACHE": folder.parent / "cache",
            **dict.fromkeys(["JAVA_HOME", "PYTHONPATH", "PYTEST_ADDOPTS", "VIRTUAL_ENV"]),
            **variables,
        }
        folder.mkdir(exist_ok=True)

    def run(self, line, status=0):
        self.history.append(line)
        result = subprocess.run(
            shlex.split(line),
            cwd=self.folder,
            env=environment(**self.variables),
            capture_output=True,
            encoding="utf-8",
        )
        output = result.stdout + result.stderr
        assert result.returncode == status and "Traceback" not in output, f"{line}\n{output}"
        return output

    def opens(self, line, title):
        self.history.append(line)
        command, *arguments = shlex.split(line)
        variables = dict(self.variables)
        program = Program(
            variables.pop("DISPLAY"), *arguments, executable=command, cwd=self.folder, env=variables
        )
        try:
            window = program.window(title)
            wait_for(lambda: window.screenshot().getcolors(2) is None, "a picture")
            window.close()
            assert program.process.wait(20) == 0
            assert program.output in ("", f"{HINT}\n", f"{RABBITS_HINT}\n")
        finally:
            program.stop()


@pytest.fixture
def home(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path)  # Each install takes 300 MB.


def follow_the_manual(teacher):
    """Write each file that the page shows, and run each of its commands, in the page's order."""
    blocks = re.findall(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL)
    output = ""
    for file, language, text in blocks:
        if file:
            write(teacher.folder, {file: text})
        elif language == "sh":
            for line in text.splitlines():
                output = teacher.run(line)
        else:
            assert text in output


def do_the_homework(student):
    handout = (student.folder / "HANDOUT.md").read_text("utf-8")
    make, install, run, check = re.search(r"```sh\n(.*?)```", handout, re.DOTALL)[1].splitlines()
    student.run(make)
    student.run(install)
    assert "Score: 0 / 100" in student.run(check, status=1)
    write(student.folder, {"fishtank/fish.py": fish_tank()["fishtank/fish.py"]})
    student.opens(run, "Sketch")
    student.opens(f"{run.split()[0]} fishtank/tank.py", "Sketch")
    assert "Score: 100 / 100" in student.run(check)
    assert "fishtank/fish.py" in student.run(
        check.replace("check .", "web fishtank/tank.py a.html")
    )
    assert "2 passed" in student.run(check.replace("sketches check .", "pytest"))
    assert "Score: 100 / 100" in student.run(check.replace("check .", "pack"))


def gradescope_score(teacher, root, hand_in):
    """The worker is `nobody`, so the folder and the Python must be open to all."""
    root.chmod(0o755)
    shutil.unpack_archive(teacher.folder / "autograder.zip", root / "source")
    shutil.unpack_archive(hand_in, root / "submission")
    with next(root.glob("submission/**/fish.py")).open("a") as file:
        file.write(f"import os\nassert os.getuid() and not os.access('{root}/source', os.R_OK)\n")
    as_root = "" if os.getuid() == 0 else "sudo -E "
    for script in ("setup.sh", "run_autograder"):
        variables = f"AUTOGRADER_ROOT={root} AUTOGRADER_PYTHON=/usr/bin/python3"
        teacher.run(f"{as_root}env {variables} bash {root}/source/{script}")
    teacher.run(f"{as_root}chown -R {os.getuid()} {root}")
    return json.loads((root / "results/results.json").read_bytes())["score"]


def test_a_week_from_the_wheel(home, display):
    teacher = Terminal(home / "teacher", home / "venv/bin", DISPLAY=display)
    teacher.run(f"{sys.executable} -m venv {home / 'venv'}")
    teacher.run(f"python -m pip wheel --no-deps {ROOT}")
    teacher.run(f"python -m pip install {next(teacher.folder.glob('*.whl'))}")
    assert str(home / "venv") in teacher.run("sketches doctor")
    assert "lifecycle" in teacher.run("sketches list")
    teacher.run("sketches snap carrotpatch patch.gif")
    teacher.opens("sketches run classes", "Classes")
    assert "images/rabbit.png" in teacher.run("sketches web carrotpatch patch.html")
    for name, title in PROGRAMS.items():
        teacher.opens(name, title)
        teacher.run(f"sketches new {name} {name}-starter")
    follow_the_manual(teacher)

    folder = shutil.copytree(teacher.folder / "starter", home / "my homework")
    student = Terminal(folder, Path(sys.base_prefix, "bin"), DISPLAY=display)
    do_the_homework(student)

    shutil.copy(folder / "hand-in.zip", teacher.folder / "class/bea.zip")
    teacher.run("sketches grade homework class --out graded")
    with (teacher.folder / "graded/grades.csv").open(encoding="utf-8-sig") as file:
        totals = {row["student"]: row["total"] for row in csv.DictReader(file)}
    assert totals == {"ada": "100", "bea": "100"}
    with reviewing(teacher.folder / "graded", home / "venv/bin/python") as (_, address):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"100 / 100" in opener.open(address).read()
        teacher.history.append("sketches review")
    shutil.copytree(teacher.folder / "graded", teacher.folder / "from-sam")
    assert "no new marks" in teacher.run("sketches merge graded from-sam")
    with tempfile.TemporaryDirectory() as root:
        assert gradescope_score(teacher, Path(root), folder / "hand-in.zip") == 100

    history = "\n".join(teacher.history + student.history)
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    assert set(re.findall(r"\bsketches (\w+)", history)) >= set(COMMANDS)
    assert set(re.findall(r"^\w+", history, re.MULTILINE)) >= set(scripts)


@pytest.mark.parametrize("source", [f"git+{ROOT.as_uri()}", ROOT], ids=["git URL", "clone"])
def test_uv_tool_install(home, display, source):
    places = {"UV_TOOL_DIR": home / "tools", "UV_TOOL_BIN_DIR": home / "bin"}
    teacher = Terminal(home / "teacher", home / "bin", DISPLAY=display, **places)
    teacher.run(f"{sys.executable} -m uv tool install --python {sys.executable} {source}")
    assert str(home / "tools") in teacher.run("sketches doctor")
    teacher.opens("carrotpatch", PROGRAMS["carrotpatch"])
    teacher.run("sketches new rabbits done --solution")
    teacher.run("sketches gradescope rabbits autograder.zip")
    assert "Score: 100 / 100" in teacher.run("sketches check done")


def test_an_install_that_is_made_of_links(home):
    teacher = Terminal(home / "teacher", home / "links/bin")
    teacher.run(f"{sys.executable} -m uv venv --python {sys.executable} {home / 'links'}")
    teacher.run(
        f"{sys.executable} -m uv pip install -p {home / 'links'} --link-mode symlink {ROOT}"
    )
    solution = next(home.glob("links/lib/*/site-packages/rabbits/game.py"))
    assert solution.is_symlink()
    teacher.run("sketches new rabbits done --solution")
    assert "Score: 100 / 100" in teacher.run("sketches check done")
    with (teacher.folder / "done/rabbits/game.py").open("a") as file:
        file.write(f"open({str(solution)!r})\n")
    assert "It tried to read" in teacher.run("sketches check done", status=1)
