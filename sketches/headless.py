"""Drive a real py5 sketch with no display, one frame at a time.

For example:

    with play(CarrotPatch) as stage:
        stage.click(43, 16)
        stage.key("r")
        stage.step(3)
        stage.screenshot().save("patch.png")
"""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic

import jpype
from PIL import Image

from sketches import events, launch, py5_internals
from sketches.errors import problem
from sketches.launch import SketchT

__all__ = ["Stage", "play"]


@contextlib.contextmanager
def play(
    target: Callable[[], SketchT], *, _watcher: launch.Watcher | None = None
) -> Iterator[Stage[SketchT]]:
    """Start a Sketch subclass, or a function that returns a sketch, and stop after its `setup`."""
    stage = Stage(launch.make_sketch(target))
    try:
        stage._start(_watcher)
        yield stage
    finally:
        stage._close()
        stage._settle()


class Stage(Generic[SketchT]):
    """A sketch that moves only when told to. An exception in a hook is raised in the caller.

    Processing's own animation thread is parked after `setup`. From then on the caller's thread
    draws the frames, so a debugger can step from a test straight into `draw`.
    """

    def __init__(self, sketch: SketchT) -> None:
        self.sketch = sketch
        self._applet = py5_internals.applet(sketch)
        self._pointer = (0, 0)
        self._held_button = 0
        self._waiting: list[Any] | None = None  # The events of a between_frames() block.
        self._only_events = False
        self._error: BaseException | None = None
        self._has_failed = False
        self._is_set_up = False
        self._is_closing = False
        self._animation_thread: Any = None

    @property
    def is_running(self) -> bool:
        """False once the sketch has closed itself, or has raised an exception."""
        return not (self._has_failed or self._is_closing)

    def step(self, frames: int = 1) -> None:
        """Draw frames. After `no_loop()` they are skipped, as in a window."""
        if frames < 0:
            raise ValueError(f"Cannot step {frames} frames: give 0 or more.")
        for _ in range(frames):
            self._require_running()
            self._applet.handleDraw()
            self._settle()
            if not self.is_running:
                break

    def move(self, x: int, y: int) -> None:
        """Move the pointer. With a button held, that is a drag."""
        self._pointer = (int(x), int(y))
        self._send_mouse(events.DRAG if self._held_button else events.MOVE, self._held_button)

    def press(self, button: str = "left") -> None:
        """Push the "left", "middle" or "right" button down, where the pointer is."""
        self._held_button = events.button_code(button)
        self._send_mouse(events.PRESS, self._held_button)

    def release(self) -> None:
        """Let the button go."""
        button, self._held_button = self._held_button, 0
        self._send_mouse(events.RELEASE, button or events.button_code("left"))

    def click(self, x: int, y: int, button: str = "left") -> None:
        """Move, press and release, and then draw one frame."""
        with self.between_frames():
            self.move(x, y)
            self.press(button)
            self.release()
            self._send_mouse(events.CLICK, events.button_code(button))

    def drag(self, x0: int, y0: int, x1: int, y1: int) -> None:
        """Press at one point, move to the other, and release, with a frame after each."""
        with self.between_frames():
            self.move(x0, y0)
            self.press()
        self.move(x1, y1)
        self.release()

    def key(self, key: str) -> None:
        """Tap a key: a character, or a name such as "enter", "left", "shift+tab" or "ctrl+z"."""
        self._send(*events.key_tap(key))

    def type(self, text: str) -> None:
        """Tap each character's key, with a frame after each."""
        for character in text:
            self.key(character)

    @contextlib.contextmanager
    def between_frames(self) -> Iterator[None]:
        """Deliver all the input in this block at its end, with no frame until then."""
        if self._waiting is not None:
            yield
            return
        waiting = self._waiting = []
        try:
            yield
        finally:
            self._waiting = None
        self._send(*waiting)

    def screenshot(self) -> Image.Image:
        """Give what Processing has drawn."""
        import numpy

        canvas = self._applet.g.get()
        pixels = numpy.asarray(canvas.pixels, dtype="<i4")
        size = (canvas.pixelWidth, canvas.pixelHeight)
        return Image.frombytes("RGB", size, pixels.tobytes(), "raw", "BGRX")

    def _send_mouse(self, action: int, button: int) -> None:
        self._send(events.mouse(action, *self._pointer, button))

    def _send(self, *new_events: Any) -> None:
        if self._waiting is not None:
            self._waiting.extend(new_events)
            return
        self._require_running()
        for event in new_events:
            self._applet.postEvent(event)
        if self._applet.isLooping():
            # Processing hands out events after draw(). So that the frame shows what they did,
            # first run a frame that has only events in it, and that is not counted.
            self._only_events = True
            self._applet.handleDraw()
            self._applet.frameCount -= 1
            self._only_events = False
        self._settle()
        if self.is_running:
            self.step()

    def _start(self, watcher: launch.Watcher | None) -> None:
        if sys.platform == "darwin":  # Or Java waits for an event loop on the main thread.
            jpype.JClass("java.lang.System").setProperty("java.awt.headless", "true")
        with _awt_notices_dropped():
            launch.start(self.sketch, self._guard, has_window=False, watcher=watcher)
        while self._applet.frameCount == 0:
            if self.sketch.is_ready or self.sketch.is_dead:
                self._settle()
                raise problem("Processing could not start the sketch.", "see its message above.")
            time.sleep(0.002)
        self._settle()

    def _guard(self, name: str, hook: Callable[[], object]) -> None:
        """Run a hook, and keep its exception: one that crossed into Java would be lost."""
        is_due = self.is_running and not (self._only_events and name in launch.FRAME_HOOKS)
        if is_due or (name == "exiting" and self._is_set_up):
            try:
                hook()
                self._is_set_up |= name == "setup"
            except BaseException as error:
                self._error, self._has_failed = error, True
        if name == "settings":
            self._hide()
        elif name == "setup":
            self._animation_thread = jpype.JClass("java.lang.Thread").currentThread()
            self._applet.getSurface().setFrameRate(1000)  # It sleeps for a frame before it parks.
            self._applet.getSurface().pauseThread()

    def _hide(self) -> None:
        applet = self._applet
        if str(applet.sketchRenderer()) == self.sketch.P3D and not self._has_failed:
            self._has_failed = True
            self._error = problem("P3D cannot draw with no display.", "run it in a window.")
        applet.size(applet.sketchWidth(), applet.sketchHeight(), self.sketch.HIDDEN)

    def _settle(self) -> None:
        """Finish a close that a hook asked for, and raise what a hook raised."""
        if self._applet.finished:
            self._close()
        error, self._error = self._error, None
        if error is not None:
            raise error

    def _require_running(self) -> None:
        if not self.is_running:
            how = "raised an exception" if self._has_failed else "closed itself"
            raise problem(f"The sketch has {how}, so it takes no more input.", "play() it anew.")

    def _close(self) -> None:
        """Let the parked thread close the sketch as usual, and wait for it."""
        self._is_closing = True
        if self._animation_thread is None:
            return
        if not self._applet.finished:
            self._applet.exit()
        while self._animation_thread.isAlive():
            self._applet.getSurface().resumeThread()
            self._animation_thread.join(10)


@contextlib.contextmanager
def _awt_notices_dropped() -> Iterator[None]:
    """Processing remarks on having no display. Pass on whatever else Java prints."""
    system = jpype.JClass("java.lang.System")
    original, printed = system.err, jpype.JClass("java.io.ByteArrayOutputStream")()
    system.setErr(jpype.JClass("java.io.PrintStream")(printed, True, "UTF-8"))
    try:
        yield
    finally:
        system.setErr(original)
        for line in str(printed.toString("UTF-8")).splitlines():
            if not line.startswith(("AWT disabled", "display count needs")):
                print(line, file=sys.stderr)
