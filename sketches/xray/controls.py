"""The buttons under the canvas, and what each of them does."""

from __future__ import annotations

from typing import Any

from sketches.live.diagnostics import Diagnostic
from sketches.live.live_sketch import LiveSketch
from sketches.runtime.pixels import Pixels
from sketches.xray.model.probe import Probe
from sketches.xray.stepper import Purpose, Stepper
from sketches.xray.views.bench_line import BenchLine
from sketches.xray.views.buttons import Button, ButtonBar
from sketches.xray.views.graphics import PanelGraphics
from sketches.xray.views.selection import Selection
from sketches.xray.views.tabs import Tabs


class Controls:
    """They serve one run of the sketch, and hold all that the user has picked in it."""

    def __init__(
        self, graphics: PanelGraphics, live: LiveSketch, probe: Probe, earlier: Controls | None
    ) -> None:
        """Start afresh. Of the run before, keep only the tab, the pause and the bench."""
        self._live, self._probe = live, probe
        self.bench_line: BenchLine = earlier.bench_line if earlier else BenchLine(graphics)
        self.selection = Selection(probe, self.bench_line.fill)
        self.stepper = Stepper(probe, self.selection, self._record_a_frame)
        self.tabs = Tabs(graphics, self.selection, self.stepper, probe)
        self.unseen_at: int | None = None  # The count of frames at a save that no frame has shown.
        self._picture: tuple[object, Pixels | None] = (None, None)
        self._patches = live.patches
        self._problem: Diagnostic | None = None
        if earlier is not None:
            self.tabs.show(earlier.tabs.label)
            before = earlier.stepper
            if before.is_waiting:  # It has restarted for `setup` to be recorded.
                self.stepper.purpose, self.stepper.is_waiting = before.purpose, True
                self.stepper.was_paused = before.was_paused
            else:
                before.stop()
                if probe.is_paused:
                    probe.step()  # Or the canvas would be empty.
        left, right = graphics.processing.LEFT, graphics.processing.RIGHT
        self.bar = ButtonBar(
            graphics,
            [
                Button("Pause", " ", self._toggle_pause, lambda: probe.is_paused or live.is_broken),
                Button("Next frame", ".", self._step, is_enabled=lambda: live.hosted is not None),
                Button("Slow", "s", self._toggle_slow, lambda: probe.is_slow),
                Button("Restart", "r", self._restart),
                self._time_button("Earlier", left, -1),
                self._time_button("Later", right, +1),
                self._frame_button("Who drew this?", "w", Purpose.ASKING),
                self._frame_button("Paint slowly", "p", Purpose.PAINTING),
            ],
        )

    def follow(self) -> None:
        """Catch up with the sketch."""
        live, journal = self._live, self.selection.journal
        if live.patches != self._patches:  # What is recorded is the old code.
            self._patches, self.unseen_at = live.patches, self._probe.counts["draw"]
            journal.lit.clear()
            self.tabs.code.show_the_save()
            self.return_to_the_present()
        if self.stepper.purpose is None or self.stepper.is_waiting:
            self.selection.follow_journal()
        if live.problem is not self._problem:
            self._problem = self.tabs.code.problem = live.problem
            self._show_the_problem()
        self.stepper.follow()

    def picture(self) -> Pixels | None:
        """Return what to show in place of the live canvas, if anything."""
        stepper, kept = self.stepper, self.selection.record.picture
        if not self.selection.is_looking_back:
            return None
        if (look := stepper.look()) != self._picture[0]:
            picture = stepper.picture() if stepper.purpose else None
            self._picture = (look, kept.unpack() if picture is None and kept else picture)
        return self._picture[1]

    def return_to_the_present(self) -> None:
        """Show the live canvas again."""
        self.stepper.stop()
        self.selection.stop_looking_back()
        self._picture = (None, None)

    def bench_key(self, event: Any) -> None:
        """Give a key event to the bench, and run its line after Enter."""
        line = self.bench_line.on_key(event, self.selection.bench)
        if line and self._live.hosted is None:
            self.bench_line.note = "The sketch has stopped, so the line was not run."
        elif line:
            self.return_to_the_present()
            self.bench_line.add(self.selection.bench.run(line))
            if self.selection.journal.records[-1].recording.painting and not self._probe.is_paused:
                self._probe.is_paused = True
                self.bench_line.note = "Paused, or the next frame would paint over that."

    def _show_the_problem(self) -> None:
        problem = self._live.problem
        if problem is None:
            return
        self.tabs.show("Code")
        journal = self.selection.journal
        if problem.error and self._live.is_broken and (record := journal.record_of(problem.error)):
            self.return_to_the_present()
            self.stepper.show(record, record.recording.raised_at)

    def _record_a_frame(self) -> None:
        if self._live.is_broken:
            self.stepper.is_waiting = False
        elif self._live.program.hook("draw"):
            self._probe.step()
        elif self.stepper.purpose is Purpose.STEPPING:
            self.stepper.is_waiting = False  # No line is left to run.
        else:
            self._probe.paints_setup = True
            self._live.restart("Restarted, to record setup.")

    def _toggle_pause(self) -> None:
        is_paused = self._probe.is_paused or self._live.is_broken
        self.return_to_the_present()
        self._probe.is_paused = not is_paused
        if self._live.is_broken:
            self._live.carry_on()

    def _step(self) -> None:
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
        """Return a button that goes from one record to the next."""

        def go() -> None:
            self.stepper.stop()
            self.selection.go(steps)
            if self.tabs.open not in (self.tabs.objects, self.tabs.classes):
                self.tabs.show("Dispatch")

        return Button(label, key, go, is_enabled=lambda: self.selection.can_go(steps))

    def _frame_button(self, label: str, key: str, purpose: Purpose) -> Button:
        def toggle() -> None:
            was_on = self.stepper.purpose is purpose
            self.return_to_the_present()
            if not was_on:
                self.tabs.show("Code")
                self.stepper.record_for(purpose)

        return Button(
            label,
            key,
            toggle,
            is_on=lambda: self.stepper.purpose is purpose,
            is_enabled=lambda: not (self._live.has_own_window or self._live.is_broken),
        )
