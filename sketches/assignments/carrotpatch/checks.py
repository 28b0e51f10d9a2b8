"""The checks of the Carrot Patch. A name gives the step, and a docstring tells the student what
was done.
"""

from collections.abc import Iterator
from typing import Any

import pytest

from sketches.checks import drawing_calls, drawn_texts, expect, play, step
from sketches.runtime import internals

from .bench import Bench, kinds, listener, place, where

_SKETCH_STEPS = ("window", "buttons", "drawing", "mouse", "actions", "keys")


@pytest.fixture
def stage(
    package: Any, request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch
) -> Iterator[Any]:
    """The student's sketch for the steps that are about it, and the bench for the others."""
    is_theirs = request.function.step_id in _SKETCH_STEPS
    if is_theirs:  # The animals' behaviour has steps of its own, and must not cost these.
        for animal in (package.Rabbit, package.Wolf):
            monkeypatch.setattr(animal, "action", lambda self: None)
    package.Animal.rand_gen.seed(1)
    target = package.CarrotPatch if is_theirs else lambda: Bench(package)
    with play(target) as stage:
        yield stage


@step("window")
def test_the_window(package: Any, stage: Any) -> None:
    """Started CarrotPatch."""
    sketch = stage.sketch
    expect("the size", (sketch.width, sketch.height), (800, 600))
    expect("the width of background_image", sketch.background_image.width, 800)
    expect("objects a list", isinstance(sketch.objects, list), True)
    for name in ("Carrots", "Button", "Animal"):
        shared = getattr(getattr(package, name), "processing", None)
        expect(f"{name}.processing the sketch", shared is sketch, True, f"Hand it to {name}.")
    style, hint = internals.applet(sketch).g.getStyle(), "Set the three modes in setup()."
    expect("image_mode CENTER", style.imageMode == sketch.CENTER, True, hint)
    expect("rect_mode CORNERS", style.rectMode == sketch.CORNERS, True, hint)
    expect("text_align CENTER", style.textAlign == sketch.CENTER, True, hint)


@step("window")
def test_a_clean_start(package: Any) -> None:
    """Set next_id to 9, and started a new CarrotPatch."""
    package.Rabbit.next_id = package.Wolf.next_id = 9
    sketch = package.CarrotPatch()
    titles: list[str] = []
    sketch.window_title = titles.append
    sketch.get_surface = lambda: _titled(type(sketch).get_surface(sketch), titles)
    with play(lambda: sketch):
        expect("the title", titles[-1:], ["Carrot Patch"], "Call self.window_title() in setup().")
        ids = (package.Rabbit.next_id, package.Wolf.next_id)
        expect("the next_id of Rabbit and Wolf", ids, (1, 1), "Set both to 1 in setup().")


def _titled(surface: Any, titles: list[str]) -> Any:
    surface.set_title = titles.append
    return surface


@step("buttons")
def test_the_buttons(stage: Any) -> None:
    """Started CarrotPatch, and looked at its objects."""
    found = [(type(b).__name__, b.label, *b.position) for b in stage.sketch.objects]
    wanted = [
        ("PlantCarrotsButton", "Plant Carrots", 43, 16),
        ("AddRabbitButton", "Add Rabbit", 129, 16),
        ("AddWolfButton", "Add Wolf", 215, 16),
        ("RestartButton", "Restart", 301, 16),
    ]
    expect("the buttons", found, wanted, "Add the four in setup(), each with its label and place.")


@step("drawing")
def test_the_order(package: Any, stage: Any) -> None:
    """Planted the carrots, put a rabbit on the first one, and drew a frame."""
    package.Carrots.plant()
    stage.sketch.objects.clear()
    place(stage, package.Animal("images/rabbit.png"), 145, 270)
    with drawing_calls(stage.sketch, "image") as calls:
        stage.step()
    hint = "Draw the background at the window's centre, then Carrots.draw(), then the objects."
    sprites = [{45: "carrot", 47: "rabbit"}.get(call[1].width) for call in calls]
    expect("what was drawn", list(filter(None, sprites)), ["carrot"] * 18 + ["rabbit"], hint)
    picture = stage.screenshot()
    expect("the colour of the sun", picture.getpixel((566, 52)), (255, 226, 122), hint)
    expect("the colour of a carrot", picture.getpixel((247, 273)), (255, 138, 36), hint)


@step("drawing")
def test_removal(package: Any, stage: Any) -> None:
    """Drew objects A to E, of which B removes A and D while it is drawn."""
    log: list[str] = []
    a, b, c, d, e = (listener(package, name, log) for name in "ABCDE")
    stage.sketch.objects[:] = [a, b, c, d, e]
    b.draw = lambda: [stage.sketch.objects.remove(gone) for gone in (a, d)]
    stage.step()
    expect("the others", log, ["A drawn", "C drawn", "E drawn"])


@step("dragging")
def test_is_mouse_over(package: Any, stage: Any) -> None:
    """Put an animal of 120 by 117 pixels at (400, 300), and moved the mouse around it."""
    animal = stage.sketch.subject = package.Animal(400, 300, "images/wolf.png")
    inside, outside = [(400, 300), (460, 358), (340, 242)], [(461, 300), (339, 300), (400, 360)]
    for point in [*inside, *outside, (400, 240)]:
        stage.move(*point)
        expect(f"is_mouse_over() at {point}", animal.is_mouse_over(), point in inside)


@step("dragging")
def test_a_drag(package: Any, stage: Any) -> None:
    """Dragged an animal at (400, 300): from beside it, then from (420, 310) to (520, 360), and
    then back between two frames.
    """
    animal = stage.sketch.subject = package.Animal(400, 300, "images/wolf.png")
    stage.drag(100, 100, 200, 200)
    expect("its place", where(animal), (400, 300), "Only a press over it starts a drag.")
    stage.drag(420, 310, 520, 360)
    expect("its place", where(animal), (500, 350), "Note where the mouse is when a drag starts.")
    expect("is_dragging() after the release", animal.is_dragging(), False)
    with stage.between_frames():
        stage.drag(520, 360, 420, 310)
    expect("its place", where(animal), (400, 300), "Follow the mouse once more at the release.")


@step("mouse")
def test_who_gets_the_mouse(package: Any, stage: Any) -> None:
    """Clicked with three objects A, B and C, of which B and C are under the mouse."""
    log: list[str] = []
    stage.sketch.objects[:] = [listener(package, name, log, is_over=name != "A") for name in "ABC"]
    stage.click(400, 300)
    expect("the presses", [line for line in log if "pressed" in line], ["B pressed"])
    released, hint = sorted(line[0] for line in log if "released" in line), "Tell every object."
    expect("who got the release", released, ["A", "B", "C"], hint)


@step("is_close")
def test_is_close(package: Any, stage: Any) -> None:
    """Put an animal at (400, 300), and asked about points and animals near it."""
    animal = package.Animal(400, 300, "images/wolf.png")
    for x, y, reach in [(430, 340, 50), (430, 340, 49), (390, 290, 14), (390, 290, 15)]:
        wanted, other = reach in (50, 15), package.Animal(x, y, "images/wolf.png")
        expect(f"is_close({x}, {y}, {reach})", animal.is_close(x, y, reach), wanted)
        expect(f"is_close(animal at {x, y}, {reach})", animal.is_close(other, reach), wanted)


@step("wolf")
def test_wolves(package: Any, stage: Any) -> None:
    """Set Wolf.next_id to 1, and made two wolves."""
    package.Wolf.next_id = 1
    wolves = [package.Wolf(), package.Wolf()]
    expect("their labels", [wolf.get_label() for wolf in wolves], ["W1", "W2"])
    expect("their ids", [wolf.id for wolf in wolves], [1, 2])
    expect("the image's width", wolves[0].get_image().width, 120, "Use the constant Wolf.WOLF.")
    expect("the count", wolves[0].get_rabbit_eaten_count(), 0, "Start it at 0.")
    expect("get_scan_range()", package.Wolf.get_scan_range(), 120, "Give Wolf.scan_range.")


@step("actions")
def test_each_button(package: Any, stage: Any) -> None:
    """Clicked Plant Carrots, Add Rabbit and Add Wolf, and pressed all four from far away."""
    buttons, hint = list(stage.sketch.objects), "A button acts only if self.is_mouse_over()."
    stage.move(700, 100)
    buttons[0].mouse_pressed()
    expect("the first carrot", package.Carrots.get_first_carrot(), None, hint)
    for x in (43, 129, 215):
        stage.click(x, 16)
    expect("the animals", kinds(stage), ["Rabbit", "Wolf"], "Append to self.processing.objects.")
    expect("the first carrot", package.Carrots.get_first_carrot(), (0, 145, 270), "Carrots.plant()")
    stage.move(700, 100)
    for button in buttons:
        button.mouse_pressed()
    expect("the animals", kinds(stage), ["Rabbit", "Wolf"], hint)


@step("actions")
def test_restart(package: Any, stage: Any) -> None:
    """Planted the carrots, added three rabbits, and clicked Restart."""
    package.Carrots.plant()
    stage.sketch.objects.extend(package.Rabbit() for _ in range(3))
    stage.click(301, 16)
    expect("the animals", kinds(stage), [])
    expect("the number of buttons", len(stage.sketch.objects), 4, "Remove only the animals.")
    expect("the first carrot", package.Carrots.get_first_carrot(), None, "Carrots.remove_all()")
    expect("the next label", package.Rabbit().get_label(), "R4", "Labels go on counting.")


@step("keys")
def test_adding(stage: Any) -> None:
    """Typed r, R, w, W, x and Shift, each in an empty garden."""
    for key, added in {"r": ["Rabbit"], "R": ["Rabbit"], "w": ["Wolf"], "W": ["Wolf"]}.items():
        stage.sketch.objects.clear()
        stage.key(key)
        expect(f"the animals after {key}", kinds(stage), added)
    stage.key("x")
    stage.key("shift")
    expect("the animals after x and Shift", kinds(stage), ["Wolf"])


@step("keys")
def test_removing(package: Any, stage: Any) -> None:
    """Put R1 far away, and a button, R2, R3 and R4 under the mouse. Typed d, and then D."""
    stage.sketch.objects[:] = [package.Button("button", 300, 300)]
    for number, x in enumerate((700, 300, 300, 300), 1):
        place(stage, package.Rabbit(), x, 300).label = f"R{number}"
    stage.move(300, 300)
    for key, left in (("d", ["button", "R1", "R3", "R4"]), ("D", ["button", "R1", "R4"])):
        stage.key(key)
        expect(f"the objects after {key}", [thing.label for thing in stage.sketch.objects], left)


@step("hopping")
def test_hopping(package: Any, stage: Any) -> None:
    """Pressed a rabbit, first with no carrots, and then with the first carrot at (145, 270)."""
    expect("get_hop_step()", package.Rabbit.get_hop_step(), 70, "Give Rabbit.hop_step.")
    rabbit = stage.sketch.subject = place(stage, package.Rabbit(), 400, 500)
    stage.drag(400, 500, 410, 500)
    expect("its place after a drag", where(rabbit), (410, 500), "Call super().mouse_pressed().")
    package.Carrots.plant()
    hops = {(400, 500): (348, 454), (20, 200): (81, 234), (215, 271): (145, 270)}
    for start, end in (hops | {(187, 326): (145, 270)}).items():
        rabbit.set_x(start[0])
        rabbit.set_y(start[1])
        stage.click(*start)
        expect(f"its place after a hop from {start}", where(rabbit), end)
        first, hint = package.Carrots.get_first_carrot()[0], "It eats within 70, and at exactly 70."
        expect(f"the first carrot after a hop from {start}", first, int(start not in hops), hint)


@step("watching")
def test_watching(package: Any, stage: Any) -> None:
    """Put a rabbit beside another, with one wolf far off, and moved a second wolf closer."""
    expect("get_scan_range()", package.Rabbit.get_scan_range(), 175, "Give Rabbit.scan_range.")
    rabbit = place(stage, package.Rabbit(), 300, 300)
    place(stage, package.Rabbit(), 310, 300)
    place(stage, package.Wolf(), 750, 550)
    wolf = place(stage, package.Wolf(), 0, 300)
    for distance in (176, 175):
        wolf.set_x(300 + distance)
        expect(f"the answer at {distance}", rabbit.watch_out_for_wolf(), distance == 175)


@step("eating")
def test_one_rabbit_a_frame(package: Any, stage: Any) -> None:
    """Put a wolf at (300, 300), rabbits at x 179, 420 and 310, and drew three frames."""
    wolf = stage.sketch.subject = place(stage, package.Wolf(), 700, 550)
    expect("a hungry wolf showing 0", "0" in [text for text, _, _ in drawn_texts(stage)], False)
    wolf.move(-400, -250)
    for x in (179, 420, 310):
        place(stage, package.Rabbit(), x, 300)
    for count, x, left in ((1, 420, [179, 310]), (2, 310, [179]), (2, 310, [179])):
        shown = [text for text, _, _ in drawn_texts(stage)]
        expect("the rabbits left", [r.get_x() for r in stage.sketch.objects[1:]], left)
        expect("the wolf's place", where(wolf), (x, 300), "It takes the rabbit's place.")
        expect("its count", wolf.get_rabbit_eaten_count(), count, "Add 1 for each rabbit.")
        expect("the count shown", str(count) in shown, True, "Call display_rabbit_eaten_count().")


@step("eating")
def test_letting_go(package: Any, stage: Any) -> None:
    """Dragged a wolf to 100 pixels from a rabbit."""
    wolf = stage.sketch.subject = place(stage, package.Wolf(), 100, 300)
    place(stage, package.Rabbit(), 500, 300)
    stage.move(100, 300)
    stage.press()
    stage.move(400, 300)
    expect("its place and is_dragging()", (where(wolf), wolf.is_dragging()), ((500, 300), False))


@step("tester")
def test_the_tester(package: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    """Ran each scenario on your code, and then with the method that it tests made wrong."""
    wrong = {
        "is_close_at_exactly_the_range": ("Animal", "is_close", False),
        "is_close_measures_a_straight_line": ("Animal", "is_close", True),
        "watch_out_for_wolf_near": ("Rabbit", "watch_out_for_wolf", False),
        "watch_out_for_wolf_far": ("Rabbit", "watch_out_for_wolf", True),
        "eat_rabbit": ("Wolf", "eat_rabbit", None),
    }
    with play(package.CarrotPatchTester) as stage:
        for name, (owner, method, answer) in wrong.items():
            scenario = getattr(stage.sketch, f"test_{name}")
            stage.sketch.objects.clear()
            expect(f"test_{name}()", scenario(), True)
            stage.sketch.objects.clear()
            with monkeypatch.context() as patch:
                patch.setattr(getattr(package, owner), method, lambda *_, answer=answer: answer)
                expect(f"test_{name}() when {method} only returns {answer}", scenario(), False)
