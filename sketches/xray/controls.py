"""The buttons under the canvas, and what each of them does."""

from __future__ import annotations

from typing import Any

from sketches.live.live_sketch import LiveSketch
from sketches.runtime.pixels import Pixels
from sketches.xray.model.journal import KeptPicture
from sketches.xray.model.probe import Probe
from sketches.xray.views.bench_line import BenchLine
from sketches.xray.views.buttons import Button, ButtonBar
from sketches.xray.views.graphics import CORAL, PanelGraphics
from sketches.xray.views.painter_tab import FrameReplay, ReplayMode
from sketches.xray.views.selection import Selection
from sketches.xray.views.tabs import Tabs


class Controls:
    """They serve one run of the sketch, and hold all that the user has picked in it."""

    def __init__(
        self, graphics: PanelGraphics, live: LiveSketch, probe: Probe, earlier: Controls | None
    ) -> None:
        """Start afresh. Of the run before, keep only the tab, the mode and the bench's line."""
        self._live, self._probe = live, probe
        self.bench_line: BenchLine = earlier.bench_line if earlier else BenchLine(graphics)
        self.selection = Selection(probe, self.bench_line.fill)
        self.replay = FrameReplay(probe, self.selection)
        self.tabs = Tabs(graphics, self.selection, self.replay)
        self._unpacked: tuple[KeptPicture, Pixels] | None = None
        self._was_paused = False  # Before the replay was switched on.
        self._patches = live.patches
        if earlier is not None:
            self.tabs.show(earlier.tabs.usual_label)
            if probe.painting is not None:  # It has restarted for `setup` to be recorded.
                self.replay.switch(earlier.replay.mode)
                self.tabs.show("Painter")
            elif probe.is_paused:
                probe.step()  # Or the canvas would be empty.
        left, right = graphics.processing.LEFT, graphics.processing.RIGHT
        self.bar = ButtonBar(
            graphics,
            [
                Button("Pause", " ", self._toggle_pause, lambda: probe.is_paused or live.is_broken),
                Button("Step", ".", self._step, is_enabled=lambda: live.hosted is not None),
                Button("Slow", "s", self._toggle_slow, lambda: probe.is_slow),
                Button("Restart", "r", self._restart),
                self._time_button("Earlier", left, -1),
                self._time_button("Later", right, +1),
                self._replay_button("Who drew this?", "w", ReplayMode.ASKING),
                self._replay_button("Paint slowly", "p", ReplayMode.PAINTING),
            ],
        )

    def follow(self) -> None:
        """Catch up with the sketch."""
        if self._live.patches != self._patches:  # The recorded frame is that of the old code.
            self._patches, self._probe.painting = self._live.patches, None
            self.return_to_the_present()
        elif self._live.is_broken and self.replay.mode is not ReplayMode.OFF:
            self.return_to_the_present()
        self.selection.follow_journal()
        self.replay.follow()
        self.tabs.follow(self._live.problem)

    def picture(self) -> Pixels | None:
        """Return what to show in place of the live canvas, if anything."""
        if self.replay.mode is not ReplayMode.OFF:
            return self.replay.picture
        kept = self.selection.record.picture
        if not self.selection.is_looking_back or kept is None:
            return None
        if self._unpacked is None or self._unpacked[0] is not kept:
            self._unpacked = (kept, kept.unpack())
        return self._unpacked[1]

    def return_to_the_present(self) -> None:
        """Show the live canvas again. A sketch that was paused only for the replay goes on."""
        if self.replay.mode is not ReplayMode.OFF:
            self.replay.switch(ReplayMode.OFF)
            self._probe.is_paused = self._was_paused
        self.selection.stop_looking_back()

    def bench_key(self, event: Any) -> None:
        """Give a key event to the bench, and run its line after Enter."""
        line = self.bench_line.on_key(event, self.selection.bench)
        if line and self._live.hosted is None:
            self.bench_line.note = "The sketch has stopped, so the line was not run.", CORAL
        elif line:
            self.return_to_the_present()
            record = self.selection.bench.run(line)
            self.bench_line.show_answer(record.answer, has_failed=record.has_failed)
            if record.has_failed:
                self.tabs.show("Dispatch")

    def _toggle_pause(self) -> None:
        is_paused = self._probe.is_paused or self._live.is_broken
        self.return_to_the_present()
        self._probe.is_paused = not is_paused
        if self._live.is_broken:
            self._live.carry_on()

    def _step(self) -> None:
        if self.replay.mode is ReplayMode.PAINTING:
            self.replay.go(+1)
            return
        self.return_to_the_present()
        if self._live.is_broken:
            self._live.carry_on()
        self._probe.step()

    def _toggle_slow(self) -> None:
        self._probe.is_slow = not self._probe.is_slow

    def _restart(self) -> None:
        self.return_to_the_present()
        self._live.restart()

    def _time_button(self, label: str, key: int, steps: int) -> Button:
        """Return a button that goes through the records or, on the replay, through the strokes."""

        def timeline() -> Selection | FrameReplay:
            return self.selection if self.replay.mode is ReplayMode.OFF else self.replay

        def go() -> None:
            timeline().go(steps)
            follows = self.tabs.open in (self.tabs.objects, self.tabs.classes)
            if timeline() is self.selection and not follows:
                self.tabs.show("Dispatch")

        return Button(label, key, go, is_enabled=lambda: timeline().can_go(steps))

    def _replay_button(self, label: str, key: str, mode: ReplayMode) -> Button:
        return Button(
            label,
            key,
            lambda: self._toggle_replay(mode),
            is_on=lambda: self.replay.mode is mode,
            is_enabled=lambda: not (self._live.has_own_window or self._live.is_broken),
        )

    def _toggle_replay(self, mode: ReplayMode) -> None:
        was_on = self.replay.mode is mode
        self.return_to_the_present()
        if was_on:
            return
        self._was_paused, self._probe.is_paused = self._probe.is_paused, True
        self.replay.switch(mode)
        self.tabs.show("Painter")
        if self._probe.painting is None:
            self._probe.record_painting()
            if not self._live.program.hook("draw"):
                self._live.restart("Restarted, to record setup.")
