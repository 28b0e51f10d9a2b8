"""The checks of the Carrot Patch. Each docstring tells the student what the check did.

A hint is given only when the value that came back shows that very slip.
"""

from typing import Any

import py5
import pytest

from sketches.checks import (
    demo,
    drawing_calls,
    drawn_texts,
    expect,
    expect_noticed,
    expect_picture,
    fail,
    play,
    step,
    window_titles,
)
from sketches.runtime.applet import Applet

from .bench import (
    add,
    add_hopper,
    animal_at,
    bench,
    garden,
    hop_from,
    kinds,
    listener,
    put,
    rabbit_places,
    where,
    who_was,
)
from .faults import faults

ONLY_UNDER_THE_MOUSE = "A button acts only if self.is_mouse_over()."


def style_of(sketch: Any) -> Any:
    """Return the drawing modes and colours that are in force, as Processing's PStyle."""
    return Applet(sketch).graphics.getStyle()


def expect_the_sketch_in(package: Any, sketch: Any, *names: str) -> None:
    """Look at the `processing` of some classes."""
    for name in names:
        if getattr(getattr(package, name), "processing", None) is not sketch:
            fail(f"{name}.processing to be the sketch", "It was not")


@step("window")
def test_the_size(package: Any) -> None:
    """Started CarrotPatch."""
    with garden(package) as stage:
        expect("the size", (stage.sketch.width, stage.sketch.height), (800, 600))


@step("window")
def test_the_title(package: Any) -> None:
    """Started CarrotPatch."""
    with window_titles() as titles, garden(package):
        expect("the title", titles[-1] if titles else None, "Carrot Patch")


@step("window")
def test_the_fields(package: Any) -> None:
    """Started CarrotPatch, and looked at what its setup had made and handed on."""
    with garden(package) as stage:
        expect("the width of background_image", stage.sketch.background_image.width, 800)
        if not isinstance(stage.sketch.objects, list):
            fail("objects to be a list", f"It was {stage.sketch.objects!r}")
        expect_the_sketch_in(package, stage.sketch, "Carrots", "Button")


@step("window")
def test_the_modes(package: Any) -> None:
    """Started CarrotPatch, and looked at how it places images and rectangles."""
    names = {py5.CORNER: "CORNER", py5.CORNERS: "CORNERS", py5.CENTER: "CENTER"}
    with garden(package) as stage:
        style = style_of(stage.sketch)
        expect("the image_mode", names.get(style.imageMode), "CENTER")
        expect("the rect_mode", names.get(style.rectMode, "RADIUS"), "CORNERS")


@step("window")
def test_the_text_style(package: Any) -> None:
    """Started CarrotPatch, and looked at how it writes text."""
    names = {py5.CENTER: "CENTER", py5.LEFT: "LEFT", py5.RIGHT: "RIGHT"}
    names |= {py5.TOP: "TOP", py5.BOTTOM: "BOTTOM", py5.BASELINE: "BASELINE"}
    with garden(package) as stage:
        style = style_of(stage.sketch)
        expect("the text_align", names.get(style.textAlign), "CENTER")
        expect("the text_size", style.textSize, 14)
        hint = "text_align takes a second argument, for up and down."
        expect("the vertical text_align", names.get(style.textAlignY), "CENTER", hint)


@step("window")
def test_it_keeps_drawing(package: Any) -> None:
    """Started CarrotPatch, and waited for five frames with no input."""
    with garden(package) as stage:
        before = stage.sketch.frame_count
        stage.step(5)
        hint = "Leave out no_loop(): animals follow the mouse and act in every frame."
        expect("the number of frames drawn", stage.sketch.frame_count - before, 5, hint)


@step("window")
def test_the_animals_get_the_sketch(package: Any) -> None:
    """Started CarrotPatch, whose setup must call Animal.set_processing."""
    with garden(package, as_set_up=True) as stage:
        expect_the_sketch_in(package, stage.sketch, "Animal")


@step("window")
def test_a_clean_start(package: Any) -> None:
    """Set the next_id of Rabbit and Wolf to 9, and started CarrotPatch."""
    package.Rabbit.next_id = package.Wolf.next_id = 9
    left_over = package.Button("Old", 0, 0)
    getattr(package.CarrotPatch, "objects", []).append(left_over)
    with garden(package) as stage:
        expect("Rabbit.next_id", package.Rabbit.next_id, 1)
        expect("Wolf.next_id", package.Wolf.next_id, 1)
        if left_over in stage.sketch.objects:
            hint = "The list belongs to the class. Make a new one in setup()."
            fail("objects to start empty", "It held an object of an earlier sketch", hint)


@step("buttons")
def test_the_buttons(package: Any) -> None:
    """Started CarrotPatch, and looked at the class and the position of each of its objects."""
    names = ["PlantCarrotsButton", "AddRabbitButton", "AddWolfButton", "RestartButton"]
    with garden(package) as stage:
        expect("the number of objects", len(stage.sketch.objects), 4)
        for index, button in enumerate(stage.sketch.objects):
            found = (type(button).__name__, tuple(button.position))
            expect(f"objects[{index}]", found, (names[index], (43 + 86 * index, 16)))


@step("buttons")
@pytest.mark.parametrize("label", ["Plant Carrots", "Add Rabbit", "Add Wolf", "Restart"])
def test_a_label(package: Any, label: str) -> None:
    """Made one of the buttons, and looked at its label."""
    name = f"{label.replace(' ', '')}Button"
    expect(f"the label of {name}", getattr(package, name)(43, 16).label, label)


@step("drawing")
def test_the_picture(package: Any) -> None:
    """Planted the carrots, made a rabbit on the first one the only object, and drew a frame."""
    with garden(package) as stage:
        package.Carrots.plant()
        stage.sketch.objects.clear()
        rabbit = add(stage, package.Animal("images/rabbit.png"), 145, 270)
        with drawing_calls(stage.sketch, "image") as calls:
            stage.step()
        hint = ""
        if ("image", stage.sketch.background_image, 0, 0) in calls:
            hint = "Images are placed by their centres, so draw it at the window's centre."
        elif ("image", rabbit.get_image(), 145, 270) in calls[:-1]:
            hint = "What is drawn later covers what was drawn before. Draw the objects last."
        expect_picture(stage, hint=hint)


@step("drawing")
def test_removal(package: Any) -> None:
    """Drew a frame with the objects A to E. While B is drawn, it removes A and D."""
    log: list[str] = []
    a, b, c, d, e = (listener(package, name, log) for name in "ABCDE")
    with garden(package) as stage:
        stage.sketch.objects[:] = [a, b, c, d, e]
        b.draw = lambda: [stage.sketch.objects.remove(gone) for gone in (a, d)]
        stage.step()
    drawn = who_was("drawn", log)
    hints = {
        "AE": "Removing from a list makes a loop over it skip an item. Loop over a copy.",
        "ACDE": "Before you draw an object, ask whether it is still in the list.",
    }
    expect("the others that were drawn", drawn, ["A", "C", "E"], hints.get("".join(drawn), ""))


@step("drawing")
def test_each_object_draws_itself(package: Any) -> None:
    """Drew a frame with a subclass of Button of our own, which overrides draw()."""
    drawn: list[object] = []
    special = type("Special", (package.Button,), {"draw": lambda self: drawn.append(self)})
    with garden(package) as stage:
        stage.sketch.objects[:] = [special("", 145, 270)]
        stage.step()
    hint = "Call thing.draw() on every object, and never ask which class it is."
    expect("the number of calls of its own draw()", len(drawn), 1, hint)


@step("dragging")
def test_is_mouse_over(package: Any) -> None:
    """Put an animal 120 pixels wide and 117 high at (400, 300), and moved the mouse around it."""
    inside = [(400, 300), (460, 358), (340, 242)]
    outside = [(461, 300), (339, 300), (400, 360), (400, 240)]
    with bench(package) as stage:
        animal = animal_at(package, 400, 300)
        for point in inside + outside:
            stage.move(*point)
            expect(f"is_mouse_over() at {point}", animal.is_mouse_over(), point in inside)


@step("dragging")
def test_a_drag_beside_it(package: Any) -> None:
    """Put an animal at (400, 300), and dragged the mouse from (100, 100) to (200, 200)."""
    with bench(package) as stage:
        animal = stage.sketch.subject = package.Animal(400, 300, "images/wolf.png")
        stage.move(100, 100)
        stage.press()
        expect("is_dragging() after the press", animal.is_dragging(), False)
        stage.move(200, 200)
        stage.release()
        hint = "Every animal gets the release. Only one that is being dragged may follow the mouse."
        expect("its place after the release", where(animal), (400, 300), hint)


@step("dragging")
def test_a_drag_begins_and_ends(package: Any) -> None:
    """Pressed an animal at (400, 300) with the mouse at (420, 310), and let go."""
    with bench(package) as stage:
        animal = stage.sketch.subject = animal_at(package, 400, 300)
        stage.move(420, 310)
        stage.press()
        expect("is_dragging() after the press", animal.is_dragging(), True)
        expect("its place after the press", where(animal), (400, 300))
        stage.release()
        expect("is_dragging() after the release", animal.is_dragging(), False)


@step("dragging")
def test_a_drag(package: Any) -> None:
    """Dragged an animal at (400, 300), with the mouse going from (420, 310) to (520, 360)."""
    with bench(package) as stage:
        animal = stage.sketch.subject = animal_at(package, 400, 300)
        stage.drag(420, 310, 520, 360)
        expect("its place after the drag", where(animal), (500, 350))


@step("dragging")
def test_a_quick_drag(package: Any) -> None:
    """Dragged an animal at (500, 350) from (520, 360) to (420, 310), between two frames."""
    with bench(package) as stage:
        animal = stage.sketch.subject = animal_at(package, 500, 350)
        with stage.between_frames():
            stage.drag(520, 360, 420, 310)
        hint = "Follow the mouse once more at the release." if where(animal) == (500, 350) else ""
        expect("its place after the drag", where(animal), (400, 300), hint)


def after_a_click(package: Any) -> list[str]:
    """Click with the objects A, B and C, of which B and C are under the mouse. Return the calls."""
    log: list[str] = []
    objects = [listener(package, name, log, is_over=name != "A") for name in "ABC"]
    with garden(package) as stage:
        stage.sketch.objects[:] = objects
        stage.click(400, 300)
    return log


@step("mouse")
def test_one_click_is_one_press(package: Any) -> None:
    """Made an object that is always under the mouse the only one, and clicked once."""
    log: list[str] = []
    with garden(package) as stage:
        stage.sketch.objects[:] = [listener(package, "A", log, is_over=True)]
        stage.click(400, 300)
    if (count := len(who_was("pressed", log))) > 1:
        hint = "A click calls both mouse_pressed and mouse_clicked. Pass it on in only the first."
        fail("the object to be pressed once", f"It was pressed {count} times", hint)


@step("mouse")
def test_who_gets_the_press(package: Any) -> None:
    """Clicked with the objects A, B and C, of which B and C are under the mouse."""
    pressed = who_was("pressed", after_a_click(package))
    hint = "Leave the loop once an object has had the press." if pressed == ["B", "C"] else ""
    expect("those that got the press", pressed, ["B"], hint)


@step("mouse")
def test_who_gets_the_release(package: Any) -> None:
    """Clicked with the objects A, B and C, of which B and C are under the mouse."""
    released = sorted(who_was("released", after_a_click(package)))
    expect("those that got the release", released, ["A", "B", "C"])


@step("is_close")
def test_is_close_to_a_point(package: Any) -> None:
    """Put an animal at (400, 300), and asked about points 50 and 14.14 pixels away."""
    cases = {(430, 340, 60): True, (430, 340, 49): False}
    cases |= {(390, 290, 15): True, (390, 290, 14): False}
    with bench(package):
        animal = animal_at(package, 400, 300)
        for arguments, wanted in cases.items():
            expect(f"is_close{arguments}", animal.is_close(*arguments), wanted)


@step("is_close")
def test_is_close_to_an_animal(package: Any) -> None:
    """Put animals at (400, 300) and (390, 290), which are 14.14 pixels apart."""
    with bench(package):
        animal, other = animal_at(package, 400, 300), animal_at(package, 390, 290)
        for reach, wanted in {15: True, 14: False}.items():
            expect(f"is_close(other, {reach})", animal.is_close(other, reach), wanted)


@step("is_close")
def test_exactly_the_reach_is_close(package: Any) -> None:
    """Put animals at (400, 300) and (430, 340), which are exactly 50 pixels apart."""
    with bench(package):
        animal, other = animal_at(package, 400, 300), animal_at(package, 430, 340)
        expect("is_close(430, 340, 50)", animal.is_close(430, 340, 50), True)
        for reach, wanted in {50: True, 49: False}.items():
            expect(f"is_close(other, {reach})", animal.is_close(other, reach), wanted)


@step("wolf")
def test_the_wolves_numbers(package: Any) -> None:
    """Set Wolf.next_id to 1 and Rabbit.next_id to 7, and made two wolves."""
    package.Wolf.next_id, package.Rabbit.next_id = 1, 7
    with bench(package):
        first, second = package.Wolf(), package.Wolf()
    ids = [first.id, second.id]
    hint = "Add 1 to Wolf.next_id, which all wolves share." if ids == [1, 1] else ""
    expect("their ids", ids, [1, 2], hint)
    expect("their labels", [first.get_label(), second.get_label()], ["W1", "W2"])
    expect("Rabbit.next_id afterwards", package.Rabbit.next_id, 7)


@step("wolf")
def test_a_wolfs_image_and_place(package: Any) -> None:
    """Made two wolves."""
    with bench(package):
        first, second = package.Wolf(), package.Wolf()
        width = first.get_image().width
    hint = "That is the rabbit's image. Use Wolf.WOLF." if width == 47 else ""
    expect("the width of the image", width, 120, hint)
    if where(first) == where(second):
        fail("each to start at a random place", f"Both started at {where(first)}")


@step("wolf")
def test_a_wolfs_getters(package: Any) -> None:
    """Made a wolf."""
    with bench(package):
        expect("get_rabbit_eaten_count()", package.Wolf().get_rabbit_eaten_count(), 0)
    expect("get_scan_range()", package.Wolf.get_scan_range(), 120)


@step("wolf")
def test_a_count_of_its_own(package: Any) -> None:
    """Made a wolf, set each field of the class Wolf that was 0 to 5, and made another wolf."""
    with bench(package), pytest.MonkeyPatch.context() as patch:
        package.Wolf()
        zeros = [name for name, value in vars(package.Wolf).items() if repr(value) == "0"]
        for name in zeros:
            patch.setattr(package.Wolf, name, 5)
        package.Wolf()
        for name in zeros:
            if getattr(package.Wolf, name) == 0:
                fail("each wolf to have a count of its own", f"The new wolf set Wolf.{name} to 0")


@step("actions")
def test_plant_carrots(package: Any) -> None:
    """Pressed Plant Carrots from far away, and then clicked it."""
    with garden(package) as stage:
        stage.move(700, 100)
        stage.sketch.objects[0].mouse_pressed()
        carrot = package.Carrots.get_first_carrot()
        expect("the first carrot before any click", carrot, None, ONLY_UNDER_THE_MOUSE)
        stage.click(43, 16)
        carrot = package.Carrots.get_first_carrot()
        expect("the first carrot after Plant Carrots", carrot, (0, 145, 270))


@step("actions")
def test_the_adding_buttons(package: Any) -> None:
    """Clicked Add Rabbit and Add Wolf, and pressed each button from far away."""
    with garden(package) as stage:
        buttons = list(stage.sketch.objects)
        stage.click(129, 16)
        expect("the animals after Add Rabbit", kinds(stage), ["Rabbit"])
        expect("the class of the last object", type(stage.sketch.objects[-1]).__name__, "Rabbit")
        stage.click(215, 16)
        expect("the animals after Add Wolf", kinds(stage), ["Rabbit", "Wolf"])
        stage.move(700, 100)
        for button in buttons:
            button.mouse_pressed()
            what = f"the animals after a press away from {button.label}"
            expect(what, kinds(stage), ["Rabbit", "Wolf"], ONLY_UNDER_THE_MOUSE)


@step("actions")
def test_restart(package: Any) -> None:
    """Planted the carrots, added three rabbits and a wolf, and clicked Restart."""
    with garden(package) as stage:
        package.Carrots.plant()
        stage.sketch.objects += [*(package.Rabbit() for _ in range(3)), package.Wolf()]
        stage.click(301, 16)
        hint = ""
        if kinds(stage) == ["Rabbit", "Wolf"]:
            hint = "Removing from a list makes a loop over it skip an item. Loop over a copy."
        expect("the animals", kinds(stage), [], hint)
        expect("the number of buttons", len(stage.sketch.objects), 4)
        expect("the first carrot", package.Carrots.get_first_carrot(), None)
        expect("the next rabbit's label", package.Rabbit().get_label(), "R4")
        expect("the next wolf's label", package.Wolf().get_label(), "W2")


@step("actions")
def test_remove_all(package: Any) -> None:
    """Planted the carrots, added a rabbit, and called remove_all()."""
    with garden(package) as stage:
        package.Carrots.plant()
        stage.sketch.objects.append(package.Rabbit())
        stage.sketch.remove_all()
        left = (kinds(stage), package.Carrots.get_first_carrot())
        expect("the animals and the first carrot after a call of remove_all()", left, ([], None))


@step("keys")
@pytest.mark.parametrize("keys", [("r", "x"), ("w", "shift"), ("R", "W")], ids="+".join)
def test_adding(package: Any, keys: tuple[str, ...]) -> None:
    """Typed some keys, each in an empty garden."""
    with garden(package) as stage:
        for key in keys:
            stage.sketch.objects.clear()
            stage.key(key)
            wanted = {"r": ["Rabbit"], "w": ["Wolf"]}.get(key.lower(), [])
            expect(f"the animals that {key} adds", kinds(stage), wanted)


@step("keys")
def test_removing(package: Any) -> None:
    """Put R1 far away, and a button, W1, R2, R3 and R4 under the mouse. Typed x, d and D."""
    left = {
        "x": ["button", "R1", "W1", "R2", "R3", "R4"],
        "d": ["button", "R1", "R2", "R3", "R4"],
        "D": ["button", "R1", "R3", "R4"],
    }
    with garden(package) as stage:
        stage.sketch.objects[:] = [package.Button("button", 300, 300)]
        add(stage, package.Rabbit(), 700, 300)
        for kind in (package.Wolf, package.Rabbit, package.Rabbit, package.Rabbit):
            add(stage, kind(), 300, 300)
        stage.move(300, 300)
        for key, wanted in left.items():
            stage.key(key)
            labels = [thing.label for thing in stage.sketch.objects]
            expect(f"the objects after {key}", labels, wanted)


@step("keys")
def test_removing_only_under_the_mouse(package: Any) -> None:
    """Put a rabbit at (300, 300), and typed d over the sky and then over the rabbit."""
    with garden(package) as stage:
        add(stage, package.Rabbit(), 300, 300)
        for place, wanted in {(500, 100): ["Rabbit"], (300, 300): []}.items():
            stage.move(*place)
            stage.key("d")
            expect(f"the animals after d at {place}", kinds(stage), wanted)


@step("hopping")
def test_a_rabbit_with_no_carrots(package: Any) -> None:
    """Pressed a rabbit at (400, 500), with no carrots planted."""
    expect("get_hop_step()", package.Rabbit.get_hop_step(), 70)
    with bench(package) as stage:
        rabbit = add_hopper(stage, package)
        stage.move(400, 500)
        stage.press()
        hint = "An override replaces Animal's method. Call that too, with super()."
        expect("is_dragging()", rabbit.is_dragging(), True, hint)
        expect("its place", where(rabbit), (400, 500))


@step("hopping")
def test_hopping(package: Any) -> None:
    """Planted the carrots, of which the first is at (145, 270), and pressed some rabbits."""
    hops = {(400, 500): (348, 454), (20, 200): (81, 234), (700, 340): (631, 332)}
    with bench(package) as stage:
        package.Carrots.plant()
        for start, end in hops.items():
            place, hint = hop_from(stage, package, *start), ""
            if place in [(347, 454), (348, 453), (347, 453)]:
                hint = "int(a / b) cuts toward zero, as Java does. a // b and round() do not."
            expect(f"its place after a hop from {start}", place, end, hint)
            expect("the first carrot", package.Carrots.get_first_carrot(), (0, 145, 270))


@step("hopping")
def test_a_press_makes_it_hop(package: Any) -> None:
    """Planted the carrots, of which the first is at (145, 270), and pressed a rabbit."""
    with bench(package) as stage:
        package.Carrots.plant()
        rabbit = add_hopper(stage, package)
        put(rabbit, 400, 270)
        stage.move(400, 270)
        stage.press()
        hint = ""
        if where(rabbit) == (400, 270):
            hint = "The press must make it hop, and the drag must not pull it back afterwards."
        expect("its place", where(rabbit), (330, 270), hint)
        hint = "Start the drag before the hop takes the rabbit away from the mouse."
        expect("is_dragging() after the hop", rabbit.is_dragging(), True, hint)


@step("hopping")
def test_reaching_a_carrot(package: Any) -> None:
    """Let a rabbit hop from 70.01, 70 and 11.2 pixels from the carrot at (145, 270)."""
    with bench(package) as stage:
        for start, is_eaten in {(215, 271): False, (187, 326): True, (150, 280): True}.items():
            package.Carrots.plant()
            place = hop_from(stage, package, *start)
            expect(f"its place after a hop from {start}", place, (145, 270))
            first = package.Carrots.get_first_carrot()
            wanted = (1, 247, 270) if is_eaten else (0, 145, 270)
            expect(f"the first carrot after a hop from {start}", first, wanted)


@step("watching")
def test_the_scan_range(package: Any) -> None:
    """Called Rabbit.get_scan_range()."""
    expect("get_scan_range()", package.Rabbit.get_scan_range(), 175)


@step("watching")
def test_the_cry_leaves_the_text_size(package: Any) -> None:
    """Set a text size of 14, and called action() on a rabbit beside a wolf."""
    with bench(package) as stage:
        rabbit = add(stage, package.Rabbit(), 300, 300)
        add(stage, package.Wolf(), 450, 300)
        stage.sketch.text_size(14)
        rabbit.action()
        hint = "A text size stays until it is set again, so all later labels would have it."
        expect("the text size afterwards", style_of(stage.sketch).textSize, 14, hint)


@step("watching")
@pytest.mark.parametrize("near", [50, 175])
def test_watching(package: Any, near: int) -> None:
    """Filled objects with a button, two rabbits side by side, a far wolf, and a nearer wolf."""
    with bench(package) as stage:
        rabbit = add(stage, package.Rabbit(), 300, 300)
        add(stage, package.Rabbit(), 310, 300)
        add(stage, package.Wolf(), 750, 550)
        wolf = add(stage, package.Wolf(), 0, 0)
        for distance, wanted in {176: False, near: True}.items():
            put(wolf, 300 + distance, 300)
            stage.step()
            answer, hint = rabbit.watch_out_for_wolf(), ""
            if wanted and not answer:
                stage.sketch.objects.reverse()
                if rabbit.watch_out_for_wolf():
                    hint = "It works when that wolf comes first. Return False only after the loop."
            expect(f"watch_out_for_wolf() with the wolf {distance} away", answer, wanted, hint)


@step("eating")
def test_a_hungry_wolf(package: Any) -> None:
    """Drew a frame with a wolf at (300, 300), another wolf beside it, and a rabbit 121 away."""
    with bench(package) as stage:
        wolf = stage.sketch.subject = add(stage, package.Wolf(), 300, 300)
        add(stage, package.Wolf(), 330, 300)
        add(stage, package.Rabbit(), 179, 300)
        texts = [text for text, _, _ in drawn_texts(stage)]
        expect("the animals", kinds(stage), ["Wolf", "Wolf", "Rabbit"])
        expect("the wolf's place", where(wolf), (300, 300))
        if "0" in texts:
            fail("no count above a wolf that has eaten nothing", "It showed 0")


@step("eating")
def test_a_meal(package: Any) -> None:
    """Called eat_rabbit() on a wolf at (350, 300), with a rabbit at (400, 400)."""
    with bench(package) as stage:
        wolf = add(stage, package.Wolf(), 350, 300)
        wolf.eat_rabbit(add(stage, package.Rabbit(), 400, 400))
        expect("the animals", kinds(stage), ["Wolf"])
        expect("the wolf's place", where(wolf), (400, 400))
        expect("its count", wolf.get_rabbit_eaten_count(), 1)


@step("eating")
def test_one_rabbit_a_frame(package: Any) -> None:
    """Put a wolf at (300, 300) and rabbits at (420, 300), (320, 310) and (360, 330), in that
    order, and drew three frames.
    """
    places = [(420, 300), (320, 310), (360, 330)]
    with bench(package) as stage:
        wolf = stage.sketch.subject = add(stage, package.Wolf(), 300, 300)
        for place in places:
            add(stage, package.Rabbit(), *place)
        for frame in (1, 2, 3):
            stage.step()
            expect(f"the rabbits left after frame {frame}", rabbit_places(stage), places[frame:])
            expect(f"the wolf's place after frame {frame}", where(wolf), places[frame - 1])
            expect(f"its count after frame {frame}", wolf.get_rabbit_eaten_count(), frame)


@step("eating")
def test_the_count_is_shown(package: Any) -> None:
    """Put a rabbit beside a wolf, and drew two frames."""
    with bench(package) as stage:
        stage.sketch.subject = add(stage, package.Wolf(), 300, 300)
        add(stage, package.Rabbit(), 320, 310)
        for frame in (1, 2):
            texts = [text for text, _, _ in drawn_texts(stage)]
            if "1" not in texts:
                hint = "Show the count also in a frame with no meal." if frame == 2 else ""
                fail(f"frame {frame} to show the count 1", f"It showed {texts}", hint)


@step("eating")
def test_letting_go(package: Any) -> None:
    """Dragged a wolf to 100 pixels from a rabbit at (500, 300), and kept the button down."""
    with bench(package) as stage:
        wolf = stage.sketch.subject = add(stage, package.Wolf(), 100, 300)
        add(stage, package.Rabbit(), 500, 300)
        stage.move(100, 300)
        stage.press()
        stage.move(400, 300)
        expect("is_dragging()", wolf.is_dragging(), False)
        expect("its place", where(wolf), (500, 300))


@step("eating")
def test_a_rabbit_is_eaten_once(package: Any) -> None:
    """Called eat_rabbit() on two wolves, with the same rabbit."""
    with bench(package) as stage:
        rabbit = add(stage, package.Rabbit(), 400, 400)
        wolves = [add(stage, package.Wolf(), x, 300) for x in (350, 450)]
        for wolf in wolves:
            wolf.eat_rabbit(rabbit)
        expect("their counts", [wolf.get_rabbit_eaten_count() for wolf in wolves], [1, 0])
        expect("their places", [where(wolf) for wolf in wolves], [(400, 400), (450, 300)])


@step("tester")
@pytest.mark.parametrize("number", range(5))
def test_the_tester(package: Any, number: int) -> None:
    """Ran a scenario on your code, and then with a fault in the method that it tests."""
    scenario, tested = list(faults(package).items())[number]
    with play(package.CarrotPatchTester) as stage:
        buttons = [thing for thing in stage.sketch.objects if isinstance(thing, package.Button)]

        def passes() -> bool:
            stage.sketch.objects[:] = buttons
            return bool(getattr(stage.sketch, scenario)())

        expect_noticed(passes, *tested, name=scenario)


@demo
def a_busy_garden(stage: Any, package: Any) -> None:
    """Let a rabbit eat two carrots and a wolf eat a rabbit, and drag the wolf near another."""
    stage.click(43, 16)
    eater = add(stage, package.Rabbit(), 120, 300)
    for _ in range(3):
        stage.click(*where(eater))
    add(stage, package.Rabbit(), 700, 500)
    add(stage, package.Rabbit(), 604, 290)
    add(stage, package.Rabbit(), 196, 500)
    add(stage, package.Wolf(), 740, 530)
    stage.step()
    stage.drag(700, 500, 720, 400)
    stage.move(129, 16)
