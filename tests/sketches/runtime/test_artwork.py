import py5
import pytest
from PIL import Image

from sketches import SketchError, load_image
from sketches.headless import play
from sketches.runtime import artwork, paths
from tests.spies import contrast

IMAGES = paths.ARTWORK_HOME / "images"


class Empty(py5.Sketch):
    pass


def test_the_doctor_knows_every_image_and_each_has_its_source():
    assert sorted(path.name for path in IMAGES.glob("*.png")) == sorted(artwork.SUPPLIED)
    sources = sorted(f"{path.stem}.png" for path in IMAGES.glob("source/*.svg"))
    assert sources == sorted(artwork.SUPPLIED)


@pytest.mark.parametrize(
    ("name", "size"), [("carrot", (45, 62)), ("rabbit", (47, 90)), ("wolf", (120, 117))]
)
def test_sprites_have_smooth_edges_on_transparent_ground(name, size):
    with Image.open(IMAGES / f"{name}.png") as image:
        assert (image.size, image.getpixel((0, 0))[3]) == (size, 0)
        assert len(image.getchannel("A").getcolors()) > 16


def test_black_labels_are_readable_anywhere_on_the_ground():
    with Image.open(IMAGES / "background.png") as image:
        assert image.size == (800, 600)
        colours = image.crop((0, 200, 800, 600)).getcolors(800 * 400)
    assert min(contrast(colour, (0, 0, 0)) for _, colour in colours) >= 4.5


@pytest.mark.parametrize(
    ("content", "word"),
    [(None, "missing"), (b"", "broken"), ((IMAGES / "wolf.png").read_bytes()[:5000], "broken")],
    ids=["missing", "empty", "cut short"],
)
def test_a_bad_image_is_named(tmp_path, content, word):
    path = tmp_path / "fox.png"
    if content is not None:
        path.write_bytes(content)
    with play(Empty) as stage, pytest.raises(SketchError, match=rf"fox\.png is {word}.*\nFix:"):
        load_image(stage.sketch, str(path))


def test_an_images_folder_in_the_working_directory_replaces_no_artwork(tmp_path, monkeypatch):
    (tmp_path / "images").mkdir()
    for name in ("rabbit", "fox"):
        Image.new("RGB", (3, 3)).save(tmp_path / f"images/{name}.png")
    monkeypatch.chdir(tmp_path)
    with play(Empty) as stage:
        assert load_image(stage.sketch, "images/rabbit.png").width == 47
        assert load_image(stage.sketch, "images/fox.png").width == 3


def test_a_dense_screen_scales_backdrops_once_and_leaves_other_images(tmp_path, open_program):
    for name in ("sky", "tile"):
        Image.new("RGB", (40, 30), "teal").save(tmp_path / f"{name}.png")
    (tmp_path / "sky.py").write_text("""
import py5
from sketches import load_image, run

class Sky(py5.Sketch):
    def setup(self):
        images = [load_image(self, "sky.png", is_backdrop=True), load_image(self, "tile.png")]
        images += [load_image(self, f"images/{name}.png") for name in ("meadow", "rabbit")]
        print(*(image.pixel_width // image.width for image in images))
        self.exit_sketch()

run(Sky)
""")
    program = open_program(tmp_path / "sky.py", env={"GDK_SCALE": 2})
    assert program.process.wait(60) == 0, program.output
    assert program.output.split() == ["2", "1", "2", "1"]
