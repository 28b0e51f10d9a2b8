"""The real window, driven by xdotool."""

import random

from carrotpatch.options import HINT
from tests.carrotpatch.garden import ADD_RABBIT, ADD_WOLF, PLANT, RESTART
from tests.commands import wait_for

STATE = """{
    "animals": {a.label: [a.get_x(), a.get_y()] for a in sketch.objects[4:]},
    "carrot": __import__("carrotpatch").Carrots.get_first_carrot(),
}"""


def black_pixels(window, box):
    return sum(window.screenshot().crop(box).convert("L").histogram()[:50])


def test_a_whole_visit(watch):
    patch = watch(STATE, "Carrot Patch", "carrotpatch", "--seed", 12)
    window = patch.window
    assert window.screenshot().size == (800, 600)

    def drag(label, x, y):
        window.drag(*patch.state["animals"][label], x, y)

    def until_animals(*labels):
        patch.until(lambda state: list(state["animals"]) == list(labels))

    window.click(*ADD_RABBIT)
    until_animals("R1")
    seeded = random.Random(12)
    assert patch.state["animals"]["R1"] == [seeded.randrange(800), max(200, seeded.randrange(600))]

    drag("R1", 400, 500)
    window.click(*PLANT)
    patch.until({"animals": {"R1": [400, 500]}, "carrot": [0, 145, 270]})
    window.click(400, 500)
    patch.until({"animals": {"R1": [348, 454]}, "carrot": [0, 145, 270]})
    for _ in range(4):
        before = patch.state
        window.click(*before["animals"]["R1"])
        patch.until(lambda state, before=before: state != before)
    patch.until({"animals": {"R1": [145, 270]}, "carrot": [1, 247, 270]})

    warning = (120, 210, 170, 226)
    assert black_pixels(window, warning) == 0
    window.click(*ADD_WOLF)
    until_animals("R1", "W1")
    drag("W1", 300, 270)
    wait_for(lambda: black_pixels(window, warning) > 20, "the warning")
    drag("W1", 250, 270)
    patch.until(lambda state: state["animals"] == {"W1": [145, 270]})

    window.key("shift", "Left", "Up", "eacute", "r", "shift+w")
    until_animals("W1", "R2", "W2")
    window.move(145, 270)
    window.key("d")
    until_animals("R2", "W2")
    window.click(*RESTART)
    patch.until({"animals": {}, "carrot": None})

    window.close()
    assert (patch.program.process.wait(20), patch.program.output) == (0, f"{HINT}\n")


def test_esc_closes_the_window(watch):
    patch = watch("0", "Carrot Patch", "carrotpatch")
    patch.window.key("Escape")
    assert (patch.program.process.wait(20), patch.program.output) == (0, f"{HINT}\n")


def test_a_dense_screen_gets_the_whole_picture(watch):
    sizes = "[sketch.background_image.width, sketch.background_image.pixel_width]"
    patch = watch(sizes, "Carrot Patch", "carrotpatch", env={"GDK_SCALE": 2})

    def grass_is_green():
        red, green, blue = patch.window.screenshot().getpixel((1500, 480))
        return green > red > blue

    wait_for(grass_is_green, "the background to fill the window")
    assert patch.state == [800, 1600]  # It was scaled once, and is not scaled in each frame.
    assert patch.program.output == f"{HINT}\n"
