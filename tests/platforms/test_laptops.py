"""Conditions of other people's machines. Each is imitated here: none of these runs the real one."""

import ctypes
import functools
import hashlib
import http.server
import os
import shutil
import signal
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import requests

from sketches import saving
from sketches.errors import SketchError
from sketches.startup import cache, jvm
from sketches.startup.java import Java
from sketches.teacher import newer_python
from sketches.web import downloads
from tests import desktop
from tests.commands import assert_refused, python, wait_for
from tests.sketches.cli.test_check_xray import METHOD, command
from tests.sketches.homework_tools import HAS_LANDLOCK, fish_tank, write
from tests.sketches.live.test_full_screen import ECHO
from tests.sketches.teacher.test_grade import table

IMITATE = ("-m", "tests.platforms.imitate")
NO_KERNEL_WALL = ["shared_folder", "first_landlock", "container_that_refuses"]
MOVES_A_FILE = """import os, pathlib
pathlib.Path("best.txt").touch()
os.replace("best.txt", pathlib.Path.home() / "Documents" / "best.txt")
"""
needs_landlock = pytest.mark.skipif(not HAS_LANDLOCK, reason="needs Landlock")


def test_javas_own_c_runtime_is_loaded_before_java_starts(tmp_path, monkeypatch):
    """The real case was run under Wine, with the system's copy taken away."""
    write(tmp_path, {"bin/msvcp140.dll": "", "bin/vcruntime140.dll": "", "bin/awt.dll": ""})
    done = []
    monkeypatch.setattr(jvm, "find_java", lambda: Java(tmp_path, tmp_path / "jvm.dll", 25))
    monkeypatch.setattr(jvm.desktop, "can_open_window", lambda java: False)
    monkeypatch.setattr(jvm.internals, "java_arguments", lambda folder: ([], []))
    monkeypatch.setattr(jvm.class_archive, "java_options", lambda *args, **options: [])
    monkeypatch.setattr(jvm.jpype, "isJVMStarted", lambda: False)
    monkeypatch.setattr(jvm.jpype, "startJVM", lambda *args, **options: done.append("Java"))
    monkeypatch.setattr(jvm.atexit, "register", lambda function: None)
    monkeypatch.setattr(jvm, "_keep_fault_handler_off", lambda: None)
    monkeypatch.setattr(ctypes, "CDLL", lambda path: done.append(Path(path).name))
    jvm.start(tmp_path)
    assert done == ["vcruntime140.dll", "msvcp140.dll", "Java"]


@needs_landlock
@pytest.mark.parametrize("condition", [*NO_KERNEL_WALL, "container_that_kills"])
def test_grading_goes_on_inside_pythons_wall_and_says_so_once(tmp_path, condition):
    tank = write(tmp_path / "tank", fish_tank())
    fish, private = fish_tank()["fishtank/fish.py"], write(tmp_path, {"a.txt": ""}) / "a.txt"
    work = {"amy": MOVES_A_FILE + fish, "ben": fish, "eve": f"open({str(private)!r})\n{fish}"}
    write(tmp_path, {f"class/{name}/fishtank/fish.py": text for name, text in work.items()})
    arguments = ["grade", tank, tmp_path / "class", "--csv", tmp_path / "grades.csv"]
    result = python(*IMITATE, condition, "sketches", *arguments)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("Walls:") == 1
    assert "Python's alone" in result.stdout and "failed its trial" in result.stdout
    amy, ben, eve = table(tmp_path / "grades.csv")
    assert (amy["total"], amy["status"]) == (ben["total"], ben["status"]) == ("100", "ok")
    assert "It tried to read" in eve["notes"]


@needs_landlock
@pytest.mark.long
@pytest.mark.parametrize("condition", NO_KERNEL_WALL)
def test_the_doctor_names_the_walls_that_a_real_worker_had(condition):
    result = python(*IMITATE, condition, "sketches", "doctor", env={"SKETCHES_HEADLESS": 1})
    assert (result.returncode, result.stderr) == (0, "")
    assert "ok    Checks: one passed, inside these walls: Python's alone" in result.stdout


def test_the_doctor_fails_where_no_worker_can_start():
    code = """
from sketches.homework.running.walls.room import Room
start = Room.start
Room.start = lambda room, module: start(room, "this")
import sys, sketches.cli.main
sys.argv[1:] = ["doctor"]
sys.exit(sketches.cli.main.main())
"""
    result = python("-c", code, env={"SKETCHES_HEADLESS": 1})
    assert_refused(result, "ok    Drawing", "FAIL  Checks", "would not start")


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize(("condition", "status"), [("mac", 1), ("windows_wait", 130)])
def test_check_xray_opens_on_a_mac_and_stops_at_ctrl_c_on_windows(
    open_program, tmp_path, condition, status
):
    edit = ("plant_carrots_button.py", "Carrots.plant()", "pass")
    program = open_program(*IMITATE, condition, *command(tmp_path, "carrotpatch", METHOD, edit))
    window = program.window(".* - X-ray")
    wait_for(lambda: window.screenshot().getpixel((1, 1)) == (27, 34, 48), "the panel")
    window.close() if condition == "mac" else program.process.send_signal(signal.SIGINT)
    assert program.process.wait(20) == status and "Traceback" not in program.output
    assert program.output.endswith("The X-ray has closed.\n") == (condition == "mac")


@pytest.mark.skipif(shutil.which("openbox") is None, reason="needs openbox")
def test_the_full_screen_can_be_left_without_f11(tmp_path):
    keys = "def key_pressed():\n    py5.key == py5.CODED or print('pressed')\n"
    keys += "def key_typed():\n    print('typed')\n"
    (tmp_path / "echo.py").write_text(ECHO.replace("py5.run_sketch", keys + "py5.run_sketch"))
    with desktop.managed_screen("1280x720x24") as display:
        arguments = ("sketches", "run", tmp_path / "echo.py", "--full-screen")
        program = desktop.Program(display, "-u", "-m", *arguments)
        try:
            wait_for(lambda: program.window("Echo").box == (0, 0, 1280, 720), "the whole screen")
            program.window("Echo").key("alt+Return")
            wait_for(lambda: program.window("Echo").box[0] > 100, "a window")
            program.window("Echo").key("Return")
            wait_for(lambda: "typed" in program.output, "a plain Enter to reach the sketch")
            assert program.output == "pressed\ntyped\n"
        finally:
            program.stop()


@pytest.mark.skipif(shutil.which("openssl") is None, reason="needs openssl")
def test_a_download_trusts_the_certificates_that_come_with_requests(tmp_path, monkeypatch):
    """Python's own store does not know this server, as it knows none on a new Mac."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(certificate))
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SKETCHES_CACHE", str(tmp_path / "cache"))
    site = write(tmp_path / "site", {"a.js": "right"})
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hashes = {"a.js": hashlib.sha256(b"right").hexdigest()}
        package = downloads.Package("a", "1", f"https://127.0.0.1:{server.server_port}/", hashes)
        assert downloads.files_of(package) == {"a.js": b"right"}
        server.shutdown()


@pytest.mark.parametrize(
    ("text", "line", "minor"),
    [("a = 1\ntype X = int\n", 2, 12), ("type X = int\nb = t'{X}'\n", 2, 14), ("a = (\n", 0, 0)],
)
def test_newer_syntax_is_known_whatever_colours_the_shell_asks_for(monkeypatch, text, line, minor):
    monkeypatch.setenv("FORCE_COLOR", "1")
    is_too_new = sys.version_info.minor < minor
    assert newer_python._newer_syntax(text) == ((line, f"3.{minor}") if is_too_new else None)


@pytest.mark.parametrize("refusals", [3, 100])
def test_a_file_that_a_virus_scanner_holds_is_saved_or_left_whole(tmp_path, monkeypatch, refusals):
    path, tries, replace = write(tmp_path, {"a.txt": "old"}) / "a.txt", [], Path.replace

    def held(new, target):
        tries.append(new)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(new, target)

    monkeypatch.setattr(Path, "replace", held)
    if refusals == 3:
        saving.save(path, b"new")
    else:
        with pytest.raises(SketchError, match="close it in other programs"):
            saving.save(path, b"new")
    assert path.read_text() == ("new" if refusals == 3 else "old")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.long
def test_a_page_is_made_under_a_home_folder_with_an_accent(tmp_path):
    home = tmp_path / "José"
    for package in (downloads.PYODIDE, downloads.DEJAVU):
        name = f"{package.name}-{package.version}"
        write(home / "cache" / name, downloads.files_of(package))
    (home / "cache").chmod(0o700)
    env = {"SKETCHES_CACHE": home / "cache", "PATH": ""}
    result = python("-m", "sketches", "web", "lifecycle", home / "a.html", env=env)
    assert (result.returncode, result.stderr) == (0, "") and (home / "a.html").exists()


def test_only_java_needs_a_cache_with_an_ascii_path(tmp_path, monkeypatch):
    monkeypatch.setenv("SKETCHES_CACHE", str(tmp_path / "José"))
    assert cache.folder() == tmp_path / "José"
    assert str(cache.folder_for_java()).isascii()
