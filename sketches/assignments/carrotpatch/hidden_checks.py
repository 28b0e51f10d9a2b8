"""The same tasks with other numbers, so that answers copied from checks.py earn nothing."""

from typing import Any

from sketches.checks import expect, step

from .bench import add, bench, garden, hop_from, listener, put, rabbit_places, where, who_was


@step("buttons")
def test_buttons_elsewhere(package: Any) -> None:
    """Made each kind of button at (500, 90)."""
    for name in ("PlantCarrotsButton", "AddRabbitButton", "AddWolfButton", "RestartButton"):
        button = getattr(package, name)(500, 90)
        expect(f"the position of the {name}", tuple(button.position), (500, 90))


@step("drawing")
def test_another_removal(package: Any) -> None:
    """Drew a frame with the objects A to G. While C is drawn, it removes A, B and F."""
    log: list[str] = []
    a, b, c, _, _, f, _ = objects = [listener(package, name, log) for name in "ABCDEFG"]
    with garden(package) as stage:
        stage.sketch.objects[:] = objects
        c.draw = lambda: [stage.sketch.objects.remove(gone) for gone in (a, b, f)]
        stage.step()
    expect("the others that were drawn", who_was("drawn", log), ["A", "B", "D", "E", "G"])


@step("dragging")
def test_dragging_a_narrow_animal(package: Any) -> None:
    """Put an animal 47 pixels wide and 90 high at (150, 450), and dragged it by (480, -170)."""
    inside = [(173, 495), (127, 405)]
    outside = [(175, 450), (125, 450), (150, 496), (150, 404)]
    with bench(package) as stage:
        animal = stage.sketch.subject = package.Animal(150, 450, "images/rabbit.png")
        for point in inside + outside:
            stage.move(*point)
            expect(f"is_mouse_over() at {point}", animal.is_mouse_over(), point in inside)
        stage.drag(140, 480, 620, 310)
        stage.move(50, 50)
        expect("its place after the drag", where(animal), (630, 280))


@step("mouse")
def test_other_objects_under_the_mouse(package: Any) -> None:
    """Clicked with the objects A to E: first with C and E under the mouse, and then with none."""
    with garden(package) as stage:
        for under, wanted in {"CE": ["C"], "": []}.items():
            log: list[str] = []
            objects = [listener(package, name, log, is_over=name in under) for name in "ABCDE"]
            stage.sketch.objects[:] = objects
            stage.click(90, 520)
            expect("those that got the press", who_was("pressed", log), wanted)
            expect("those that got the release", sorted(who_was("released", log)), list("ABCDE"))


@step("is_close")
def test_other_distances(package: Any) -> None:
    """Put an animal at (120, 510), and asked about places around it."""
    least_reach = {(125, 498): 13, (0, 510): 120, (120, 210): 300, (113, 517): 10, (120, 510): 0}
    with bench(package):
        animal = package.Animal(120, 510, "images/rabbit.png")
        for (x, y), least in least_reach.items():
            other = package.Animal(x, y, "images/rabbit.png")
            for reach in (least, least - 1) if least else (least,):
                wanted = reach == least
                expect(f"is_close({x}, {y}, {reach})", animal.is_close(x, y, reach), wanted)
                what = f"is_close(animal at {x, y}, {reach})"
                expect(what, animal.is_close(other, reach), wanted)


@step("wolf")
def test_later_wolves(package: Any) -> None:
    """Set Wolf.next_id to 9, and made three wolves."""
    package.Wolf.next_id = 9
    with bench(package):
        labels = [package.Wolf().get_label() for _ in range(3)]
    expect("their labels", labels, ["W9", "W10", "W11"])


@step("hopping")
def test_hopping_to_another_carrot(package: Any) -> None:
    """Left the carrot at (349, 375) as the first, and let a rabbit hop from around it."""
    hops = {
        (60, 230): (122, 261),
        (777, 212): (712, 236),
        (90, 590): (143, 546),
        (610, 555): (553, 516),
        (349, 580): (349, 510),
        (270, 375): (340, 375),
        (401, 322): (352, 372),
        (300, 400): (349, 375),
    }
    with bench(package) as stage:
        package.Carrots.plant()
        for index in range(8):
            package.Carrots.remove(index)
        for start, end in hops.items():
            expect(f"its place after a hop from {start}", hop_from(stage, package, *start), end)
        expect("the first carrot afterwards", package.Carrots.get_first_carrot(), (9, 451, 375))


@step("watching")
def test_wolves_on_other_sides(package: Any) -> None:
    """Put a wolf around a rabbit at (500, 400), with a far wolf after it in objects."""
    places = {(395, 260): True, (500, 575): True, (376, 276): False, (500, 224): False}
    with bench(package) as stage:
        wolf = add(stage, package.Wolf(), 0, 0)
        rabbit = add(stage, package.Rabbit(), 500, 400)
        add(stage, package.Wolf(), 20, 220)
        for place, wanted in places.items():
            put(wolf, *place)
            expect(f"the answer with the wolf at {place}", rabbit.watch_out_for_wolf(), wanted)


@step("eating")
def test_a_meal_elsewhere(package: Any) -> None:
    """Drew a wolf at (600, 450), after rabbits at (515, 365) and (528, 546) in objects."""
    with bench(package) as stage:
        add(stage, package.Rabbit(), 515, 365)
        add(stage, package.Rabbit(), 528, 546)
        other = add(stage, package.Wolf(), 100, 250)
        wolf = stage.sketch.subject = add(stage, package.Wolf(), 600, 450)
        stage.step(2)
        expect("the rabbits left", rabbit_places(stage), [(515, 365)])
        expect("the wolf's place", where(wolf), (528, 546))
        expect("its count", wolf.get_rabbit_eaten_count(), 1)
        expect("the count of another wolf", other.get_rabbit_eaten_count(), 0)
