"""Sound: on a stage, with no device, and really heard through a virtual one."""

import shutil
import subprocess
import wave

import numpy
import pytest

from sketches import SketchError, load_sound
from sketches.cli.catalogue import LESSONS
from sketches.headless import play
from tests.commands import environment, python, wait_for
from tests.sketches.homework_tools import write
from tests.sketches.web.twins import export, needs_npm

RATE, LOW, HIGH, TOP = 44100, 440, 1000, 2500
BAND = """\
import py5
from sketches import load_sound

def setup():
    py5.size(200, 100)
    py5.window_title("Band")

def draw():
    py5.background(0)

def key_pressed():
    low, high, top = (load_sound(py5, name) for name in ("low.wav", "high.ogg", "top.mp3"))
    if py5.key == "a":
        high.volume = 0.5
        low.loop(), high.loop(), top.play()
    elif py5.key == "s":
        low.stop()
    print("did", py5.key, flush=True)

py5.run_sketch()
"""


def tone(path, pitch, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        phases = 2 * numpy.pi * pitch * numpy.arange(int(seconds * RATE)) / RATE
        file.writeframes((8000 * numpy.sin(phases)).astype("<i2").tobytes())


@pytest.fixture
def band(tmp_path):
    if not (shutil.which("oggenc") and shutil.which("lame")):
        pytest.skip("needs oggenc and lame")
    for name, pitch, seconds in (("low", LOW, 0.2), ("high", HIGH, 0.2), ("top", TOP, 2.5)):
        tone(tmp_path / f"{name}.wav", pitch, seconds)
    subprocess.run(["oggenc", "-Q", "high.wav"], cwd=tmp_path, check=True)
    subprocess.run(["lame", "--quiet", "top.wav", "top.mp3"], cwd=tmp_path, check=True)
    return write(tmp_path, {"band.py": BAND}) / "band.py"


def test_a_stage_lists_what_would_have_been_played(band):
    with play(band) as stage:
        stage.type("as")
        assert stage.sounds == [
            ("low.wav", "loop", 1),
            ("high.ogg", "loop", 0.5),
            ("top.mp3", "play", 1),
            ("low.wav", "stop", 1),
        ]


def test_the_game_has_its_sounds(monkeypatch, tmp_path):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    with play(LESSONS["game"]) as stage:
        stage.key(" ")
        stage.sketch.carrot_x, stage.sketch.carrot_y = stage.sketch.rabbit_x, 250
        stage.step()
        stage.sketch.carrot_y = 400
        stage.step()
        assert [call.name for call in stage.sounds] == ["sounds/catch.wav", "sounds/miss.wav"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("Low.wav", "Capital"), ("bad.wav", "cannot be read"), ("a.m4a", "not a WAV")],
)
def test_a_file_that_cannot_be_played_is_explained(tmp_path, name, words):
    tone(tmp_path / "low.wav", LOW, 0.1)
    write(tmp_path, {"a.py": "def draw(): pass", "bad.wav": "RIFF"})
    with play(tmp_path / "a.py") as stage, pytest.raises(SketchError, match=words):
        load_sound(stage.sketch, name)


@pytest.mark.parametrize("line", ["py5.load_sound('a.wav')", "SoundFile(py5, 'a.wav')"])
def test_processings_own_ways_point_here(tmp_path, line):
    write(tmp_path, {"a.py": f"import py5\ndef setup():\n    {line}\npy5.run_sketch()"})
    assert (
        "from sketches import load_sound"
        in python("-m", "sketches", "snap", "a.py", "a.png", cwd=tmp_path).stderr
    )


def test_with_no_device_the_sketch_runs_on(open_program, band):
    program = open_program(band, env={"PULSE_SERVER": f"unix:{band.parent}/none"}, cwd=band.parent)
    window = program.window("Band")
    window.key("a", "s", "Escape")
    assert program.process.wait(20) == 0 and "did a\ndid s\n" in program.output


@pytest.fixture
def speaker(tmp_path_factory):
    """The variables for a PulseAudio of the test's own, whose one device plays to nobody."""
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio")
    home = tmp_path_factory.mktemp("pa")
    socket = f"module-native-protocol-unix socket={home}/s auth-anonymous=1"
    command = [
        "pulseaudio",
        "-n",
        "--exit-idle-time=-1",
        "-L",
        "module-null-sink norewinds=1",
        "-L",
        socket,
    ]
    variables = environment(HOME=home, XDG_RUNTIME_DIR=home)
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as server:
        wait_for((home / "s").exists, "PulseAudio")
        yield {"PULSE_SERVER": f"unix:{home}/s"}
        server.terminate()


def heard(speaker):
    """Record a fifth of a second, and return how loud each of the three pitches is, of 100."""
    command = [
        "parec",
        "-d",
        "null.monitor",
        "--format=s16le",
        f"--rate={RATE}",
        "--channels=1",
        "--latency-msec=20",
    ]
    with subprocess.Popen(command, env=environment(**speaker), stdout=subprocess.PIPE) as recorder:
        samples = numpy.frombuffer(recorder.stdout.read(RATE // 5 * 2), "<i2")
        recorder.terminate()
    power = abs(numpy.fft.rfft(samples) * 2 / len(samples) / 80) ** 2
    return [power[pitch // 5 - 12 : pitch // 5 + 13].sum() ** 0.5 for pitch in (LOW, HIGH, TOP)]


def listen(speaker, press):
    def hears(*wanted):
        wait_for(
            lambda: heard(speaker) == pytest.approx(wanted, abs=12),
            f"the sound {wanted}",
            seconds=15,
        )

    hears(0, 0, 0)
    press("a")
    hears(100, 50, 95)
    hears(100, 50, 0)
    press("s")
    hears(0, 50, 0)


@pytest.mark.long
def test_a_window_is_heard(open_program, band, speaker):
    listen(speaker, open_program(band, env=speaker, cwd=band.parent).window("Band").key)


@pytest.mark.long
@needs_npm
def test_a_page_is_heard(band, speaker, browser):
    options = {"env": environment(**speaker), "ignore_default_args": ["--mute-audio"]}
    with browser.browser_type.launch(executable_path=shutil.which("chromium"), **options) as loud:
        page = loud.new_page()
        page.goto(export(band, band.with_suffix(".html"), "--no-others").as_uri())
        page.wait_for_selector("body.live", timeout=60_000)
        listen(speaker, page.keyboard.press)
