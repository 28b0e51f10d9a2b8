"""The right side of the window: a row of tabs, and the one that is open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from sketches.live.diagnostics import Diagnostic
from sketches.widgets.paint import Box
from sketches.xray.views.buttons import Button, ButtonBar
from sketches.xray.views.classes_tab import ClassesTab
from sketches.xray.views.dispatch_tab import DispatchTab
from sketches.xray.views.graphics import CARD, CORAL, PanelGraphics
from sketches.xray.views.inspector_tab import InspectorTab
from sketches.xray.views.objects_tab import ObjectsTab
from sketches.xray.views.painter_tab import FrameReplay, PainterTab, ReplayMode
from sketches.xray.views.problem_tab import ProblemTab
from sketches.xray.views.selection import Selection

_KEYS = {
    "Dispatch": "d",
    "Objects": "o",
    "Inspector": "i",
    "Classes": "c",
    "Painter": "a",
    "Problem": "e",
}


class Card(Protocol):
    """A part of a tab that scrolls."""

    box: Box
    top: int
    overflows: bool  # Whether it had more than it could show, when it was last drawn.

    def mouse_pressed(self) -> None: ...


class Tab(Protocol):
    """What can be open."""

    @property
    def cards(self) -> Sequence[Card]: ...

    def draw(self, area: Box) -> None: ...


class Tabs:
    """Painter can be opened only while the replay is on, and Problem only while there is one."""

    def __init__(self, graphics: PanelGraphics, selection: Selection, replay: FrameReplay) -> None:
        self.dispatch = DispatchTab(graphics, selection)
        self.inspector = InspectorTab(graphics, selection)
        self.objects = ObjectsTab(graphics, selection, lambda: self.show("Inspector"))
        self.classes = ClassesTab(graphics, selection, self.dispatch.tree)
        self.painter = PainterTab(graphics, selection, replay)
        self.problem: ProblemTab | None = None
        self.open: Tab = self.dispatch
        self._graphics, self._selection, self._replay = graphics, selection, replay
        self._usual: Tab = self.dispatch  # It opens again when Painter or Problem goes.
        self._area = Box(0, 0, 1, 1)
        self.bar = ButtonBar(graphics, [self._button(label, key) for label, key in _KEYS.items()])

    def show(self, label: str) -> None:
        """Open a tab by its label, if it is there."""
        self.open = self._named(label) or self.open
        if self.open in (self.dispatch, self.objects, self.inspector, self.classes):
            self._usual = self.open

    @property
    def usual_label(self) -> str:
        """The label of the latest tab that was neither Painter nor Problem."""
        return next(b.label for b in self.bar.buttons if self._named(b.label) is self._usual)

    def follow(self, problem: Diagnostic | None) -> None:
        """Open a new problem, and leave a tab that has nothing more to show."""
        if problem is not (self.problem and self.problem.problem):
            self._graphics.forget(self.problem, *(self.problem.cards if self.problem else ()))
            self.problem = problem and ProblemTab(self._graphics, self._selection, problem)
            self.show("Problem")
        if all(self._named(button.label) is not self.open for button in self.bar.buttons):
            self.open = self._usual

    def arrange(self, area: Box) -> None:
        """Take the whole of an area."""
        self._area = self.bar.arrange(area)

    def mouse_pressed(self) -> None:
        """Pass the press to the open tab's cards, and to the row of tabs."""
        for card in self.open.cards:
            card.mouse_pressed()
        self.bar.mouse_pressed()

    def scroll(self, lines: int) -> None:
        """Scroll the card under the mouse or, failing that, the first."""
        cards = self.open.cards
        under_mouse = (card for card in cards if card.box.is_under_mouse(self._graphics.processing))
        next(under_mouse, cards[0]).top += lines

    def draw(self) -> None:
        """Draw the row of tabs, and the open one."""
        self.bar.draw()
        if self._graphics.needs_drawing(self, self.open):
            self._graphics.wipe(self._area)
            self._graphics.forget(self.open, *self.open.cards)
        self.open.draw(self._area)

    def _named(self, label: str) -> Tab | None:
        tabs: dict[str, Tab | None] = {
            "Dispatch": self.dispatch,
            "Objects": self.objects,
            "Inspector": self.inspector,
            "Classes": self.classes,
            "Painter": None if self._replay.mode is ReplayMode.OFF else self.painter,
            "Problem": self.problem,
        }
        return tabs[label]

    def _button(self, label: str, key: str) -> Button:
        return Button(
            label,
            key,
            lambda: self.show(label),
            is_on=lambda: self._named(label) is self.open,
            is_enabled=lambda: self._named(label) is not None,
            colour=CORAL if label == "Problem" else CARD,
        )
