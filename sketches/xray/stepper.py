"""Move through the recorded lines, forwards and backwards. The sketch is paused meanwhile."""

from __future__ import annotations

import enum
import time
from collections.abc import Callable

from sketches.runtime.pixels import Pixels
from sketches.xray.model.journal import Record
from sketches.xray.model.painting import with_the_mouse
from sketches.xray.model.probe import Probe
from sketches.xray.model.recording import Moment
from sketches.xray.views.selection import Selection

_SECONDS_A_STROKE = 0.6
_SECONDS_A_FRAME = 14.0  # A frame of many strokes is played faster, so as to end in this time.


class Purpose(enum.Enum):
    """What the recording is being used for."""

    STEPPING = enum.auto()
    ASKING = enum.auto()  # A click on the canvas goes to the line that painted that point.
    PAINTING = enum.auto()


class Stepper:
    """Its place is the selection's record, and the `number` of a moment in that."""

    def __init__(self, probe: Probe, selection: Selection, record_a_frame: Callable[[], None]):
        self.purpose: Purpose | None = None
        self.number: int | None = None
        self.has_missed = False  # Whether no recorded line painted the point that was asked about.
        self.is_waiting = False  # For a frame to be recorded.
        self.was_paused = False
        self._probe, self._selection, self._record_a_frame = probe, selection, record_a_frame
        self._trail: list[tuple[Record, int]] = []
        self._spotlit: int | None = None
        self._playing_since = 0.0

    @property
    def moment(self) -> Moment | None:
        """The line that is shown."""
        return (
            None if self.number is None else self._selection.record.recording.moments[self.number]
        )

    def show(self, record: Record, number: int | None) -> None:
        """Go to a moment of a record."""
        self._begin(Purpose.ASKING if self.purpose is Purpose.ASKING else Purpose.STEPPING)
        self._selection.look_at(record)
        self.number = number if record.recording.moments else None
        self._trail, self._spotlit, self.has_missed = [], None, False

    def stop(self) -> None:
        """Leave the recording. A sketch that was paused only for it goes on."""
        if self.purpose is not None:
            self._probe.is_paused = self.was_paused
        self.purpose, self.number, self.is_waiting = None, None, False

    def record_for(self, purpose: Purpose) -> None:
        """Have a new frame recorded. `follow` takes it up."""
        self._begin(purpose)
        self.is_waiting = True
        self._record_a_frame()

    def follow(self) -> None:
        """Take up a frame that has just been recorded, and play on."""
        if self.is_waiting and not self._probe.is_stepping:
            purpose, self.is_waiting = self.purpose, False
            self.show(self._probe.journal.records[-1], 0 if purpose is Purpose.STEPPING else None)
            self.purpose, self._playing_since = purpose, time.monotonic()
        recording = self._selection.record.recording
        if self.purpose is Purpose.PAINTING and not self.is_waiting and recording.painting:
            count = len(recording.painting.strokes)
            pace = min(_SECONDS_A_STROKE, _SECONDS_A_FRAME / max(1, count))
            stroke = min(count - 1, int((time.monotonic() - self._playing_since) / pace))
            self.number = recording.painter_of(stroke) or self.number or recording.painter_of(0)

    def into(self) -> None:
        """Go to the very next moment."""
        self._forward(lambda now, later: True)

    def over(self) -> None:
        """Go to the next moment that is not inside a call from this one."""
        self._forward(lambda now, later: len(later.calls) <= len(now.calls))

    def out(self) -> None:
        """Go to where this call has returned."""
        self._forward(
            lambda now, later: len(later.calls) < len(now.calls) or _is_a_hook(now, later)
        )

    def back(self) -> None:
        """Take back the last move, or else go to the moment before."""
        record, trail = self._selection.record, self._trail
        records = [one for one in self._probe.journal.records if one.recording.moments]
        if trail and trail[-1][0] in records:
            self.show(*trail.pop())
        elif self.number:
            self.show(record, self.number - 1)
        elif self.number is None and record in records:
            self.show(record, len(record.recording.moments) - 1)
        elif record in records[1:]:
            earlier = records[records.index(record) - 1]
            self.show(earlier, len(earlier.recording.moments) - 1)
        self._trail, self.purpose = trail, self.purpose and Purpose.STEPPING

    def ask(self, x: int, y: int) -> None:
        """Go to the line that painted a point of the sketch."""
        record = self._selection.record
        painting = record.recording.painting
        stroke = painting.painter_at(x, y) if painting and not self.is_waiting else None
        self.show(record, None if stroke is None else record.recording.painter_of(stroke))
        self._spotlit, self.has_missed = stroke, self.number is None

    def look(self) -> object:
        """Return all that `picture` depends on."""
        moment = self.moment
        return self._selection.record, self._spotlit, moment and (moment.strokes, moment.mouse)

    def picture(self) -> Pixels | None:
        """Return the canvas as far as it has been painted, with the mouse if that matters."""
        record, moment = self._selection.record, self.moment
        painting, kept = record.recording.painting, record.unpainted
        if painting and self._spotlit is not None:
            return painting.spotlight(self._spotlit)
        if moment is None or kept is None:
            return None
        picture = painting.after(moment.strokes) if painting else kept.unpack()
        if not record.title.startswith(("mouse", "the check")):
            return picture
        scale, (x, y) = picture.shape[1] / self._probe.sketch.width, moment.mouse
        return with_the_mouse(picture, scale * x, scale * y, picture.shape[1] / 32)

    def _begin(self, purpose: Purpose) -> None:
        if self.purpose is None:
            self.was_paused = self._probe.is_paused
        self.purpose, self._probe.is_paused = purpose, True

    def _forward(self, is_wanted: Callable[[Moment, Moment], bool]) -> None:
        """After the last line of a record comes the next record, and then a new frame."""
        record, now, trail = self._selection.record, self.moment, self._trail
        moments, records = record.recording.moments, list(self._probe.journal.records)
        later = range(0 if self.number is None else self.number + 1, len(moments))
        found = next((n for n in later if now is None or is_wanted(now, moments[n])), None)
        rest = records[records.index(record) + 1 :] if record in records else records
        rest = [one for one in rest if one.recording.moments]
        if self.is_waiting:
            return
        if self.number is not None:
            trail.append((record, self.number))
        if found is not None:
            self.show(record, found)
        elif rest:
            self.show(rest[0], 0)
        else:
            self.record_for(Purpose.STEPPING)
        self._trail, self.purpose = trail, Purpose.STEPPING


def _is_a_hook(now: Moment, later: Moment) -> bool:
    """Return whether a later moment is in the next hook, as after a press comes its release."""
    return later.calls[0].code is not now.calls[0].code
