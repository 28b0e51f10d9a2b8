import typing

import jpype
import numpy
import pytest

from carrotpatch import Animal, Button, Rabbit, Wolf
from tests.carrotpatch.garden import where
from tests.spies import calls_in_frame


@pytest.fixture
def animal(stage):
    """A plain animal, 120 by 117, at (400, 300)."""
    stage.sketch.objects.append(Animal(400, 300, "images/wolf.png"))
    return stage.sketch.objects[-1]


def test_accessors(animal):
    assert (animal.get_image(), animal.get_label()) == (animal.image, "")
    animal.set_x(10.9)
    animal.set_y(20)
    animal.move(5, -3)
    assert where(animal) == (15, 17)
    assert animal.distance(18, 21) == 5
    assert animal.action() is None


def test_wrong_arguments_name_the_forms(animal):
    with pytest.raises(TypeError, match=r"Animal\(image_file_name\)"):
        Animal(1, 2)
    with pytest.raises(TypeError, match="other_animal"):
        animal.is_close(1, 2)
    with pytest.raises(TypeError, match=r"is_close\(x, y, reach\)"):
        animal.is_close(animal)
    with pytest.raises(TypeError, match="The place comes first"):
        Animal("images/wolf.png", 1, 2)


def test_every_kind_of_number_that_py5_hands_out(stage, animal):
    sketch = stage.sketch
    for number in (
        sketch.random_int(300, 300),
        sketch.floor(300.5),
        sketch.constrain(900, 0, 300),
        numpy.float32(300),
        jpype.JInt(300),
        jpype.JFloat(300),
    ):
        made = Animal(number, number, "images/wolf.png")
        assert where(made) == (300, 300)
        assert made.is_close(number, 0, number) is True
        assert made.is_close(number, -1, number) is False
        assert made.is_close(animal, number) is True
        sketch.objects[4:] = [made, Button("Go", number, number), Button(number, number)]
        stage.move(300, 290)
        assert [thing.is_mouse_over() for thing in sketch.objects[4:]] == [True] * 3
        assert stage.screenshot().getpixel((265, 288)) == (100, 100, 100)


@pytest.mark.parametrize("method", [Animal.__init__, Animal.is_close, Button.__init__])
def test_each_form_has_a_signature(method):
    assert len(typing.get_overloads(method)) == 2


def test_random_places_follow_the_seed_and_stay_below_the_horizon(stage):
    def places():
        Animal.rand_gen.seed(5)
        return [where(Animal("images/rabbit.png")) for _ in range(3000)]

    xs, ys = zip(*places(), strict=True)
    assert places() == places()
    assert (min(xs), max(xs), min(ys), max(ys)) == (0, 799, 200, 599)
    assert 900 < ys.count(200) < 1100  # The larger of 200 and a random y: a third are on the line.


def test_each_image_is_loaded_once(stage):
    assert Rabbit().image is Rabbit().image is not Wolf().image


@pytest.mark.parametrize(
    ("dx", "dy", "expected"),
    [(60, 58, True), (-60, -58, True), (61, 0, False), (-61, 0, False), (0, 59, False)],
)
def test_the_edge_is_over(stage, animal, dx, dy, expected):
    stage.move(400 + dx, 300 + dy)
    assert animal.is_mouse_over() is expected


def test_a_drag_does_not_jump_to_the_pointer(stage, animal):
    stage.move(430, 320)
    stage.press()
    assert (animal.is_dragging(), where(animal)) == (True, (400, 300))
    stage.move(450, 310)
    stage.step(3)
    assert where(animal) == (420, 290)
    stage.release()
    stage.move(100, 100)
    assert (animal.is_dragging(), where(animal)) == (False, (420, 290))


def test_a_press_elsewhere_starts_no_drag(stage, animal):
    stage.move(100, 100)
    animal.mouse_pressed()
    assert not animal.is_dragging()


def test_a_drag_stops_at_the_edge_and_the_animal_comes_back_with_the_pointer(stage, animal):
    stage.move(410, 300)
    stage.press()
    stage.move(-500, 2000)
    assert where(animal) == (0, 599)
    stage.move(2000, -500)
    assert where(animal) == (799, 0)
    stage.move(410, 300)
    assert where(animal) == (400, 300)


def test_a_drag_between_two_frames_still_moves_it(stage, animal):
    frame = stage.sketch.frame_count
    with stage.between_frames():
        stage.drag(400, 300, 500, 350)
    assert (where(animal), stage.sketch.frame_count) == ((500, 350), frame + 1)


def test_it_draws_the_image_then_a_black_label_below_and_then_acts(stage, animal):
    animal.label = "A"
    animal.action = lambda: stage.sketch.fill(7)
    assert calls_in_frame(stage, "image", "fill", "text")[-4:] == [
        ("image", animal.image, 400, 300),
        ("fill", 0),
        ("text", "A", 400, 366),
        ("fill", 7),
    ]


@pytest.mark.parametrize(
    ("dx", "dy", "reach", "expected"),
    [(105, 140, 175, True), (105, 140, 174, False), (10, 10, 14, False), (0, 0, 0, True)],
)
def test_is_close_in_both_forms(animal, dx, dy, reach, expected):
    assert animal.is_close(400 + dx, 300 + dy, reach) is expected
    assert animal.is_close(Animal(400 - dx, 300 - dy, Rabbit.RABBIT), reach) is expected
