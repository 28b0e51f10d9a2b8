"""Step through a recording. "Who drew this?" and "Paint slowly" go to lines of one."""

import random
import sys
import time
from pathlib import Path

import py5
import pytest

from carrotpatch import Animal, CarrotPatch
from checkers import CheckerGame
from checkers.rules import Position
from checkers.squares import centre_of
from rabbits.rabbit_finder import RabbitFinder
from sketches.headless import play
from sketches.lessons.state import State
from sketches.runtime import internals
from sketches.runtime.hooks import Observer
from sketches.xray.model import recording, stroke_recorder
from sketches.xray.model.census import Census, variables_of
from sketches.xray.model.scope import Scope
from sketches.xray.model.values import ValueFormatter
from tests.carrotpatch.garden import PLANT
from tests.sketches.live.editing import replace_in, until_noticed
from tests.sketches.xray.rig import lines, xrayed

SNAKE = """\
import py5

body, score = [(2, 2)], 0

def neighbours(cell):
    for dx in (-1, 1):
        yield cell[0] + dx, cell[1]

def grow(times):
    if times:
        body.append(max(neighbours(body[-1]), key=lambda cell: cell[0]))
        grow(times - 1)

def setup():
    py5.size(300, 200)

def draw():
    py5.background(0)
    for x, y in [(10 * x, 10 * y) for x, y in body]:
        py5.square(x, y, 9)

def mouse_pressed():
    global score
    try:
        grow(2)
        score += 1 // score
    except ZeroDivisionError:
        score = 1

def key_pressed():
    body.pop(0)
"""


def shown(rig):
    """Return the marked line, what it did, and the calls."""
    code = rig.tabs.code
    [line] = [row.text.split(maxsplit=1)[1] for row in code.source.rows if row.is_picked]
    return line, "".join(lines(code.effects)), lines(code.calls)[1:]


def ask(rig, x, y):
    rig.click(x, y)
    return shown(rig)


class PlainTrace(Observer):
    """Python's own account of the lines that run, with nothing of the X-ray's in it."""

    def __init__(self, files):
        self.lines, self.files, self.is_on = [], files, False

    def around(self, call, proceed):
        def on_event(frame, event, value):
            code = frame.f_code
            is_a_comprehension = code.co_name.endswith(("comp>", "<genexpr>"))
            if event == "line" and self.files(code.co_filename) and not is_a_comprehension:
                self.lines.append((Path(code.co_filename).name, frame.f_lineno))
            return on_event

        is_wanted = self.is_on if call.name == "draw" else call.name != "mouse_moved"
        sys.settrace(on_event if is_wanted else None)
        proceed(call)
        sys.settrace(None)


def state_of(program):
    census, words = Census(program.sketch, Scope(program)), ValueFormatter(program.sketch)
    words.meet(census.objects)
    return [
        {name: words.describe(value) for name, value in variables_of(one, program.sketch).items()}
        for one in census.subjects
    ]


@pytest.mark.parametrize(
    ("target", "clicks", "keys"),
    [
        (CarrotPatch, [PLANT, (129, 16), (485, 275), (215, 16)], "rd"),
        (CheckerGame, [centre_of(9), centre_of(14)], "x"),
        (RabbitFinder, [(300, 300)], "Al"),
        ("snake", [(9, 9), (9, 9)], "k"),
    ],
)
def test_the_recorded_lines_are_those_that_ran_and_change_nothing(
    tmp_path, monkeypatch, target, clicks, keys
):
    monkeypatch.setattr(recording, "MOST_LINES", 10**6)
    if target == "snake":
        (target := tmp_path / "snake.py").write_text(SNAKE)

    def seeded():
        Animal.rand_gen.seed(12), random.seed(12)

    seeded()
    with xrayed(target) as rig:
        rig.press("Pause")
        frames = rig.probe.counts["draw"]
        for point in clicks:
            rig.click(*point)
        rig.type(keys)
        rig.press("Next frame")
        recordings = [record.recording for record in rig.probe.journal.records]
        recorded = [
            (Path(moment.code.co_filename).name, moment.line)
            for one in recordings
            for moment in one.moments
            if moment.began_at is None
        ]
        files, recorded_state = (
            {f for one in recordings for f in one.sources},
            state_of(rig.live.program),
        )
    seeded()
    folders = tuple(str(Path(file).parent) for file in files)
    trace = PlainTrace(lambda file: file.startswith(folders) and "paint.py" not in file)
    with play(target, observers=[trace]) as stage:
        stage.step(frames)
        stage.deliver([])
        with stage.between_frames():
            for point in clicks:
                stage.click(*point)
            stage.type(keys)
            trace.is_on = True
        assert recorded == trace.lines and len(recorded) > 30
        assert recorded_state == state_of(stage.program)


@pytest.fixture
def garden():
    Animal.rand_gen.seed(12)
    with xrayed(CarrotPatch) as rig:
        rig.click(*PLANT)
        rig.type("r")
        yield rig


def test_into_over_out_and_back_with_a_clicker(garden):
    rig = garden
    rig.click(485, 275)
    rig.type(["pagedown"] * 2)
    assert rig.probe.is_paused and shown(rig)[:2] == (
        "if thing.is_mouse_over():",
        "calls Button.is_mouse_over",
    )
    rig.type(["down"])
    assert shown(rig)[1] == "Button.is_mouse_over returned False"
    while shown(rig)[0] != "thing.mouse_pressed()":
        rig.type(["f5"])
    rig.type(["pagedown"] * 4)
    line, did, calls = shown(rig)
    assert calls == [
        "Animal.is_mouse_over R1",
        "Animal.mouse_pressed R1",
        "Rabbit.mouse_pressed R1",
        "CarrotPatch.mouse_pressed",
        "Processing",
    ]
    rig.type([".", "pagedown"])
    assert shown(rig)[:2] == ("self._is_dragging = True", "R1._is_dragging False → True")
    assert {"self = Rabbit R1", "self._x = 485"} < set(lines(rig.tabs.code.facts))
    assert rig.sketch.objects[-1].get_x() == 415  # The sketch itself finished the click long ago.
    rig.type(["pageup"] * 2)
    assert shown(rig) == (line, did, calls)
    rig.pick(rig.tabs.code.calls, "CarrotPatch.mouse_pressed")
    rig.type(["down"])
    assert "R1._x 485 → 415" in shown(rig)[1]
    rig.type(["esc", "esc", "esc"])
    assert not rig.probe.is_paused and not rig.live.has_quit


def test_a_line_shows_a_change_in_a_class_and_in_a_list(garden):
    garden.type("w")
    did = []
    while garden.panel.controls.selection.record.title.startswith("key"):
        garden.type(["pagedown"])
        did.append(shown(garden)[1])
    assert "Wolf.next_id 1 → 2" in did and any(
        "sketch.objects list of 5 → list of 6; Wolf.next_id" in d for d in did
    )
    assert shown(garden)[2] == ["CarrotPatch.draw", "Processing"]  # Then comes a new frame.


def test_a_long_recording_says_that_it_was_cut(monkeypatch, garden):
    monkeypatch.setattr(recording, "MOST_LINES", 10)
    garden.click(485, 275)
    garden.type(["pagedown"])
    assert "cut at" in lines(garden.tabs.code.title)[0] and garden.sketch.objects[-1].get_x() == 415


def test_running_lines_are_lit_and_setups_go_out(monkeypatch):
    with xrayed(State) as rig:
        now = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: now() + 5)
        rig.step(3)
        shades = {row.text.split(maxsplit=1)[-1]: row.shade for row in rig.tabs.code.source.rows}
        assert shades["self.x += self.speed"] != shades["self.x = 40"] and shades["self.x = 40"]
        assert shades["self.speed = -self.speed"] is None
        assert "def setup(self) -> None:  called once" in shades


def test_the_painters_of_a_carrot_a_label_and_the_sky(garden):
    rig = garden
    rig.press("Who drew this?")
    assert ask(rig, 247, 385) == (
        "Carrots.processing.image(Carrots._image, x, y)",
        "draws image(carrot.png, 247, 375)",
        ["Carrots.draw", "CarrotPatch.draw", "Processing"],
    )
    line, did, calls = ask(rig, 485, 275 + rig.sketch.objects[-1].image.height // 2 + 8)
    assert (
        did.startswith("draws text('R1', 485")
        and "self.label" in line
        and calls[0] == "Animal.draw R1"
    )
    # The sky is painted with the colours that it had already.
    assert ask(rig, 500, 20)[1] == "draws image(background.png, 400, 300)"
    assert rig.probe.counts["mouse_pressed"] == 1
    rig.stage.key("esc")
    assert not rig.probe.is_paused


def test_the_painter_of_a_king():
    with xrayed(lambda: CheckerGame(Position.from_fen("B:WK18,30:B1"))) as rig:
        rig.press("Who drew this?")
        line, did, calls = ask(rig, *centre_of(18))
        assert did.startswith("draws end_shape(") and "begin_closed_shape" in line  # The crown.
        assert calls[0] == "draw_checker" and calls[-1] == "Processing"


class Layers(py5.Sketch):
    def settings(self):
        self.size(300, 200)

    def setup(self):
        self.background(0, 0, 255)
        self.no_stroke()
        self.sheet = self.create_graphics(40, 40)

    def draw(self):
        self.fill(255, 0, 0)
        self.rect(0, 0, 200, 200)
        with self.push_matrix():
            self.translate(100, 100)
            self.fill(0, 255, 0)
            self.circle(0, 0, 50)
        with self.sheet.begin_draw():
            self.sheet.background(self.frame_count)
        self.image(self.sheet, 0, 0)


def test_painting_slowly_builds_the_picture_from_back_to_front():
    with xrayed(Layers) as rig:
        rig.press("Paint slowly")
        assert rig.sketch.get_pixels(20, 20) & 255 == rig.sketch.frame_count - 1  # Not stale.
        grey, seen = (rig.sketch.frame_count - 1,) * 3, []
        while len(seen) < 3:
            if (did := shown(rig)[1]).startswith("draws"):
                seen.append((did, rig.shown(100, 100), rig.shown(20, 20)))
            rig.press("Step in")
        assert seen == [
            ("draws rect(0, 0, 200, 200)", (255, 0, 0), (255, 0, 0)),
            ("draws circle(0, 0, 50) after translate(100, 100)", (0, 255, 0), (255, 0, 0)),
            ("draws image(a Py5Graphics, 0, 0)", (0, 255, 0), grey),
        ]
        rig.press("Who drew this?")
        rig.click(250, 100)
        assert "left from setup" in rig.panel.status()[0]


def test_drawing_that_bypasses_py5_is_put_down_to_its_method():
    class Direct(Layers):
        def stamp(self):
            internals.applet(self).rect(220, 10, 50, 50)

        def draw(self):
            super().draw()
            self.stamp()

    with xrayed(Direct) as rig:
        rig.press("Who drew this?")
        line, did, _ = ask(rig, 240, 30)
        assert "straight through Java" in did and line == "self.stamp()"


def test_a_frame_of_too_many_calls_says_so(monkeypatch):
    monkeypatch.setattr(stroke_recorder, "MOST_STROKES", 1)
    with xrayed(Layers) as rig:
        rig.press("Who drew this?")
        rig.click(100, 100)
        assert (
            "too much to record"
            in rig.probe.journal.records[-1].recording.painting.strokes[-1].text
        )


@pytest.mark.parametrize(
    "source",
    [
        "size(200, 200)\nbackground(9)\ncircle(50, 50, 40)\n",
        "def setup():\n    size(200, 200)\n    no_loop()\ndef draw(): circle(50, 50, 40)\n",
    ],
    ids=["static mode", "no_loop"],
)
def test_a_sketch_that_paints_only_once(tmp_path, source):
    (tmp_path / "once.py").write_text(source)
    with xrayed(tmp_path / "once.py") as rig:
        rig.press("Who drew this?")
        line, did, _ = ask(rig, 50, 50)
        assert did == "draws circle(50, 50, 40)" and "circle(50, 50, 40)" in line


def test_an_enlarged_canvas_is_sharp():
    with xrayed(Layers) as rig:
        rig.step(2)
        x, y = rig.at(199, 150)
        row = [rig.stage.screenshot().getpixel((x + step, y)) for step in range(-4, 5)]
        assert rig.window.viewport.width > 500 and len(set(row) - {(255, 0, 0), (0, 0, 255)}) <= 1


def test_an_event_can_push_draw_and_pop():
    class Stamps(Layers):
        def key_pressed(self):
            with self.push():
                self.translate(250, 50)
                self.circle(0, 0, 30)

    with xrayed(Stamps) as rig:
        rig.type("d")
        assert rig.live.problem is None and rig.shown(250, 50) == (0, 255, 0)


def test_the_xrays_own_keys_never_reach_the_sketch(garden):
    garden.click(485, 275)
    garden.type(["ctrl", "ctrl+0", "alt", "alt+left", "esc", "f9", "pagedown"])
    assert garden.probe.counts["key_pressed"] == 1 and garden.panel.alone is None
    assert shown(garden)[2][0] == "CarrotPatch.mouse_pressed"


def test_a_save_shows_its_line_in_whichever_file(tmp_path):
    (tmp_path / "paints.py").write_text("\n" * 60 + "def grey():\n    return 1\n")
    (tmp_path / "a.py").write_text(
        "import py5, paints\ndef draw():\n    py5.background(paints.grey())\n"
    )
    with xrayed(tmp_path / "a.py") as rig:
        replace_in(tmp_path / "paints.py", "1", "200")
        until_noticed(rig.live, rig.step)
        assert rig.tabs.code.source.place_of("return 200  just saved")
        rig.pick(rig.tabs.code.title, "paints.py")
        assert lines(rig.tabs.code.title)[0].startswith("a.py")
