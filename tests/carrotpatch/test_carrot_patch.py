import random

import py5
import pytest

import carrotpatch
from carrotpatch import Animal, Button, CarrotPatch, Carrots, GUIListener, Rabbit, Wolf
from sketches.headless import play
from tests.carrotpatch.garden import ADD_RABBIT, ADD_WOLF, PLANT, RESTART, animals, labels, where
from tests.commands import module_code, python, starts_java
from tests.spies import calls_in_frame, texts


def test_it_is_a_plain_sketch_that_shares_itself(stage):
    sketch = stage.sketch
    assert CarrotPatch.__bases__ == (py5.Sketch,)
    assert (sketch.width, sketch.height) == (800, 600)
    assert Button.processing is Animal.processing is Carrots.processing is sketch


def test_every_exported_name_exists():
    assert [getattr(carrotpatch, name).__name__ for name in carrotpatch.__all__] == (
        carrotpatch.__all__
    )
    assert not hasattr(carrotpatch, "Fox")


def test_a_listener_needs_all_four_methods():
    expected = {"draw", "mouse_pressed", "mouse_released", "is_mouse_over"}
    assert GUIListener.__abstractmethods__ == expected
    with pytest.raises(TypeError):
        GUIListener()


def test_it_draws_background_then_carrots_then_objects_in_order(stage, place):
    Carrots.plant()
    wolf, rabbit = place(Wolf, 100, 300), place(Rabbit, 700, 300)
    images = [call[1] for call in calls_in_frame(stage, "image")]
    carrots = [Carrots._image] * 18
    assert images == [stage.sketch.background_image, *carrots, wolf.image, rabbit.image]


def test_a_rabbit_eaten_in_mid_frame_is_not_drawn_afterwards(stage, place):
    place(Wolf, 100, 300), place(Rabbit, 110, 300), place(Rabbit, 700, 300)
    assert texts(stage)[4:] == ["W1", "1", "R2"]


def test_the_neighbour_of_a_removed_object_is_not_skipped(stage, place):
    place(Rabbit, 110, 300), place(Wolf, 100, 300), place(Rabbit, 700, 300)
    assert texts(stage)[4:] == ["R1", "WOLF!", "W1", "1", "R2"]


def test_of_two_overlapping_animals_the_older_moves(stage, place):
    older, newer = place(Rabbit, 300, 300), place(Rabbit, 305, 300)
    stage.drag(302, 300, 402, 350)
    assert (where(older), where(newer)) == ((400, 350), (305, 300))


def test_a_release_goes_to_every_object(stage, place):
    rabbits = [place(Rabbit, 300, 300), place(Rabbit, 305, 300)]
    stage.move(302, 300)
    for rabbit in rabbits:
        rabbit.mouse_pressed()
    assert all(rabbit.is_dragging() for rabbit in rabbits)
    stage.release()
    assert not any(rabbit.is_dragging() for rabbit in rabbits)


@pytest.mark.parametrize(("key", "label"), [("r", "R1"), ("R", "R1"), ("w", "W1"), ("W", "W1")])
def test_keys_add_animals(stage, key, label):
    stage.key(key)
    assert labels(stage) == [label]


@pytest.mark.parametrize("key", "dD")
def test_d_removes_only_the_first_animal_under_the_mouse(stage, place, key):
    place(Rabbit, 600, 300), place(Rabbit, 300, 300), place(Rabbit, 305, 300)
    stage.move(302, 300)
    stage.key(key)
    assert labels(stage) == ["R1", "R3"]


def test_d_passes_over_a_button(stage, place):
    place(Rabbit, *PLANT)
    stage.move(*PLANT)
    stage.type("dd")
    assert [isinstance(thing, Button) for thing in stage.sketch.objects] == [True] * 4


def test_other_keys_do_nothing_and_esc_closes(stage, place):
    rabbit = place(Rabbit, 300, 300)
    stage.move(300, 300)
    for key in ("x", "é", "ß", "shift", "left", "enter", "ctrl+d", "🐇"):
        stage.key(key)
    assert animals(stage) == [rabbit]
    stage.key("esc")
    assert not stage.is_running


def test_remove_all_keeps_the_buttons_and_the_count(stage, place):
    Carrots.plant()
    place(Rabbit, 100, 300), place(Rabbit, 100, 400), place(Wolf, 700, 300)
    stage.sketch.remove_all()
    assert (len(stage.sketch.objects), Carrots.get_first_carrot()) == (4, None)
    assert (Rabbit().label, Wolf().label) == ("R3", "W2")


def test_a_new_sketch_starts_clean():
    with play(CarrotPatch) as stage:
        stage.click(*PLANT)
        stage.type("rw")
    with play(CarrotPatch) as stage:
        assert (animals(stage), Carrots.get_first_carrot()) == ([], None)
        assert (Rabbit().label, Wolf().label) == ("R1", "W1")


@pytest.mark.long
def test_five_thousand_random_inputs_keep_the_invariants(stage):
    chance = random.Random(2)
    buttons = stage.sketch.objects.copy()
    seen, gone, hops = {}, set(), 0

    def point():
        if animals(stage) and chance.random() < 0.5:
            return where(chance.choice(animals(stage)))
        return chance.randint(-100, 900), chance.randint(-100, 700)

    def eaten():
        return sum(a.get_rabbit_eaten_count() for a in seen.values() if isinstance(a, Wolf))

    inputs = {
        lambda: stage.click(*point()): 30,
        lambda: stage.drag(*point(), *point()): 12,
        lambda: stage.key(chance.choice([*"rrrRRwWdDDxé", "shift", "up"])): 35,
        lambda: stage.move(*point()): 10,
        lambda: stage.click(*chance.choice([PLANT, ADD_RABBIT, ADD_RABBIT, ADD_WOLF])): 6,
        lambda: stage.click(*RESTART): 2,
        stage.press: 3,
        stage.release: 2,
    }
    for give_input in chance.choices(list(inputs), list(inputs.values()), k=5000):
        first_carrot = Carrots.get_first_carrot()
        give_input()
        present = animals(stage)
        hops += first_carrot != Carrots.get_first_carrot()
        assert stage.sketch.objects[:4] == buttons
        assert len(set(present)) == len(present) == len(stage.sketch.objects) - 4
        for animal in present:
            x, y = where(animal)
            assert type(x) is type(y) is int
            assert 0 <= x < 800 and 0 <= y < 600
            assert seen.setdefault(animal.label, animal) is animal
            assert animal.label not in gone
            assert stage.sketch.is_mouse_pressed or not animal.is_dragging()
        gone = set(seen) - set(labels(stage))
        assert eaten() <= Rabbit.next_id - 1 - sum(isinstance(a, Rabbit) for a in present)
    assert eaten() > 100 and hops > 50  # The run was a lively one.


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from carrotpatch import Rabbit, Wolf, Button, Carrots", False),
        (module_code("carrotpatch", "--help"), False),
        ("from carrotpatch import CarrotPatch", True),
    ],
)
def test_only_the_sketch_starts_java(code, expected):
    assert starts_java(code) is expected


def test_the_tester_passes_with_no_display_and_no_noise():
    result = python("-m", "carrotpatch.tester")
    assert (result.returncode, result.stderr) == (0, "")
    assert [line[:4] for line in result.stdout.splitlines()] == ["PASS"] * 6


@pytest.mark.parametrize(
    ("owner", "method", "wrong", "failures"),
    [
        (Animal, "is_close", lambda *args: True, 4),
        (Rabbit, "watch_out_for_wolf", lambda self: False, 1),
        (Wolf, "eat_rabbit", lambda self, rabbit: 1 / 0, 1),
    ],
)
def test_the_tester_fails_on_wrong_code(monkeypatch, capsys, owner, method, wrong, failures):
    from carrotpatch import tester

    monkeypatch.setattr(owner, method, wrong)
    assert tester.main() == 1
    assert capsys.readouterr().out.count("FAIL") == failures
