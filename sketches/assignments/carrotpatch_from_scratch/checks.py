"""The checks of the Carrot Patch from scratch.

Most are those of the other Carrot Patch. The ones written here are for the code that it supplies,
and for the design.
"""

from typing import Any

import pytest

from sketches.checks import drawing_calls, expect, expect_error, expect_picture, fail, reused, step

from ..carrotpatch import checks as shared
from ..carrotpatch.bench import add, animal_at, bench, garden, kinds, put, where

RABBIT = "images/rabbit.png"
BUTTONS_OWN = ["draw", "is_mouse_over"]
ANIMALS_OWN = ["draw", "is_mouse_over", "mouse_released", "is_dragging", "is_close", "distance"]
ANIMALS_OWN += ["move", "get_x", "get_y", "set_x", "set_y", "get_label", "get_image"]


def expect_inherited(child: type, parent: type, names: list[str]) -> None:
    """A subclass may override one of these methods only to add to it, by calling the parent's."""
    for name in names:
        method = getattr(child, name, None)
        if hasattr(parent, name) and method is not getattr(parent, name):
            used = getattr(getattr(method, "__code__", None), "co_names", ())
            if not {"super", parent.__name__} & set(used) or name not in used:
                wanted = f"{child.__name__} to inherit {name} from {parent.__name__}"
                fail(wanted, "It has one of its own", f"Delete {child.__name__}.{name}.")


def expect_button(package: Any, name: str, label: str) -> None:
    """Make a button at (500, 90), and look at what it has passed up to Button."""
    button = getattr(package, name)(500, 90)
    expect("its label and position", (button.label, tuple(button.position)), (label, (500, 90)))
    expect_inherited(type(button), package.Button, BUTTONS_OWN)


def expect_adding_button(package: Any, kind: str) -> None:
    """Press the button that adds a kind of animal, from far away and then from on it."""
    with bench(package) as stage:
        button = getattr(package, f"Add{kind}Button")(500, 90)
        for place, wanted in {(100, 400): [], (500, 90): [kind]}.items():
            stage.move(*place)
            button.mouse_pressed()
            expect(f"the animals after a press at {place}", kinds(stage), wanted)
        expect("the class of the last object", type(stage.sketch.objects[-1]).__name__, kind)


def written(stage: Any, write: Any) -> list[tuple[str, float, float, bool]]:
    """Return (text, x, y, whether it is black) for each text that a call draws."""
    texts = []

    def text(words: object, x: float, y: float) -> None:
        texts.append((str(words), x, y, shared.style_of(stage.sketch).fillColor & 0xFFFFFF == 0))

    stage.sketch.fill(200)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(stage.sketch), "text", text)
        write()
    return texts


test_the_size = reused(shared.test_the_size, "window")
test_the_title = reused(shared.test_the_title, "window")
test_the_fields = reused(shared.test_the_fields, "window")
test_the_modes = reused(shared.test_the_modes, "window")
test_the_text_style = reused(shared.test_the_text_style, "window")
test_it_keeps_drawing = reused(shared.test_it_keeps_drawing, "window")
test_each_object_draws_itself = reused(shared.test_each_object_draws_itself, "window")
test_removal = reused(shared.test_removal, "window")


@step("window")
def test_the_garden(package: Any) -> None:
    """Planted the carrots, made a Button on the first one the only object, and drew a frame."""
    with garden(package) as stage:
        package.Carrots.plant()
        stage.sketch.objects[:] = [package.Button("", 145, 270)]
        with drawing_calls(stage.sketch, "image") as calls:
            stage.step()
        hint = "Draw the background first, then the carrots, and the objects last."
        if calls and calls[0][2:4] != (400, 300):
            hint = "Images are placed by their centres, so draw it at the window's centre."
        expect_picture(stage, hint=hint)
        expect("the background's place", calls[0][2:4], (400, 300))


test_one_click_is_one_press = reused(shared.test_one_click_is_one_press, "planting")
test_who_gets_the_press = reused(shared.test_who_gets_the_press, "planting")
test_who_gets_the_release = reused(shared.test_who_gets_the_release, "planting")


@step("planting")
def test_the_plant_carrots_button(package: Any) -> None:
    """Made a PlantCarrotsButton at (500, 90)."""
    expect_button(package, "PlantCarrotsButton", "Plant Carrots")


@step("planting")
def test_planting(package: Any) -> None:
    """Made a PlantCarrotsButton at (500, 90), and pressed it from far away and from on it."""
    with garden(package) as stage:
        button = package.PlantCarrotsButton(500, 90)
        for place, wanted in {(100, 400): None, (500, 90): (0, 145, 270)}.items():
            stage.move(*place)
            button.mouse_pressed()
            carrot = package.Carrots.get_first_carrot()
            expect(f"the first carrot after a press at {place}", carrot, wanted)


@step("animal")
def test_set_processing(package: Any) -> None:
    """Called Animal.set_processing() with a sketch."""
    with bench(package) as stage:
        package.Animal.processing = None
        package.Animal.set_processing(stage.sketch)
        if package.Animal.processing is not stage.sketch:
            hint = "Assign to Animal.processing, so that all animals share it."
            fail("set_processing() to keep the sketch in the class", "It did not", hint)


@step("animal")
def test_an_animal_at_a_place(package: Any) -> None:
    """Made Animal(120.7, 510.2, "images/rabbit.png")."""
    with bench(package):
        expect("its place", where(package.Animal(120.7, 510.2, RABBIT)), (120, 510))


@step("animal")
def test_wrong_arguments(package: Any) -> None:
    """Made an Animal in the right way, and then in three wrong ones."""
    with bench(package):
        expect("the right one's place", where(package.Animal(1, 2, RABBIT)), (1, 2))
        for arguments in [(), (1, 2), (RABBIT, 1, 2)]:
            expect_error(TypeError, "Animal", package.Animal, *arguments)


@step("animal")
def test_its_label_and_image(package: Any) -> None:
    """Made an animal with the image images/rabbit.png."""
    with bench(package):
        animal = animal_at(package, 120, 510, RABBIT)
        expect("get_label()", animal.get_label(), "")
        expect("the width of get_image()", animal.get_image().width, 47)


@step("animal")
def test_moving(package: Any) -> None:
    """Made an animal at (120, 510), and moved it in each way."""
    with bench(package):
        animal = animal_at(package, 120, 510)
        animal.move(5, -30)
        expect("its place after move(5, -30)", where(animal), (125, 480))
        put(animal, 7.9, 8.9)  # type: ignore[arg-type]
        expect("its place after set_x(7.9) and set_y(8.9)", where(animal), (7, 8))


@step("animal")
def test_random_places(package: Any) -> None:
    """Made 60 animals at random places, twice from the same seed of Animal.rand_gen."""
    with bench(package):
        runs = []
        for _ in range(2):
            package.Animal.rand_gen.seed(5)
            runs.append([where(package.Animal(RABBIT)) for _ in range(60)])
    expect("the second run's places", runs[1], runs[0], "Take the numbers from rand_gen.")
    xs, ys = zip(*runs[0], strict=True)
    expect("the least y", min(ys), 200)
    if not (0 <= min(xs) < 100 and 700 < max(xs) < 800 and 500 < max(ys) < 600):
        spread = f"x went from {min(xs)} to {max(xs)}, and y up to {max(ys)}"
        fail("places all over the 800 by 600 window", spread)


@step("animal")
def test_drawing_the_label(package: Any) -> None:
    """Gave an animal at (400, 300) the label Bo, and called draw()."""
    with bench(package) as stage:
        animal = animal_at(package, 400, 300, RABBIT)
        animal.label = "Bo"
        expect("the (text, x, y, is black)", written(stage, animal.draw), [("Bo", 400, 353, True)])


@step("animal")
def test_drawing_an_animal(package: Any) -> None:
    """Gave an animal at (400, 300) an action of ours, and called draw()."""
    with bench(package) as stage, drawing_calls(stage.sketch, "image", "text") as calls:
        animal = animal_at(package, 400, 300, RABBIT)
        animal.action = lambda: calls.append(("action",))
        animal.draw()
    expect("the order of the calls", [call[0] for call in calls], ["image", "text", "action"])
    expect("the image's place", calls[0][2:4], (400, 300))


test_is_mouse_over = reused(shared.test_is_mouse_over, "animal")
test_the_animals_get_the_sketch = reused(shared.test_the_animals_get_the_sketch, "animal")
test_a_drag_beside_it = reused(shared.test_a_drag_beside_it, "dragging")
test_a_drag_begins_and_ends = reused(shared.test_a_drag_begins_and_ends, "dragging")
test_a_drag = reused(shared.test_a_drag, "dragging")
test_a_quick_drag = reused(shared.test_a_quick_drag, "dragging")


@step("dragging")
def test_a_drag_past_the_edges(package: Any) -> None:
    """Pressed an animal at (400, 300), and moved the mouse out of the window and back."""
    places = {(450, 320): (450, 320), (-50, -70): (0, 0), (-20, 30): (0, 30)}
    places |= {(900, 700): (799, 599), (700, 650): (700, 599), (10, 20): (10, 20)}
    with bench(package) as stage:
        animal = stage.sketch.subject = package.Animal(400, 300, RABBIT)
        expect("is_dragging() before the press", animal.is_dragging(), False)
        stage.move(400, 300)
        stage.press()
        for mouse, wanted in places.items():
            with drawing_calls(stage.sketch, "image") as calls:
                stage.move(*mouse)
            expect(f"its place with the mouse at {mouse}", where(animal), wanted)
            expect("the place where that frame drew it", calls[-1][2:4], wanted)


@step("rabbit")
def test_rabbits(package: Any) -> None:
    """Set Rabbit.next_id to 7, and made two rabbits."""
    package.Rabbit.next_id = 7
    with bench(package):
        rabbits = [package.Rabbit(), package.Rabbit()]
    ids = [rabbit.id for rabbit in rabbits]
    hint = "Add 1 to Rabbit.next_id, which all rabbits share." if ids == [7, 7] else ""
    expect("their ids", ids, [7, 8], hint)
    expect("their labels", [rabbit.get_label() for rabbit in rabbits], ["R7", "R8"])


@step("rabbit")
def test_a_rabbits_image_and_place(package: Any) -> None:
    """Made two rabbits."""
    with bench(package):
        rabbits = [package.Rabbit(), package.Rabbit()]
    expect("the width of the image", rabbits[0].get_image().width, 47)
    if where(rabbits[0]) == where(rabbits[1]):
        fail("each to start at a random place", f"Both started at {where(rabbits[0])}")


def expect_made_by_animal(package: Any, kind: Any) -> None:
    """Look at what a kind of animal inherits, and at whether it uses Animal's constructor."""
    expect_inherited(kind, package.Animal, ANIMALS_OWN)
    real, calls = package.Animal.__init__, []

    def spy(*args: Any, **kwargs: Any) -> None:
        calls.append(args)
        real(*args, **kwargs)

    with bench(package), pytest.MonkeyPatch.context() as patch:
        patch.setattr(package.Animal, "__init__", spy)
        kind()
    hint = "Leave the image and the place to Animal, with super().__init__(...)."
    expect("the number of calls of Animal's constructor", len(calls), 1, hint)


@step("rabbit")
def test_a_rabbit_is_an_animal(package: Any) -> None:
    """Looked at what Rabbit inherits, and made one."""
    expect_made_by_animal(package, package.Rabbit)


@step("rabbit")
def test_the_add_rabbit_button(package: Any) -> None:
    """Made an AddRabbitButton at (500, 90)."""
    expect_button(package, "AddRabbitButton", "Add Rabbit")


@step("rabbit")
def test_add_rabbit(package: Any) -> None:
    """Made an AddRabbitButton at (500, 90), and pressed it from far away and from on it."""
    expect_adding_button(package, "Rabbit")


test_is_close_to_a_point = reused(shared.test_is_close_to_a_point, "hopping")
test_is_close_to_an_animal = reused(shared.test_is_close_to_an_animal, "hopping")
test_exactly_the_reach_is_close = reused(shared.test_exactly_the_reach_is_close, "hopping")
test_a_rabbit_with_no_carrots = reused(shared.test_a_rabbit_with_no_carrots, "hopping")
test_hopping = reused(shared.test_hopping, "hopping")
test_a_press_makes_it_hop = reused(shared.test_a_press_makes_it_hop, "hopping")
test_reaching_a_carrot = reused(shared.test_reaching_a_carrot, "hopping")


@step("hopping")
def test_distance_and_other_arguments(package: Any) -> None:
    """Put an animal at (400, 300), and asked for a distance, and for is_close in wrong ways."""
    with bench(package):
        animal = package.Animal(400, 300, RABBIT)
        expect("distance(430, 340)", animal.distance(430, 340), 50)
        for arguments in [(1,), (1, 2)]:
            try:
                expect_error(TypeError, "is_close", animal.is_close, *arguments)
            except AttributeError:
                fail(f"is_close{arguments} to raise TypeError", "It raised AttributeError")


@step("hopping")
def test_a_rabbit_leaves_dragging_to_animal(package: Any) -> None:
    """Put a method of ours in the place of Animal.mouse_pressed, and pressed a rabbit."""
    pressed: list[object] = []
    with bench(package) as stage, pytest.MonkeyPatch.context() as patch:
        patch.setattr(package.Animal, "mouse_pressed", lambda animal: pressed.append(animal))
        rabbit = add(stage, package.Rabbit(), 400, 500)
        stage.move(400, 500)
        rabbit.mouse_pressed()
        hint = "Do not repeat Animal's code. Call super().mouse_pressed()."
        if not pressed or rabbit.is_dragging():
            fail("Rabbit.mouse_pressed to leave the drag to Animal's", "It starts its own", hint)


test_the_wolves_numbers = reused(shared.test_the_wolves_numbers, "wolf")
test_a_wolfs_image_and_place = reused(shared.test_a_wolfs_image_and_place, "wolf")
test_a_wolfs_getters = reused(shared.test_a_wolfs_getters, "wolf")
test_a_count_of_its_own = reused(shared.test_a_count_of_its_own, "wolf")


@step("wolf")
def test_a_wolf_is_an_animal(package: Any) -> None:
    """Looked at what Wolf inherits, and made one."""
    expect_inherited(package.Wolf, package.Animal, ["mouse_pressed"])
    expect_made_by_animal(package, package.Wolf)


@step("wolf")
def test_the_add_wolf_button(package: Any) -> None:
    """Made an AddWolfButton at (500, 90)."""
    expect_button(package, "AddWolfButton", "Add Wolf")


@step("wolf")
def test_add_wolf(package: Any) -> None:
    """Made an AddWolfButton at (500, 90), and pressed it from far away and from on it."""
    expect_adding_button(package, "Wolf")


test_the_scan_range = reused(shared.test_the_scan_range, "watching")
test_the_cry_leaves_the_text_size = reused(shared.test_the_cry_leaves_the_text_size, "watching")
test_watching = reused(shared.test_watching, "watching")


@step("watching")
def test_the_warning(package: Any) -> None:
    """Called action() on a rabbit at (300, 300), first alone and then near a wolf."""
    with bench(package) as stage:
        rabbit = add(stage, package.Rabbit(), 300, 300)
        expect("the texts with no wolf", written(stage, rabbit.action), [])
        add(stage, package.Wolf(), 450, 300)
        wanted = [("WOLF!", 300, 249, True)]
        expect("the (text, x, y, is black) near a wolf", written(stage, rabbit.action), wanted)


test_a_hungry_wolf = reused(shared.test_a_hungry_wolf, "eating")
test_a_meal = reused(shared.test_a_meal, "eating")
test_one_rabbit_a_frame = reused(shared.test_one_rabbit_a_frame, "eating")
test_the_count_is_shown = reused(shared.test_the_count_is_shown, "eating")
test_letting_go = reused(shared.test_letting_go, "eating")
test_a_rabbit_is_eaten_once = reused(shared.test_a_rabbit_is_eaten_once, "eating")


@step("eating")
def test_the_count(package: Any) -> None:
    """Let a wolf eat a rabbit at (300, 400), and called display_rabbit_eaten_count()."""
    with bench(package) as stage:
        wolf = add(stage, package.Wolf(), 350, 400)
        wolf.eat_rabbit(add(stage, package.Rabbit(), 300, 400))
        texts = written(stage, wolf.display_rabbit_eaten_count)
        expect("the (text, x, y, is black)", texts, [("1", 300, 336, True)])


@step("finishing")
def test_the_restart_button(package: Any) -> None:
    """Made a RestartButton at (500, 90)."""
    expect_button(package, "RestartButton", "Restart")


test_the_buttons = reused(shared.test_the_buttons, "finishing")
test_a_clean_start = reused(shared.test_a_clean_start, "finishing")
test_plant_carrots = reused(shared.test_plant_carrots, "finishing")
test_the_adding_buttons = reused(shared.test_the_adding_buttons, "finishing")
test_restart = reused(shared.test_restart, "finishing")
test_remove_all = reused(shared.test_remove_all, "finishing")
test_adding = reused(shared.test_adding, "finishing")
test_removing = reused(shared.test_removing, "finishing")
test_removing_only_under_the_mouse = reused(shared.test_removing_only_under_the_mouse, "finishing")

a_busy_garden = shared.a_busy_garden
