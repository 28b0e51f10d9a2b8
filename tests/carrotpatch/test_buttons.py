import pytest

from carrotpatch import Button, Carrots, Rabbit
from tests.carrotpatch.garden import ADD_RABBIT, ADD_WOLF, PLANT, RESTART, drawn_carrots, labels
from tests.spies import calls_in_frame


def test_the_four_buttons(stage):
    buttons = stage.sketch.objects
    assert [(type(b).__name__, b.label, b.position) for b in buttons] == [
        ("PlantCarrotsButton", "Plant Carrots", PLANT),
        ("AddRabbitButton", "Add Rabbit", ADD_RABBIT),
        ("AddWolfButton", "Add Wolf", ADD_WOLF),
        ("RestartButton", "Restart", RESTART),
    ]
    for button in buttons:
        assert [name for name in vars(type(button)) if name[0] != "_"] == ["mouse_pressed"]
        assert stage.sketch.text_width(button.label) < Button.WIDTH - 4


def test_both_constructors():
    assert (Button("Go", 1, 2).label, Button("Go", 1, 2).position) == ("Go", (1, 2))
    assert (Button(3, 4.5).label, Button(3, 4.5).position) == ("Button", (3, 4.5))
    with pytest.raises(TypeError, match=r"Button\(x, y\)"):
        Button("Go", 1)


@pytest.mark.parametrize(
    ("dx", "dy", "expected"),
    [
        (0, 0, True),
        (42, 15, True),
        (-42, -15, True),
        (43, 0, False),
        (0, 16, False),
        (0, -16, False),
    ],
)
def test_the_edge_is_not_over(stage, dx, dy, expected):
    stage.move(400 + dx, 300 + dy)
    assert Button(400, 300).is_mouse_over() is expected


def test_the_side_edges_are_not_over(stage):
    stage.move(443, 300)
    assert not Button(400.5, 300).is_mouse_over()


def test_the_look(stage):
    stage.move(*ADD_RABBIT)
    picture = stage.screenshot()
    assert picture.getpixel((129, 4)) == (100, 100, 100)
    assert picture.getpixel((215, 4)) == (200, 200, 200)
    assert picture.getpixel((215, 32)) == (0, 0, 0)
    assert calls_in_frame(stage, "fill", "rect", "text")[:4] == [
        ("fill", 200),
        ("rect", 0.5, 0, 85.5, 32),
        ("fill", 0),
        ("text", "Plant Carrots", 43, 16),
    ]


def test_a_plain_button_does_nothing(stage):
    stage.sketch.objects.append(Button(400, 300))
    stage.click(400, 300)
    assert (len(stage.sketch.objects), Carrots.get_first_carrot()) == (5, None)


@pytest.mark.parametrize(
    ("button", "carrots", "expected"),
    [(PLANT, 18, []), (ADD_RABBIT, 0, ["R1"]), (ADD_WOLF, 0, ["W1"])],
)
def test_what_each_button_adds(stage, button, carrots, expected):
    stage.click(*button)
    assert (len(drawn_carrots(stage)), labels(stage)) == (carrots, expected)


def test_restart(stage):
    stage.click(*PLANT)
    stage.type("rrw")
    stage.click(*RESTART)
    assert (drawn_carrots(stage), labels(stage)) == ([], [])


def test_a_button_acts_only_under_the_mouse(stage, place):
    place(Rabbit, 300, 300)
    stage.move(600, 500)
    for button in stage.sketch.objects[:4]:
        button.mouse_pressed()
    assert (drawn_carrots(stage), labels(stage)) == ([], ["R1"])
