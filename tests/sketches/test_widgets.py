from functools import partial

import py5
import pytest

from sketches.headless import play
from sketches.widgets import Choice, Dialog, PushButton, TextField
from sketches.widgets.paint import Pen


class Controls(py5.Sketch):
    def settings(self):
        self.size(300, 200)

    def setup(self):
        self.field = TextField(self, "Name", 10, 40, 200, max_length=8)
        self.field.has_focus = True
        self.button = PushButton(self, "Go", 10, 100, 80, 40)
        self.rect_mode(self.CENTER)
        self.fill(0, 0, 255)

    def draw(self):
        self.field.draw()
        self.button.draw()
        self.square(250, 150, 20)

    def key_typed(self):
        self.field.key_typed()


@pytest.fixture
def stage():
    with play(Controls) as stage:
        yield stage


@pytest.mark.parametrize(
    ("keys", "text"),
    [("Zoë", "Zoë"), ("مريم小明", "مريم小明"), ("𠮷🐇\b", "𠮷"), ("\b\ba\t\n\x7f\x1a", "a")],
)
def test_a_field_takes_any_script_and_no_control_keys(stage, keys, text):
    stage.type(keys)
    assert stage.sketch.field.text == text


def test_a_field_says_when_it_is_full_and_needs_the_focus(stage):
    field = stage.sketch.field
    stage.type("123456789")
    assert (field.text, field.error) == ("12345678", "There is room for 8 characters.")
    field.has_focus = False
    stage.key("backspace")
    assert field.text == "12345678"


def test_widgets_neither_heed_nor_change_the_sketchs_style(stage):
    stage.step()
    picture = stage.screenshot()
    assert picture.getpixel((200, 60)) == (255, 255, 255)
    assert picture.getpixel((245, 145)) == (0, 0, 255)
    stage.move(15, 120)
    assert sum(stage.screenshot().getpixel((15, 120))) < sum(picture.getpixel((15, 120)))


def test_a_paragraph_wraps_to_its_room(stage):
    pen, text = Pen(14), "one two three four five six seven"
    lines = pen.wrap(stage.sketch, text, 90)
    assert " ".join(lines) == text and len(lines) > 1
    assert all(pen.measure(stage.sketch, line) <= 90 for line in lines)


def test_a_dialog_calls_only_the_choice_that_is_clicked_and_enter_cancels(stage):
    chosen = []
    row, button = (Choice(label, partial(chosen.append, label)) for label in ("row", "button"))
    dialog = Dialog(stage.sketch, "Title", [], rows=[row], buttons=[button])
    stage.key("enter")
    dialog.key_pressed()
    assert (dialog.is_open, dialog.ok.label, chosen) == (False, "Cancel", [])
    for box in (dialog.rows[0][1], dialog.buttons[0][1].box, dialog.ok.box):
        stage.move(*box.centre)
        dialog.mouse_pressed()
    assert chosen == ["row", "button"]
