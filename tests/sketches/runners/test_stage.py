import gc
import time
import weakref

import jpype
import py5
import pytest

from sketches import SketchError
from sketches.headless import play
from tests.commands import python


class Recorder(py5.Sketch):
    def __init__(self):
        super().__init__()
        self.log = []

    def settings(self):
        self.size(60, 40)

    def setup(self):
        self.background(255, 128, 0)
        self.log.append("setup")

    def draw(self):
        self.log.append("draw")

    def mouse_pressed(self, event):
        self.log.append(("pressed", event.get_x(), event.get_y(), self.mouse_button))
        self.no_stroke()
        self.fill(0, 0, 255)
        self.square(self.mouse_x, self.mouse_y, 4)

    def mouse_dragged(self):
        self.log.append(("dragged", self.pmouse_x, self.mouse_x))

    def mouse_released(self):
        self.log.append("released")

    def mouse_clicked(self):
        self.log.append("clicked")

    def key_pressed(self):
        self.log.append((self.key, self.key_code))

    def exiting(self):
        self.log.append("exiting")


def test_nothing_runs_between_calls():
    with play(Recorder) as stage:
        time.sleep(0.1)
        assert stage.sketch.log == ["setup"]
        stage.step(3)
        time.sleep(0.1)
        assert stage.sketch.frame_count == 4
    assert stage.sketch.log == ["setup", "draw", "draw", "draw", "exiting"]


def test_an_input_is_delivered_and_then_one_frame_is_drawn():
    with play(lambda: Recorder()) as stage:
        stage.click(5, 6, "right")
        assert stage.sketch.log[1:] == [("pressed", 5, 6, py5.RIGHT), "released", "clicked", "draw"]
        assert stage.sketch.frame_count == 2


def test_a_drag_has_a_frame_after_each_part():
    with play(Recorder) as stage:
        stage.drag(1, 2, 30, 4)
        pressed, dragged = ("pressed", 1, 2, py5.LEFT), ("dragged", 1, 30)
        assert stage.sketch.log[1:] == [pressed, "draw", dragged, "draw", "released", "draw"]


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("r", ("r", 82)),
        ("shift+r", ("R", 82)),
        ("é", ("é", 0)),
        ("%", ("%", 0)),
        ("+", ("+", 0)),
        ("enter", ("\n", 10)),
        ("\b", ("\b", 8)),
        ("LEFT", ("\uffff", 37)),
        ("ctrl+z", ("\x1a", 90)),
    ],
)
def test_keys(key, expected):
    with play(Recorder) as stage:
        stage.key(key)
        assert stage.sketch.log[1:] == [expected, "draw"]


def test_bad_input_names_the_choices():
    with play(Recorder) as stage:
        with pytest.raises(ValueError, match="backspace"):
            stage.key("hello")
        with pytest.raises(ValueError, match="middle"):
            stage.press("top")
        with pytest.raises(ValueError, match="0 or more"):
            stage.step(-1)


def test_the_screenshot_shows_what_setup_and_an_event_drew():
    with play(Recorder) as stage:
        stage.click(10, 10)
        picture = stage.screenshot()
    assert picture.size == (60, 40)
    assert (picture.getpixel((0, 0)), picture.getpixel((12, 12))) == ((255, 128, 0), (0, 0, 255))


@pytest.mark.parametrize("hook", ["settings", "setup", "draw", "key_pressed", "exiting"])
@pytest.mark.parametrize("error", [ZeroDivisionError("x"), SystemExit(0), KeyboardInterrupt()])
def test_an_exception_is_raised_in_the_caller(hook, error):
    def fail(self):
        raise error

    with (
        pytest.raises(type(error)) as caught,
        play(type("Bad", (Recorder,), {hook: fail})) as stage,
    ):
        stage.key("a")
    assert caught.value is error


def test_a_sketch_that_has_failed_or_closed_takes_no_more_input():
    class Bad(Recorder):
        def mouse_released(self):
            raise KeyError

    with play(Bad) as stage:
        with pytest.raises(KeyError):
            stage.click(1, 1)
        with pytest.raises(SketchError, match="raised an exception"):
            stage.step()
    with play(Recorder) as stage:
        stage.key("esc")
        assert stage.sketch.log[-1] == "exiting"
        with pytest.raises(SketchError, match="closed itself"):
            stage.click(1, 1)
    assert stage.sketch.log.count("exiting") == 1


def test_no_loop_and_redraw_work_as_in_a_window():
    class Still(Recorder):
        def setup(self):
            self.no_loop()

        def key_pressed(self):
            self.redraw()

    with play(Still) as stage:
        stage.step(5)
        assert stage.sketch.log == ["draw"]
        stage.key("a")
        assert stage.sketch.log == ["draw", "draw"]
    assert stage.sketch.log[2:] == ["exiting"]


def test_two_sketches_can_be_on_stage_at_once():
    with play(Recorder) as first, play(Recorder) as second:
        first.step(2)
        second.step()
        assert (first.sketch.frame_count, second.sketch.frame_count) == (3, 2)


def test_no_thread_is_left_behind():
    for _ in range(5):
        with play(Recorder) as stage:
            stage.step()
    threads = jpype.JClass("java.lang.Thread").getAllStackTraces().keySet()
    assert "Animation Thread" not in [str(thread.getName()) for thread in threads]


def test_p2d_falls_back_and_p3d_is_refused():
    def with_renderer(renderer):
        return type("GL", (Recorder,), {"settings": lambda self: self.size(9, 9, renderer)})

    with play(with_renderer(py5.P2D)) as stage:
        assert stage.screenshot().getpixel((1, 1)) == (255, 128, 0)
    with pytest.raises(SketchError, match="P3D"), play(with_renderer(py5.P3D)):
        pass


def test_what_is_not_a_new_sketch_is_refused():
    with play(Recorder) as stage:
        used = stage.sketch
    for target, words in [(used, "cannot make"), (list, "not a sketch"), (lambda: used, "once")]:
        with pytest.raises(SketchError, match=words), play(target):
            pass


def test_a_window_can_follow_a_headless_run(display):
    code = """
import sketches, py5
from sketches.headless import play
class Once(py5.Sketch):
    def draw(self):
        print(self.display_width)
        self.exit_sketch()
with play(Once) as stage:
    stage.step()
sketches.run(Once)
"""
    result = python("-c", code, env={"DISPLAY": display})
    assert (result.returncode, result.stdout.split(), result.stderr) == (0, ["1280", "1600"], "")


def test_millis_follows_the_frames_at_the_frame_rate():
    with play(Recorder) as stage:
        sketch = stage.sketch
        time.sleep(0.02)
        assert sketch.millis() == 0
        stage.step(60)
        assert sketch.millis() == 1000
        sketch.frame_rate(4)
        sketch.no_loop()
        stage.step(2)
        assert (sketch.millis(), sketch.get_frame_rate()) == (1500, 4)


def test_a_loop_that_waits_for_millis_ends():
    class Waiter(py5.Sketch):
        def draw(self):
            while self.millis() < 500:
                pass

    with play(Waiter) as stage:
        stage.step()
        assert 500 <= stage.sketch.millis() < 510


@pytest.mark.parametrize(
    "launch", ["launch_thread", "launch_repeating_thread", "launch_promise_thread"]
)
def test_an_exception_in_a_launched_thread_fails_the_test(launch):
    def work():
        time.sleep(0.05)  # The block has ended by now.
        raise ValueError("from the worker")

    with pytest.raises(ValueError, match="from the worker"), play(Recorder) as stage:
        getattr(stage.sketch, launch)(work)


def test_a_closed_sketch_is_freed():
    with play(Recorder) as stage:
        stage.click(1, 1)
        closed = weakref.ref(stage.sketch)
    with play(Recorder) as stage:  # py5 lets go of the last one when the next is made.
        gc.collect()
    assert closed() is None


def test_the_canvases_of_closed_sketches_do_not_pile_up():
    canvases = []
    for _ in range(20):
        with play(Recorder) as stage:
            canvases.append(py5.JClass("java.lang.ref.WeakReference")(stage.sketch._instance.g))
    assert canvases[0].get() is None


def test_hooks_are_looked_up_at_each_call():
    class Changing(Recorder):
        pass

    with play(Changing) as stage:
        Changing.mouse_moved = lambda self, event: self.log.append(event.get_x())
        Changing.draw = lambda self: self.log.append("new draw")
        stage.move(7, 8)
        assert stage.sketch.log[1:] == [7, "new draw"]


def test_a_field_with_a_hooks_name_does_not_stop_the_hook():
    with play(Recorder) as stage:
        stage.sketch.key_pressed = None
        stage.key("a")
        assert ("a", 65) in stage.sketch.log


def test_a_full_screen_sketch_gets_a_screen():
    with play(type("Full", (Recorder,), {"settings": lambda self: self.full_screen()})) as stage:
        assert stage.screenshot().size == (1280, 720)


def test_keys_can_be_held_down_together():
    class Ship(py5.Sketch):
        held, x, y = frozenset(), 0, 0

        def draw(self):
            self.x += self.RIGHT in self.held
            self.y += self.UP in self.held

        def key_pressed(self):
            self.held |= {self.key_code}

        def key_released(self):
            self.held -= {self.key_code}

    with play(Ship) as stage:
        stage.key_down("right")
        stage.key_down("up")
        stage.step(3)
        stage.key_up("right")
        assert (stage.sketch.x, stage.sketch.y, stage.sketch.is_key_pressed) == (5, 5, True)
        stage.key_up("up")
        assert (stage.sketch.y, stage.sketch.is_key_pressed) == (5, False)
