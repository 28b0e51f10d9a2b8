"""Run a sketch with no window, one frame at a time."""

from __future__ import annotations

import contextlib
import gc
import itertools
import sys
import time
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any, Generic, Self

import jpype
from PIL import Image

from sketches.errors import problem
from sketches.explain.exceptions import explained
from sketches.explain.renderer import RendererCheck
from sketches.runners import events, macos
from sketches.runners.clock import FrameClock
from sketches.runtime import debugging, hooks, internals, java_output
from sketches.runtime.applet import Applet
from sketches.runtime.audio import sound
from sketches.runtime.hooks import FRAME_HOOKS, After, ErrorGuard, HookCall, Observer, Proceed
from sketches.runtime.program import Program, SketchT

__tracebackhide__ = True

SCREEN = (1280, 720)  # What `display_width`, `display_height` and `full_screen()` go by.
_SECONDS_FOR_THREADS = 1.0

_SKETCHES_BETWEEN_COLLECTIONS = 16
_closed = itertools.count(1)


class Stage(Generic[SketchT]):
    """A sketch that moves only when told to. An exception in a hook is raised in the caller.

    Processing's own animation thread is parked after `setup`. From then on the caller's thread
    draws the frames, so a debugger can step from a test straight into `draw`.

    A sketch that `is_hosted` is shown in another's window. It has the real time and screen.
    """

    def __init__(
        self,
        program: Program[SketchT],
        observers: Sequence[Observer] = (),
        *,
        is_hosted: bool = False,
    ) -> None:
        self._is_hosted = is_hosted
        self.program = program
        self.sketch = program.sketch
        self._observers = observers
        self._applet = Applet(self.sketch)
        self.clock = FrameClock()
        self.sounds: list[
            sound.SoundCall
        ] = []  # Each that the sketch would have played or stopped.
        if not is_hosted:
            sound.logs[self.sketch] = self.sounds
        self._guard = ErrorGuard(self._keep)
        self._frame_gate = _FrameGate()
        self._errors: list[BaseException] = []
        self._pointer = (0, 0)
        self._held_button = 0
        self._waiting: list[Any] | None = None  # The events of a between_frames() block.
        self._is_closing = False
        self._animation_thread: Any = None

    def __enter__(self) -> Self:
        """Start the sketch, and stop after its `setup`."""
        try:
            self._start()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        """Close the sketch, and raise what `exiting` or a launched thread raised."""
        self._close()
        self._settle()

    @property
    def is_running(self) -> bool:
        """False once the sketch has closed itself, or has raised an exception."""
        return not (self._guard.has_failed or self._is_closing)

    @property
    def module(self) -> ModuleType:
        """The file that was played, with its global variables."""
        return self.program.module or sys.modules[type(self.sketch).__module__]

    def step(self, frames: int = 1) -> None:
        """Draw frames. After `no_loop()` they are skipped, as in a window."""
        if frames < 0:
            raise ValueError(f"Cannot step {frames} frames: give 0 or more.")
        for _ in range(frames):
            self._require_running()
            self.clock.tick()
            self._applet.draw_frame()
            if self._errors or self._applet.is_finished:
                self._settle()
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

    def key_down(self, key: str) -> None:
        """Press a key, and hold it down until `key_up`. Several keys may be held at once."""
        self._send(*events.key_tap(key)[:-1])

    def key_up(self, key: str) -> None:
        """Let a key go."""
        self._send(events.key_tap(key)[-1])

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
        """Return what Processing has drawn."""
        import numpy

        canvas = self._applet.graphics.get()
        pixels = numpy.asarray(canvas.pixels, dtype="<i4")
        size = (canvas.pixelWidth, canvas.pixelHeight)
        return Image.frombytes("RGB", size, pixels.tobytes(), "raw", "BGRX")

    def deliver(self, java_events: Sequence[Any]) -> None:
        """Hand Processing's own event objects to the sketch, and draw no frame."""
        self._require_running()
        for event in java_events:
            self._applet.post(event)
        if self._applet.is_looping:
            # Processing hands out events after draw(). So that the next frame shows what they did,
            # run a frame that has only events in it, and that is not counted.
            self._frame_gate.is_open = False
            self._applet.draw_frame()
            self._applet.uncount_frame()
            self._frame_gate.is_open = True
        self._settle()

    def _send_mouse(self, action: int, button: int) -> None:
        self._send(events.mouse(action, *self._pointer, button))

    def _send(self, *new_events: Any) -> None:
        if self._waiting is not None:
            self._waiting.extend(new_events)
            return
        self.deliver(new_events)
        if self.is_running:
            self.step()

    def _start(self) -> None:
        macos.before_stage()
        self.clock.install(self.sketch, ("frame_rate",) if self._is_hosted else FrameClock.METHODS)
        environment = jpype.JClass("java.awt.GraphicsEnvironment")
        has_screen = self._is_hosted and not environment.isHeadless()
        self._applet.assume_screen(SCREEN)
        outer = [After("settings", self._hide), After("setup", self._park), self._frame_gate]
        observers = [*outer, self._guard, *self._observers, RendererCheck()]
        with java_output.dropped(("AWT disabled", "display count needs")):
            hooks.start(self.program, observers, self._guard, has_window=has_screen)
        with debugging.unwatched():
            self._wait_for_setup()

    def _wait_for_setup(self) -> None:
        while self._applet.frame_count == 0:
            if not self._applet.is_animating:
                self._settle()
                if self._animation_thread is not None:
                    return  # It has closed itself in `setup`.
                raise problem("Processing could not start the sketch.", "see its message above.")
            time.sleep(0.001)
        self._settle()

    def _hide(self) -> None:
        """Swap the sketch's renderer for one with no window."""
        if self._applet.renderer == self.sketch.P3D:
            self._guard.fail(problem("P3D cannot draw with no display.", "run it in a window."))
        self._applet.change_renderer(self.sketch.HIDDEN)

    def _park(self) -> None:
        self._animation_thread = internals.java_thread()
        self._applet.park()

    def _keep(self, error: BaseException) -> None:
        self._errors.append(explained(error, self.program))

    def _settle(self) -> None:
        """Finish a close that a hook asked for, and raise what a hook raised."""
        if self._applet.is_finished:
            self._close()
        if self._errors:
            first = self._errors[0]
            self._errors.clear()
            raise first

    def _require_running(self) -> None:
        if not self.is_running:
            self._settle()  # A launched thread may have failed since the last frame.
            how = "raised an exception" if self._guard.has_failed else "closed itself"
            raise problem(f"The sketch has {how}, so it takes no more input.", "play() it anew.")

    def _close(self) -> None:
        """Let the parked thread close the sketch as usual, and wait for it and for the others."""
        if self._is_closing:
            return
        self._is_closing = True
        self._frame_gate.is_open = False
        threads = internals.launched_threads(self.sketch)
        if self._animation_thread is not None:
            if not self._applet.is_finished:
                self._applet.exit()
            while self._animation_thread.isAlive():
                self._applet.unpark()
                self._animation_thread.join(10)
        deadline = time.monotonic() + _SECONDS_FOR_THREADS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
        sound.silence(self.sketch)
        internals.release(self.sketch)
        _collect_garbage_now_and_then()


class _FrameGate(Observer):
    """While it is shut, a frame of Processing's hands out events and draws nothing."""

    hooks = FRAME_HOOKS
    is_open = True

    def around(self, call: HookCall, proceed: Proceed) -> None:
        if self.is_open:
            proceed(call)


def _collect_garbage_now_and_then() -> None:
    """Run both collectors after every few sketches. Python's goes first, as it holds Java's.

    To Python a canvas is a small object, and Java would sooner grow its heap than scan all of it.
    """
    if next(_closed) % _SKETCHES_BETWEEN_COLLECTIONS == 0:
        gc.collect()
        jpype.JClass("java.lang.System").gc()
