"""Processing's side of a sketch. The runners and the X-ray reach it through this class alone."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import jpype

from sketches.runtime import internals

if TYPE_CHECKING:
    import py5


class Transform(NamedTuple):
    """What `translate`, `rotate` and `scale` have added up to, in that order."""

    x: float
    y: float
    degrees: float
    x_scale: float
    y_scale: float


class Applet:
    """The Java PApplet behind a py5 sketch."""

    def __init__(self, sketch: py5.Sketch) -> None:
        self._java = internals.applet(sketch)

    # Frames and events.

    @property
    def frame_count(self) -> int:
        """The frames so far. `setup` counts as the first."""
        return int(self._java.frameCount)

    @property
    def is_looping(self) -> bool:
        """False after `no_loop()`."""
        return bool(self._java.isLooping())

    def draw_frame(self) -> None:
        """Run one frame on this thread: `draw`, and then the events that are waiting."""
        self._java.handleDraw()

    def uncount_frame(self) -> None:
        """Take back the count of a frame in which `draw` was held back."""
        self._java.frameCount -= 1

    def post(self, event: Any) -> None:
        """Queue one of Processing's mouse or key events, as a window would."""
        self._java.postEvent(event)

    def set_focus(self, has_keys: bool) -> None:
        """Say whether the keys go to the sketch. If not, none of them counts as held down."""
        self._java.focused = has_keys
        if not has_keys:
            self._java.focusLost()

    # Starting and ending.

    @property
    def is_animating(self) -> bool:
        """Whether Processing's animation thread has been started, and not yet told to stop."""
        return self.surface is not None and not self.surface.isStopped()

    @property
    def is_exiting(self) -> bool:
        """Whether `exit` has been called."""
        return bool(self._java.exitCalled())

    @property
    def is_finished(self) -> bool:
        """Whether Processing will draw no more frames."""
        return bool(self._java.finished)

    def exit(self) -> None:
        """Ask Processing to close the sketch."""
        self._java.exit()

    def park(self) -> None:
        """Let the animation thread wait, so that another can draw the frames."""
        self.surface.setFrameRate(1000)  # It sleeps for a frame before it waits.
        self.surface.pauseThread()

    def unpark(self) -> None:
        """Let the animation thread go on."""
        self.surface.resumeThread()

    # The canvas.

    @property
    def renderer(self) -> str:
        """The name of the Java class that draws."""
        return str(self._java.sketchRenderer())

    def change_renderer(self, renderer: str) -> None:
        """At the end of `settings`, choose another renderer for the size that was asked for."""
        java = self._java
        size = (java.sketchWidth(), java.sketchHeight())
        if java.sketchFullScreen():
            size = (java.displayWidth, java.displayHeight)
        java.size(*size, renderer)

    def assume_screen(self, size: tuple[int, int]) -> None:
        """Set what `display_width` and `display_height` are if there is no screen to measure."""
        self._java.displayWidth, self._java.displayHeight = size

    @property
    def graphics(self) -> Any:
        """The PGraphics that the sketch draws on, or None before `setup`. See `pixels.read`."""
        return self._java.g

    def mark_canvas(self) -> int:
        """Make the first pixel differ a little from the background's colour, and return it."""
        graphics = self._java.g
        if (colour := self.first_pixel) == graphics.backgroundColor:
            internals.canvas_image(graphics).setRGB(0, 0, colour ^ 1)
        return self.first_pixel

    @property
    def first_pixel(self) -> int:
        """The colour in the canvas's top left corner."""
        return int(internals.canvas_image(self._java.g).getRGB(0, 0))

    @property
    def canvas_size(self) -> tuple[int, int]:
        """The size of what is being painted. During a resize, `width` runs ahead of it."""
        graphics = self._java.g
        return int(graphics.width), int(graphics.height)

    @property
    def density(self) -> int:
        """The pixels to one of the sketch's units."""
        return int(self._java.g.pixelDensity)

    @property
    def transform(self) -> Transform:
        """The transform in force on a 2D canvas."""
        m, density = self._java.g.getMatrix(), self.density
        across = math.hypot(m.m00, m.m10)
        down = (m.m00 * m.m11 - m.m01 * m.m10) / across if across else 0
        degrees = math.degrees(math.atan2(m.m10, m.m00))
        x, y = m.m02 / density, m.m12 / density
        return Transform(x, y, degrees, across / density, down / density)

    def on_the_canvas(self, x: float, y: float) -> tuple[float, float]:
        """Return where a point is drawn, under the transform in force on a 2D canvas."""
        m, density = self._java.g.getMatrix(), self.density
        return (m.m00 * x + m.m01 * y + m.m02) / density, (m.m10 * x + m.m11 * y + m.m12) / density

    @property
    def style(self) -> dict[str, object]:
        """Each part of the drawing style, such as the fill, by Processing's name for it."""
        style = self._java.g.getStyle()
        return {name: getattr(style, name) for name in _parts_of_a_style()}

    @style.setter
    def style(self, parts: dict[str, object]) -> None:
        style = self._java.g.getStyle()
        for name, value in parts.items():
            setattr(style, name, value)
        if style.textFont is None:
            internals.forget_font(self._java.g)
        self._java.g.style(style)

    def undo_pushes(self) -> None:
        """Pop what a failed hook pushed. Processing raises an exception when nothing is left."""
        for pop in (self._java.popMatrix, self._java.popStyle):
            with contextlib.suppress(jpype.JException):
                while True:
                    pop()

    def begin_copying(self) -> Any:
        """Return a transparent PGraphics, on which Processing will repeat each drawing call."""
        canvas = self._java.g
        sheet = self._java.createGraphics(canvas.width, canvas.height)
        sheet.pixelDensity = canvas.pixelDensity
        sheet.beginDraw()
        sheet.style(canvas.getStyle())
        sheet.setMatrix(canvas.getMatrix())
        internals.share_image_cache(canvas, sheet)
        if self._java.recorder is None:  # Or else the sketch is recording, and must go on.
            self._java.recorder = sheet
        return sheet

    def end_copying(self, sheet: Any) -> None:
        """Stop what `begin_copying` began."""
        if self._java.recorder == sheet:
            self._java.recorder = None

    # The window.

    @property
    def surface(self) -> Any:
        """The PSurface, which is Processing's window, or None during `settings`."""
        return self._java.getSurface()

    @surface.setter
    def surface(self, surface: Any) -> None:
        internals.applet_field("surface").set(self._java, surface)

    @property
    def frame(self) -> Any:
        """The JFrame of a Java2D window, or None for any other kind."""
        canvas = self.surface.getNative()
        return canvas.getFrame() if isinstance(canvas, jpype.JClass("java.awt.Canvas")) else None

    def give_canvas_the_keys(self) -> None:
        """Keep a Java2D window's frame from holding the keyboard, where no hook would get a key.

        On Linux, Processing shows the window, asks for the keys, and then makes the window anew. If
        the answer comes while the canvas is gone, the frame gets them until somebody clicks.
        """
        if self.frame is not None:
            self.frame.setFocusable(False)
            self.surface.getNative().requestFocusInWindow()

    def make_safe_to_resize(self, first: Callable[[], object] = lambda: None) -> None:
        """Have a Java2D window copy each frame straight to the screen, with no back buffer.

        A resize destroys such a buffer on another thread. If Processing is showing a frame just
        then, it fails with "Buffers have not been created". A window that is made anew gets a
        buffer when it is painted. So `first` may make it anew, on the thread that would paint it.
        """

        def change() -> None:
            first()
            self.surface.getNative().createBufferStrategy(1)

        if self.frame is not None:
            jpype.JClass("java.awt.EventQueue").invokeAndWait(change)


@functools.cache
def _parts_of_a_style() -> list[str]:
    fields = jpype.JClass("processing.core.PStyle").class_.getDeclaredFields()
    return [str(field.getName()) for field in fields]
