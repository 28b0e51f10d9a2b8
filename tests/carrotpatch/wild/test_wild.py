import csv
import shutil

import pytest
from PIL import ImageChops

from carrotpatch import Animal, CarrotPatch, Carrots, GUIListener, Rabbit, Wolf
from carrotpatch.wild import Bird, WildAnimal, WildCarrots, WildPatch, WildRabbit, WildWolf
from carrotpatch.wild.bird import PERCHES
from carrotpatch.wild.wild_patch import MOST_OF_A_KIND
from sketches.headless import play
from tests.carrotpatch.garden import RESTART, animals, where
from tests.commands import ROOT, assert_refused, module_code, python, starts_java
from tests.test_manual import code_blocks

PAUSE, SPEED = (473, 16), (559, 16)


@pytest.fixture
def stage():
    """An empty wild patch, where nothing grows or breeds."""
    Animal.rand_gen.seed(1)
    with play(WildPatch) as stage:
        patch = stage.sketch
        CarrotPatch.remove_all(patch)
        patch.regrowth.value = patch.rabbit_births.value = patch.wolf_births.value = 0
        yield stage


def live(stage, steps):
    for _ in range(steps):
        stage.sketch.step()


def test_a_rabbit_eats_the_nearest_carrot(stage, place):
    Carrots.plant()
    rabbit = place(WildRabbit, 670, 500)
    rabbit.energy = 500
    live(stage, 10)
    assert (WildCarrots.count(), rabbit.energy) == (17, 500 - 10 + WildRabbit.MEAL)
    assert WildCarrots.nearest(rabbit)[0] != 17


def test_a_fed_rabbit_flees_and_a_hungry_one_is_caught(stage, place):
    rabbit, wolf = place(WildRabbit, 400, 400), place(WildWolf, 360, 400)
    rabbit.energy = wolf.energy = 800
    live(stage, 10)
    assert rabbit.get_x() > 425 and rabbit.words == "!"
    rabbit.energy = 400
    live(stage, 150)
    assert animals(stage) == [wolf] and wolf.energy == 800 - 160 + WildWolf.MEAL


@pytest.mark.parametrize("kind", [WildRabbit, WildWolf])
def test_the_fed_breed_and_the_hungry_starve(stage, place, kind):
    stage.sketch.rabbit_births.value = stage.sketch.wolf_births.value = 1000
    fed, hungry = place(kind, 100, 400), place(kind, 700, 400)
    fed.energy, hungry.energy = 1000, 2
    live(stage, 1)
    assert [type(animal) for animal in animals(stage)] == [kind] * 3
    assert where(animals(stage)[2]) == where(fed)
    live(stage, 1)
    assert hungry not in animals(stage)


def test_the_cap_holds_for_births_and_keys(stage):
    stage.sketch.rabbit_births.value = 1000
    for _ in range(MOST_OF_A_KIND + 5):
        stage.sketch.add_rabbit()
    stage.key("r")
    assert stage.sketch.census()["rabbits"] == MOST_OF_A_KIND


def test_carrots_grow_back(stage):
    stage.sketch.regrowth.value = 10
    live(stage, 50)
    assert 0 < WildCarrots.count() < 18


def test_a_bird_perches_flies_and_warns(stage, place):
    bird, places = place(Bird, 400, 300), []
    for _ in range(900):
        live(stage, 1)
        places.append(where(bird))
    perch = max(places, key=places.count)
    assert min(abs(perch[0] - x) + abs(perch[1] - y) for x, y in PERCHES) <= 3
    assert any(y > 240 for _, y in places[places.index(perch) :])

    bird.set_x(400)
    bird.set_y(400)
    rabbit, wolf = place(WildRabbit, 480, 400), place(WildWolf, 340, 400)
    wolf.energy = 5000
    live(stage, 5)
    assert bird.words == "Tweet!" and rabbit.get_x() > 485 and rabbit.words == "!"


def test_an_animal_faces_its_way_and_can_be_dragged(stage, place):
    wolf = place(WildWolf, 400, 400)
    stage.click(*PAUSE)
    pictures = []
    for x in (0, 800):
        wolf.go_towards(x, 400, 0)
        stage.step()
        pictures.append(stage.screenshot())
    assert ImageChops.difference(*pictures).getbbox()[0] >= 362
    assert [max(p.getpixel((433, 392))) < 90 for p in pictures] == [False, True]  # Its nose.
    assert [max(p.getpixel((366, 392))) < 90 for p in pictures] == [True, False]
    stage.click(*PAUSE)
    with stage.between_frames():
        stage.move(*where(wolf))
        stage.press()
    stage.move(1000, 500)
    stage.step(5)
    assert wolf.is_dragging() and where(wolf) == (799, 500)  # It stops at the dashboard.
    stage.move(100, 300)
    assert where(wolf) == (100, 300)


def test_wild_animals_are_one_mixin_over_the_plain_classes():
    for wild, plain in ((WildRabbit, Rabbit), (WildWolf, Wolf)):
        assert wild.__mro__[:5] == (wild, plain, WildAnimal, Animal, GUIListener)


def test_action_is_called_and_later_drawing_lies_on_top(stage, place):
    class Marked(WildWolf):
        def action(self):
            self.processing.fill(255, 0, 0)
            self.processing.circle(self.get_x() - 10, self.get_y(), 10)

        def draw(self):
            super().draw()
            self.processing.fill(0, 0, 255)
            self.processing.circle(self.get_x() + 10, self.get_y(), 10)

    stage.sketch.toggle_pause()
    place(Marked, 400, 400)
    stage.step()
    picture = stage.screenshot()
    assert [picture.getpixel((x, 400)) for x in (390, 410)] == [(255, 0, 0), (0, 0, 255)]


def test_a_kind_with_no_picture_is_told_so(stage):
    class Ghost(WildAnimal):
        pass

    with pytest.raises(TypeError, match="Ghost needs a line such as PICTURE ="):
        Ghost()


def test_the_window_fits_a_projector_and_the_plot_follows_the_points(stage, place):
    def plot():
        stage.step()
        return stage.screenshot().crop((812, 12, 1008, 232))

    assert stage.sketch.width <= 1024 and stage.sketch.height <= 625
    first = plot()
    assert ImageChops.difference(first, plot()).getbbox() is None
    place(WildRabbit, 400, 400)
    live(stage, 200)
    assert ImageChops.difference(first, plot()).getbbox() is not None


def test_the_controls(stage):
    patch = stage.sketch
    stage.click(*SPEED)
    stage.key("s")
    before = patch.steps
    stage.step()
    stage.key(" ")
    assert (patch.steps, patch.is_paused) == (before + 4, True)
    stage.drag(830, 450, 910, 300)
    stage.drag(830, 510, 2000, 510)
    assert (patch.wolf_range.value, patch.rabbit_births.value) == (200, 10)
    stage.click(*RESTART)
    stage.key("b")
    assert patch.census() == {"step": 0, "rabbits": 30, "wolves": 5, "birds": 4, "carrots": 18}


@pytest.mark.long
def test_a_seed_repeats_a_run_with_a_window_or_without(tmp_path):
    path = tmp_path / "run.csv"
    result = python("-m", "carrotpatch", "--wild", "--seed", 5, "--steps", 300, "--csv", path)
    assert result.returncode == 0 and "300/300" in result.stderr
    Animal.rand_gen.seed(5)
    with play(WildPatch) as stage, path.open(newline="") as file:
        for row in csv.DictReader(file):
            assert {name: int(value) for name, value in row.items()} == stage.sketch.census()
            stage.step()
        assert stage.sketch.steps == 301 and len(stage.sketch.plot.points) == 8


def test_bad_flags():
    assert_refused(python("-m", "carrotpatch", "--wild", "--steps", 5), "go together")
    assert_refused(python("-m", "carrotpatch", "--steps", 5, "--csv", "no/x.csv"), "Cannot write")
    both = python("-m", "carrotpatch", "--wild", "--crowd", 5)
    assert both.returncode == 2 and "choose one garden" in both.stderr
    assert not starts_java("from carrotpatch.wild import WildAnimal")
    assert not starts_java(module_code("carrotpatch", "--help"))


def test_the_manuals_own_animal(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    [code] = code_blocks("add-an-animal.md")
    (tmp_path / "snails.py").write_text(code)
    assert len([line for line in code.splitlines() if line]) <= 25
    with play(tmp_path / "snails.py") as stage:
        [snail, *_] = [a for a in animals(stage) if type(a).__name__ == "Snail"]
        stage.sketch.objects = [snail]
        stage.sketch.regrowth.value = 0
        stage.step()
        live(stage, 1000)
        assert WildCarrots.count() < 18


@pytest.mark.parametrize(
    ("flags", "title", "count"),
    [(["--wild"], "Wild Patch", 5), (["--crowd", 200], "Carrot Patch", 0)],
)
def test_the_real_windows(watch, flags, title, count):
    wolves = "sum(type(thing).__name__.endswith('Wolf') for thing in sketch.objects)"
    patch = watch(
        f"__import__('carrotpatch').Wolf.next_id > {count + 1} and {wolves}",
        title,
        "carrotpatch",
        *flags,
    )
    patch.window.key("w")
    patch.until(lambda state: state > count)
    patch.window.close()
    assert patch.program.process.wait(20) == 0 and "Error" not in patch.program.output
    assert patch.program.output.startswith("R adds a rabbit.")


def test_the_plain_program_needs_neither_subpackage(tmp_path):
    extras = shutil.ignore_patterns("wild", "crowd")
    shutil.copytree(ROOT / "carrotpatch", tmp_path / "carrotpatch", ignore=extras)
    assert python("-m", "carrotpatch.tester", cwd=tmp_path).returncode == 0
    usage = python("-m", "carrotpatch", "--help", cwd=tmp_path).stdout
    assert "--seed" in usage and "--wild" not in usage and "--crowd" not in usage
