import subprocess
import sys

from tests.commands import ROOT, environment, python

MAKE_ONE = "from sketches.startup import scratch; print(scratch.folder().name, flush=True)"


def temporary(folder):
    return dict.fromkeys(["TMPDIR", "TEMP", "TMP"], folder)


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_run_leaves_no_temporary_files(tmp_path):
    code = """
import carrotpatch, os, pathlib
from sketches.headless import play
with play(carrotpatch.CarrotPatch) as stage:
    stage.step()
    print(any(pathlib.Path(os.environ["TMPDIR"]).glob("papplet-scratch-*/*.tmp")))
"""
    result = python("-c", code, env=temporary(tmp_path))
    assert result.stdout == "True\n", result.stderr  # Java's copy of the font.
    if sys.platform == "win32":  # There the next launch removes it.
        python(
            "-c",
            f"{MAKE_ONE}; scratch.remove()",
            env=temporary(tmp_path),
        )
    assert names(tmp_path) == set()


def test_a_folder_is_swept_once_its_owner_is_killed_and_not_before(tmp_path):
    env = temporary(tmp_path)
    command = [sys.executable, "-c", f"{MAKE_ONE}; input()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment(**env), **pipes) as owner:
        first = owner.stdout.readline().strip()
        second = python("-c", MAKE_ONE, env=env).stdout.strip()
        assert names(tmp_path) == {first, second}
        owner.kill()
        owner.communicate()
    third = python("-c", MAKE_ONE, env=env).stdout.strip()
    assert names(tmp_path) == {third}


def test_a_folder_of_another_name_is_left_alone(tmp_path):
    others = {"papplet-scratch-of-mine", "other-99999999-a"}
    for name in others:
        (tmp_path / name).mkdir()
    own = python("-c", MAKE_ONE, env=temporary(tmp_path)).stdout.strip()
    assert names(tmp_path) == {own, *others}
