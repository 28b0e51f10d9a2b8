"""A starter as a student gets it: its handout, an editor's Run, and plain pytest."""

import ast
import contextlib
import io
import json
import re
import shlex
import zipfile

import pytest

from carrotpatch.options import HINT
from sketches.source import definitions
from sketches.teacher.authoring.starter import starter_files
from tests.commands import ROOT, assert_refused, python, wait_for
from tests.sketches.assignments.test_scores import BY_NAME
from tests.sketches.homework_tools import ours, solution, suite_of, under, write
from tests.sketches.runtime.debug_client import DebugClient
from tests.sketches.teacher import venvs


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    """A Carrot Patch starter after its handout's set-up, and the options that run its Python."""
    folder = tmp_path_factory.mktemp("student") / "my homework"
    write(folder, starter_files(ours("carrotpatch"), suite_of("carrotpatch")))
    lines = re.search(r"```sh\n(.*?)```", (folder / "HANDOUT.md").read_text("utf-8"), re.S)[1]
    make, install, _, check = map(shlex.split, lines.splitlines())
    executable, _ = venvs.bare(folder / make[-1])
    options = {"executable": executable, "cwd": folder, "env": venvs.OFFLINE}
    assert python(*install[1:], **options).returncode == 0
    assert "Score: 0 / 100\nFix first: step 1" in python(*check[1:], **options).stdout
    return folder, options


def do_the_work(folder, *edits):
    write(folder, under("carrotpatch/", solution("carrotpatch", *edits)))


@pytest.mark.long
def test_the_sketchs_file_opens_from_another_folder(student, open_program, tmp_path):
    folder, options = student
    do_the_work(folder, ("carrot_patch.py", '"Carrot Patch")', '"My own")'))
    program = open_program(folder / "carrotpatch/carrot_patch.py", **options | {"cwd": tmp_path})
    program.window("My own").close()
    assert (program.process.wait(20), program.output.removeprefix(f"{HINT}\n")) == (0, "")
    assert python(folder / "carrotpatch/wolf.py", **options | {"cwd": tmp_path}).stderr == ""


@pytest.mark.long
def test_f5_in_vs_code_stops_at_a_breakpoint(student, display):
    pytest.importorskip("debugpy", reason='needs pip install -e ".[test]"')
    folder, options = student
    do_the_work(folder)
    text = (
        (folder / ".vscode/launch.json")
        .read_text()
        .replace("${workspaceFolder}", folder.as_posix())
    )
    settings = json.loads(text)["configurations"][0] | {"python": str(options["executable"])}
    file = folder / "carrotpatch/button.py"
    line = file.read_text().split("\n").index("        self.processing.stroke(0)") + 1
    with contextlib.closing(DebugClient(display)) as client:
        client.launch(settings, file, [line])
        assert client.value(client.stop(), "self.label") == "'Plant Carrots'"


def test_plain_pytest_runs_the_checks_with_our_messages(student):
    folder, options = student
    do_the_work(folder, ("carrot_patch.py", "self.text_size(14)", "self.text_size(15)"))
    write(folder, {"carrotpatch/test_mine.py": "def test_mine(package): assert package.Wolf.TYPE"})
    result = python("-m", "pytest", **options | {"env": {"PYTEST_ADDOPTS": None}})
    assert re.search(r"= 1 failed, \d\d passed in", result.stdout), result.stdout
    assert "Step 1, The window\nDid:      Started CarrotPatch, and" in result.stdout
    assert "Look at:  CarrotPatch.s" in result.stdout and "site-packages" not in result.stdout


def test_a_breakpoint_under_check_points_to_pytest_where_it_stops(student):
    folder, options = student
    do_the_work(
        folder,
        ("wolf.py", "        self.set_x(rabbit", "        breakpoint()\n        self.set_x(rabbit"),
    )
    output = python("-m", "sketches", "check", ".", "--step", 12, **options).stdout
    assert "`python -m pytest`" in " ".join(output.split()) and "Line:     breakpoint()" in output
    options = options | {"env": {"PYTEST_ADDOPTS": None}, "stdin": "p rabbit.get_x()\nc\n"}
    result = python("-m", "pytest", "-k", "test_letting_go", **options)
    assert result.returncode == 0 and "(Pdb) 500" in result.stdout


def test_its_wheel_leaves_a_full_install_alone(student, tmp_path):
    folder, _ = student
    executable, site = venvs.bare(tmp_path / "venv")
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path).returncode == 0
    venvs.pip(executable, "install", "-I", "--no-deps", *tmp_path.glob("*.whl"), cwd=ROOT)

    def contents():
        return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}

    before = contents()
    venvs.pip(executable, "install", "-r", "requirements.txt", cwd=folder)
    assert contents().items() > before.items()
    result = python("-m", "sketches", "grade", "--help", executable=executable, cwd=tmp_path)
    assert result.returncode == 0


@pytest.mark.parametrize("name", BY_NAME)
def test_our_starters_are_small_keep_the_docstrings_and_hold_no_solution(name):
    files = starter_files(ours(name), suite_of(name))
    assert len(files) <= 45
    with zipfile.ZipFile(io.BytesIO(files[files["requirements.txt"].decode()[2:-1]])) as wheel:
        inside = {path: wheel.read(path) for path in wheel.namelist()}
    assert not [path for path in inside if re.search("/(assignments|teacher)/", path)]
    [metadata] = [text for path, text in inside.items() if path.endswith("METADATA")]
    assert b"py5==" in metadata and not re.search(b"jinja|yaml|tqdm", metadata)
    handout = files.pop("HANDOUT.md").decode()
    headings = {f"#{text.lower()}" for text in re.findall(r"^#+ (.*)", handout, re.M)}
    assert set(re.findall(r"]\((?!http)(.*?)\)", handout)) <= headings | files.keys()
    everything = b"".join([*files.values(), *inside.values()]).decode(errors="ignore") + handout
    for step in ours(name).assignment.steps:
        for file, method in step.write:
            solved = ours(name).solution[file]
            node = dict(definitions.functions(ast.parse(solved)))[method]
            if len(node.body) > 1 or not ast.get_docstring(node):
                assert ast.get_source_segment(solved, node) not in everything
            if file in suite_of(name).blank:
                blank = files[f"{ours(name).assignment.package}/{file}"].decode()
                assert (
                    ast.get_docstring(node, clean=False) in blank
                    and f"TODO {step.number}:" in blank
                )


@pytest.mark.parametrize("name", ["carrotpatch", "checkers", "rabbits"])
@pytest.mark.long
def test_our_starters_open_untouched(student, tmp_path, open_program, name):
    write(tmp_path, starter_files(ours(name), suite_of(name)))
    program = open_program("-m", name, "--trace", **student[1] | {"cwd": tmp_path})
    wait_for(lambda: "--- setup" in program.output or program.process.poll(), "setup")
    program.window("(Sketch|Find the Rabbits)").close()
    assert program.process.wait(20) == 0, program.output


def test_the_handouts_stubs_work_when_they_are_pasted(tmp_path):
    name = "carrotpatch-from-scratch"
    files = starter_files(ours(name), suite_of(name))
    shown = r"in `(\S+)`:\n\n```python\n(.*?)```"
    stubs = re.findall(shown, files["HANDOUT.md"].decode(), re.DOTALL)
    assert len(stubs) > 10
    for file, code in stubs:
        files[file] = files.get(file, b"") + code.encode()
    modules = ", ".join(file.removesuffix(".py").replace("/", ".") for file, _ in stubs)
    assert python("-c", f"import {modules}", cwd=write(tmp_path, files)).stderr == ""


@pytest.mark.parametrize(
    "command", ["-m sketches run carrotpatch/mine.py", "-m carrotpatch.mine", "carrotpatch/mine.py"]
)
def test_an_unfinished_starter_names_the_step_that_creates_a_module(tmp_path, command):
    name = "carrotpatch-from-scratch"
    write(tmp_path, starter_files(ours(name), suite_of(name)))
    write(tmp_path, {"carrotpatch/mine.py": "from carrotpatch.wolf import Wolf"})
    assert_refused(python(*command.split(), cwd=tmp_path), "no wolf.py yet", "step 7 (Wolves)")


def test_running_a_file_that_a_step_creates_names_that_step(tmp_path):
    name = "carrotpatch-from-scratch"
    write(tmp_path, starter_files(ours(name), suite_of(name)))
    result = python("-m", "sketches", "run", "carrotpatch/rabbit.py", cwd=tmp_path)
    assert_refused(result, "step 5 (Rabbits)")
