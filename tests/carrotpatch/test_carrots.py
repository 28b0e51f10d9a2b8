import numpy
import pytest
from PIL import Image

from carrotpatch import Carrots
from tests.carrotpatch.garden import drawn_carrots
from tests.commands import ROOT


def test_there_are_no_instances():
    with pytest.raises(TypeError):
        Carrots()


def test_plant_fills_every_empty_spot(stage):
    assert (drawn_carrots(stage), Carrots.get_first_carrot()) == ([], None)
    Carrots.plant()
    Carrots.remove(5)
    assert len(drawn_carrots(stage)) == 17
    Carrots.plant()
    assert len(set(drawn_carrots(stage))) == 18


def test_the_first_carrot_is_the_lowest_planted(stage):
    Carrots.plant()
    assert Carrots.get_first_carrot() == (0, 145, 270)
    for index in (0, 2, 17):
        Carrots.remove(index)
    assert Carrots.get_first_carrot() == (1, *Carrots.SPOTS[1])
    Carrots.remove_all()
    assert Carrots.get_first_carrot() is None


@pytest.mark.parametrize("index", [-1, -18, 18])
def test_a_bad_index_removes_nothing(stage, index):
    Carrots.plant()
    for method in (Carrots.remove, Carrots.plant_at, Carrots.is_planted):
        with pytest.raises(IndexError, match="0 to 17"):
            method(index)
    assert len(drawn_carrots(stage)) == 18


def test_one_spot_can_be_planted(stage):
    Carrots.plant_at(4)
    assert [index for index in range(18) if Carrots.is_planted(index)] == [4]
    assert drawn_carrots(stage) == [Carrots.SPOTS[4]]


def test_every_spot_is_on_soil(stage):
    stage.step()
    picture = stage.screenshot()
    for spot in Carrots.SPOTS:
        red, green, blue = picture.getpixel(spot)
        assert red > green > blue


@pytest.mark.parametrize(("name", "top"), [("carrot", 0), ("background", 146)])
def test_a_black_label_can_be_read_on_the_carrots_the_fence_and_the_ground(name, top):
    """WCAG asks for a contrast of 4.5 to 1. A rabbit's cry is never above `top`."""
    picture = numpy.asarray(Image.open(ROOT / f"images/{name}.png").convert("RGBA"))[top:] / 255
    light = ((picture[..., :3] + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722]
    contrast = (light[picture[..., 3] > 0.9] + 0.05) / 0.05
    assert (contrast < 4.5).mean() < 0.002
