import pytest

from carrotpatch import Carrots, Rabbit, Wolf
from tests.carrotpatch.garden import labels, where
from tests.spies import calls_in_frame, texts


def test_constants_and_labels(stage):
    assert (Rabbit.RABBIT, Rabbit.TYPE) == ("images/rabbit.png", "R")
    assert (Wolf.WOLF, Wolf.TYPE) == ("images/wolf.png", "W")
    assert (Rabbit.get_hop_step(), Rabbit.get_scan_range(), Wolf.get_scan_range()) == (70, 175, 120)
    made = [Rabbit(), Wolf(), Rabbit()]
    assert [(a.id, a.get_label()) for a in made] == [(1, "R1"), (1, "W1"), (2, "R2")]
    assert (Rabbit.next_id, Wolf.next_id, made[1].get_rabbit_eaten_count()) == (3, 2, 0)


def test_with_no_carrot_a_rabbit_stays(stage, place):
    rabbit = place(Rabbit, 400, 500)
    stage.click(400, 500)
    assert where(rabbit) == (400, 500)


@pytest.mark.parametrize(
    ("start", "end", "first"),
    [
        ((400, 500), (348, 454), 0),  # Cut toward zero.
        ((20, 200), (81, 234), 0),
        ((187, 326), (145, 270), 1),  # Exactly a hop away.
        ((215, 271), (145, 270), 0),  # 70.007 away: it lands there, but does not eat.
        ((145, 270), (145, 270), 1),
    ],
)
def test_a_click_makes_a_rabbit_hop(stage, place, start, end, first):
    Carrots.plant()
    rabbit = place(Rabbit, *start)
    stage.click(*start)
    assert (where(rabbit), Carrots.get_first_carrot()[0]) == (end, first)


def test_a_press_both_hops_and_starts_a_drag(stage, place):
    Carrots.plant()
    rabbit = place(Rabbit, 400, 500)
    stage.drag(400, 500, 410, 510)
    assert where(rabbit) == (358, 464)


@pytest.mark.parametrize(("distance", "warns"), [(175, True), (176, False)])
def test_a_rabbit_warns_of_a_wolf_in_range(stage, place, distance, warns):
    rabbit = place(Rabbit, 300, 300)
    place(Wolf, 790, 590), place(Rabbit, 20, 300), place(Wolf, 300 + distance, 300)
    calls = calls_in_frame(stage, "fill", "text")
    warning = ("text", "WOLF!", 300, 300 - 45 - 6)
    assert rabbit.watch_out_for_wolf() is (warning in calls) is warns
    assert not warns or calls[calls.index(warning) - 1] == ("fill", 0)


@pytest.mark.parametrize(("distance", "left"), [(120, ["W1"]), (121, ["W1", "R1"])])
def test_a_wolf_eats_within_its_range(stage, place, distance, left):
    place(Wolf, 300, 300), place(Rabbit, 300 + distance, 300)
    stage.step()
    assert labels(stage) == left


def test_a_wolf_eats_the_first_rabbit_and_one_a_frame(stage, place):
    wolf = place(Wolf, 300, 300)
    place(Rabbit, 400, 300), place(Rabbit, 301, 300)
    stage.step()
    assert (labels(stage), where(wolf)) == (["W1", "R2"], (400, 300))
    assert ("text", "2", 301, 300 - 58 - 6) in calls_in_frame(stage, "text")


def test_a_hungry_wolf_shows_no_count(stage, place):
    place(Wolf, 300, 300)
    assert texts(stage)[4:] == ["W1"]


def test_a_rabbit_is_eaten_once(stage, place):
    wolves = [place(Wolf, 300, 300), place(Wolf, 320, 300)]
    rabbit = place(Rabbit, 310, 300)
    stage.step(2)
    wolves[1].eat_rabbit(rabbit)
    assert [wolf.get_rabbit_eaten_count() for wolf in wolves] == [1, 0]


def test_a_dragged_wolf_lets_go_when_it_eats(stage, place):
    wolf = place(Wolf, 100, 300)
    place(Rabbit, 500, 300)
    stage.move(100, 300)
    stage.press()
    stage.move(400, 300)
    stage.move(200, 500)
    assert (wolf.is_dragging(), where(wolf), labels(stage)) == (False, (500, 300), ["W1"])
