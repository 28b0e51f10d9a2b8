import pytest
from PIL import ImageChops

from rabbits import RabbitFinder
from rabbits.__main__ import HINT
from sketches.headless import play
from tests.spies import calls_in_frame, texts

START, PLAY_AGAIN, AGE_FIELD = (640, 470), (670, 536), (150, 440)


def burrow(letter):
    row, column = divmod(ord(letter) - ord("A"), 4)
    return 85 + 130 * column, 219 + 106 * row


@pytest.fixture
def stage():
    with play(lambda: RabbitFinder(seed=1)) as stage:  # The rabbits are in E, J and N.
        yield stage


@pytest.fixture
def playing(stage):
    stage.type("Ada\t20\n")
    return stage


def test_the_form_shows_each_error_beside_its_field_until_it_is_edited(stage):
    form = stage.sketch.form
    stage.type(" \t2.5\n")
    assert stage.sketch.game is None and form.name.has_focus
    assert {"Please type your name.", "Please type a whole number from 1 to 120."} <= {
        *texts(stage)
    }
    stage.type("Adx\ba")
    assert (form.name.error, bool(form.age.error)) == ("", True)
    stage.click(*AGE_FIELD)
    stage.type("\b\b")
    stage.click(*START)
    player = stage.sketch.game.get_player()
    assert (player.get_name(), player.get_age()) == ("Ada", 2)


def test_enter_goes_from_the_name_to_the_age_and_esc_does_not_quit(stage):
    stage.type("Ada\x1b\n7\n")
    assert stage.is_running
    assert "Hello Ada! Your game is starting..." in texts(stage)


def test_open_spaces_lose_their_letters_and_a_rabbit_gets_a_star(playing):
    assert {*"ABCDEFGHIJKLMNOP", "Turn 1", "Rabbits found: 0 of 3"} <= {*texts(playing)}
    playing.click(*burrow("A"))
    playing.key("E")
    shown = texts(playing)
    assert [text for text in shown if len(text) == 1] == [*"BCDFGHIJKLMNOP"]
    playing.step(40)
    x, y = burrow("E")
    assert playing.screenshot().getpixel((x + 43, y + 18)) == (0xFF, 0xD2, 0x3F)
    assert {"Turn 3", "Rabbits found: 1 of 3"} <= {*shown}


def test_only_a_closed_burrow_costs_a_turn(playing):
    playing.type("ae")
    for place in (burrow("A"), burrow("E"), START, PLAY_AGAIN, (5, 5)):
        playing.click(*place)
    for key in (*"aAeExX q\né", "shift", "left"):
        playing.key(key)
    assert playing.sketch.game.get_play_count() == 2


def test_a_lid_lifts_under_the_pointer_and_a_rabbit_pops_out(playing):
    before = playing.screenshot()
    playing.move(*burrow("F"))
    playing.step(20)
    left, top, right, bottom = ImageChops.difference(before, playing.screenshot()).getbbox()
    assert 150 <= left < right <= 280 and 272 <= top < bottom <= 378

    def rabbit_y():
        return next(c[3] for c in calls_in_frame(playing, "image") if c[1].height == 134)

    playing.key("e")
    heights = [rabbit_y() for _ in range(30)]
    assert heights == sorted(heights, reverse=True) and heights[0] - heights[-1] > 50


def test_the_last_screen_and_play_again(playing):
    playing.type("abcdefgjn")
    playing.click(*burrow("P"))
    playing.key("p")
    words = " ".join(texts(playing))
    assert "You found all rabbits! It took you: 9 turns. Not bad for a 20 year old!" in words
    assert "84 of the 560 possible games end by turn 9." in words
    assert "Turn 9 Rabbits found: 3 of 3" in words
    for _ in range(2):  # A double click.
        playing.click(*PLAY_AGAIN)
    game = playing.sketch.game
    assert (game.get_play_count(), game.get_player().get_name()) == (0, "Ada")
    assert [i for i in range(16) if game.get_board().get_is_rabbit(i)] != [4, 9, 13]


@pytest.mark.parametrize("letter", "Wi明م")
def test_a_name_of_40_characters_fits_on_every_screen(stage, letter):
    sketch, name, spans = stage.sketch, letter * 40, []

    def text(words, x, y):
        if name in words:
            spans.append((x, x + sketch.text_width(words), sketch.text_ascent()))

    sketch.text = text
    for keys, left, right in [
        (name + "\t", 90, 710),
        ("9\n", 20, 780),
        ("a", 20, 780),
        ("ejn", 20, 780),
    ]:
        stage.type(keys)
        spans.clear()
        stage.step()
        [(start, end, height)] = spans
        assert left < start < end < right and height >= 10


STATE = "sketch.game and [sketch.game.get_play_count(), sketch.game.get_is_game_over()]"


def test_the_real_window_with_the_mouse(watch):
    finder = watch(STATE, "Find the Rabbits", "rabbits", "--seed", 1)
    finder.window.type("Ada")
    finder.window.click(*AGE_FIELD)
    finder.window.type("20")
    finder.window.click(*START)
    for letter in "AAEJN":
        finder.window.click(*burrow(letter))
    finder.until([4, True])
    finder.window.click(*PLAY_AGAIN)
    finder.until([0, False])
    finder.window.close()
    assert (finder.program.process.wait(20), finder.program.output) == (0, f"{HINT}\n")


def test_the_real_window_with_the_keyboard_alone(watch):
    finder = watch(f"[sketch.form.name.text, {STATE}]", "Find the Rabbits", "rabbits", "--seed", 1)
    finder.window.key("shift+z", "Escape", "o", "x", "BackSpace", "e", "Tab", "9", "Return")
    finder.window.key("e", "shift+j", "n")
    finder.until(["Zoe", [3, True]])
    finder.window.key("Return")
    finder.until(["Zoe", [0, False]])
    assert finder.program.output == f"{HINT}\n"
