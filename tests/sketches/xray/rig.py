"""The X-ray's window with a sketch in it, played with no display."""

import contextlib
from pathlib import Path

from sketches.headless import play
from sketches.live.live_sketch import LiveSketch
from sketches.live.project import Project
from sketches.runtime.program import from_target
from sketches.runtime.script import Script
from sketches.xray.model.call_tree import as_lines
from sketches.xray.model.probe import Probe
from sketches.xray.window import XRayWindow


@contextlib.contextmanager
def xrayed(target, size=(1264, 680), **options):
    """Open a class, a function that makes a sketch, or a file."""
    project = Project(Script(target)) if isinstance(target, Path) else None
    probe = Probe(**options)
    live = LiveSketch(project.load() if project else from_target(target), project, [probe])

    class Sized(XRayWindow):
        def settings(self):
            self.size(*size)

    with play(lambda: Sized(live, probe)) as stage:
        stage.step()
        yield Rig(stage, live, probe)


def window_point(viewport, size, x, y):
    """Return the window's pixel in the middle of one of the sketch's."""
    return (
        viewport.x + int((x + 0.5) * viewport.width / size[0]),
        viewport.y + int((y + 0.5) * viewport.height / size[1]),
    )


class Rig:
    """Does what a user would do, through the window's own mouse and keys."""

    def __init__(self, stage, live, probe):
        self.stage, self.live, self.probe = stage, live, probe
        self.window = stage.sketch
        self.panel = self.window.panel

    @property
    def sketch(self):
        return self.live.program.sketch

    @property
    def tabs(self):
        return self.panel.controls.tabs

    @property
    def tree(self):
        return as_lines(self.probe.journal.records[-1].calls)

    def step(self, frames=1):
        for _ in range(frames):
            self.panel.hurry()
            self.stage.step()

    def at(self, x, y):
        return window_point(self.window.viewport, self.window.hosted_size, x, y)

    def click(self, x, y):
        """Click a point of the sketch."""
        self.stage.click(*self.at(x, y))
        self.step()

    def type(self, text):
        for key in text:
            self.stage.key(key)
            self.step()

    def press(self, label):
        """Click a button or a tab."""
        for bar in (self.panel.controls.bar, self.tabs.bar, self.tabs.steps):
            for button, box in zip(bar.buttons, bar.boxes, strict=True):
                if button.label.lstrip("←→↓↑ ") == label:
                    self.stage.click(*box.centre)
                    return self.step()
        raise LookupError(label)

    def pick(self, card, words):
        """Click the first row in view that has these words."""
        self.stage.click(*card.place_of(words).centre)
        self.step()

    def shown(self, x, y):
        """Return the colour that the window shows at a point of the sketch."""
        return self.stage.screenshot().getpixel(self.at(x, y))


def lines(card):
    return [" ".join(row.text.split()) for row in card.rows]
