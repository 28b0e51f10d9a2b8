import pytest
from PIL import Image

from tests.commands import assert_refused, python

COUNTER = """
def setup():
    size(60, 40)
    frame_rate(10)

def draw():
    background(frame_count * 10, 0, 0)
    if frame_count == 9:
        exit_sketch()
"""


@pytest.fixture
def snap(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/counter.py").write_text(COUNTER)
    return lambda *words: python("-m", "sketches", "snap", *words, cwd=tmp_path)


def test_a_picture_is_of_the_last_frame(snap, tmp_path):
    assert snap("folder/counter.py", "a.png", "--frames", 5).returncode == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert (picture.size, picture.getpixel((0, 0))) == ((60, 40), (50, 0, 0))


def test_an_animation_has_each_frame_until_the_sketch_ends(snap, tmp_path):
    assert snap("folder/counter.py", "a.gif").returncode == 0
    with Image.open(tmp_path / "a.gif") as animation:
        assert (animation.n_frames, animation.info["duration"]) == (9, 100)
        animation.seek(2)
        assert animation.convert("RGB").getpixel((0, 0)) == (30, 0, 0)


def test_a_program_is_snapped_by_name(snap, tmp_path):
    result = snap("carrotpatch", "a.png", "--", "--seed", 1)
    assert (result.returncode, result.stderr) == (0, "")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.getpixel((566, 52)) == (255, 226, 122)  # The sun.


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("state a.jpg", "neither a PNG nor a GIF"),
        ("state nowhere/a.png", "Cannot write"),
        ("nothing.py a.png", "Cannot read"),
        ("state a.gif --frames 9999", "at most 3255 frames"),
    ],
)
def test_a_bad_command_writes_nothing(snap, tmp_path, words, reason):
    assert_refused(snap(*words.split()), reason)
    assert not list(tmp_path.glob("a.*"))
