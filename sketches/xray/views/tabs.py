"""The right side of the window: a row of tabs, and the one that is open."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Protocol

from sketches.widgets.paint import Box
from sketches.xray.model.call_tree import Call
from sketches.xray.model.probe import Probe
from sketches.xray.stepper import Stepper
from sketches.xray.views.buttons import Button, ButtonBar
from sketches.xray.views.classes_tab import ClassesTab
from sketches.xray.views.code_tab import CodeTab
from sketches.xray.views.dispatch_tab import DispatchTab
from sketches.xray.views.graphics import CARD, PanelGraphics
from sketches.xray.views.inspector_tab import InspectorTab
from sketches.xray.views.objects_tab import ObjectsTab
from sketches.xray.views.selection import Selection

_KEYS = {"Code": "e", "Dispatch": "d", "Objects": "o", "Inspector": "i", "Classes": "c"}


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
    """The row of tabs is above the open one, and the buttons for stepping are below it."""

    def __init__(
        self, graphics: PanelGraphics, selection: Selection, stepper: Stepper, probe: Probe
    ) -> None:
        self.code = CodeTab(graphics, selection, stepper, probe)
        self.dispatch = DispatchTab(graphics, selection, self._go_to_call)
        self.inspector = InspectorTab(graphics, selection)
        self.objects = ObjectsTab(graphics, selection)
        self.classes = ClassesTab(graphics, selection, self.dispatch.tree)
        self.label = "Code"
        self._graphics, self._selection = graphics, selection
        self._stepper, self._probe = stepper, probe
        self._area = Box(0, 0, 1, 1)
        self.bar = ButtonBar(graphics, [self._button(label, key) for label, key in _KEYS.items()])
        keys = graphics.processing
        moves = [
            ("← Back", keys.LEFT, stepper.back),
            ("→ Step in", keys.RIGHT, stepper.into),
            ("↓ Step over", keys.DOWN, stepper.over),
            ("↑ Step out", keys.UP, stepper.out),
        ]
        self.steps = ButtonBar(
            graphics,
            [Button(text, key, functools.partial(self._step, move)) for text, key, move in moves],
        )

    @property
    def open(self) -> Tab:
        """The tab that is shown."""
        tab: Tab = getattr(self, self.label.lower())
        return tab

    def show(self, label: str) -> None:
        """Open a tab by its label."""
        self.label, self._probe.lit_file = label, ""  # Only the Code tab needs the lines lit.

    def arrange(self, area: Box) -> None:
        """Take the whole of an area."""
        self._area = self.steps.arrange(self.bar.arrange(area), at_bottom=True)

    def mouse_pressed(self) -> None:
        """Pass the press to the open tab's cards, and to the row of tabs."""
        for card in self.open.cards:
            card.mouse_pressed()
        self.bar.mouse_pressed()
        self.steps.mouse_pressed()

    def scroll(self, lines: int) -> None:
        """Scroll the card under the mouse or, failing that, the first."""
        cards = self.open.cards
        under_mouse = (card for card in cards if card.box.is_under_mouse(self._graphics.processing))
        next(under_mouse, cards[0]).top += lines

    def draw(self) -> None:
        """Draw the row of tabs, and the open one."""
        self.bar.draw()
        self.steps.draw()
        if self._graphics.needs_drawing(self, self.open):
            self._graphics.wipe(self._area)
            self._graphics.forget(self.open, *self.open.cards)
        self.open.draw(self._area)

    def _step(self, move: Callable[[], None]) -> None:
        self.show("Code")
        move()

    def _go_to_call(self, call: Call) -> None:
        """From the Dispatch tab, go to a call's first line. The Classes tab shows it itself."""
        record = self._selection.record
        number = record.recording.first_of(call.code, next(iter(call.receivers), ""))
        if self.open is self.dispatch and number is not None:
            self._step(lambda: self._stepper.show(record, number))

    def _button(self, label: str, key: str) -> Button:
        return Button(
            label, key, lambda: self.show(label), lambda: self.label == label, colour=CARD
        )
