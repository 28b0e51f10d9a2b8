"""Record the lines of a method that a check calls itself, and not through a hook."""

from __future__ import annotations

import contextlib
from types import FrameType
from typing import Any

from sketches.explain.crash import steps_of
from sketches.live import sharp_canvas
from sketches.runners.play import Watcher
from sketches.xray.model.journal import Journal, KeptPicture, Record
from sketches.xray.model.probe import Probe
from sketches.xray.model.recording import LineRecorder, is_followed, name_of


class DirectCalls:
    """Python's tracing hook while a check runs. Each such call gets a record of its own."""

    gives_way = True  # To the recorder of a hook.

    def __init__(self, watcher: Watcher[Probe], package: str) -> None:
        self._watcher, self._package = watcher, package
        self._recorder: LineRecorder | None = None
        self._records: list[Record] = []

    def __call__(self, frame: FrameType, event: str, value: object) -> Any:
        """Follow a function, if it is the student's."""
        if self._watcher.stage is None or not is_followed(frame, self._is_students):
            return None
        if self._recorder is None or self._recorder.is_done:
            journal = self._watcher.observer.journal
            title = f"the check calls {name_of(frame.f_code)}"
            self._records.append(journal.add_record(title, "The check"))
            self._recorder = journal.line_recorder()
        return self._recorder.on_call(frame, event, value)

    def draw_the_scene(self, error: BaseException) -> None:
        """A check need not draw. So draw a frame, and the check's own objects, to show."""
        stage, probe = self._watcher.stage, self._watcher.observer
        assert stage is not None
        journal: Journal = probe.journal
        for step in steps_of(error):
            if not self._is_students(step.tb_frame) and step.tb_frame.f_code.co_name.startswith(
                "test"
            ):
                found = step.tb_frame.f_locals.items()
                journal.scope.kept |= {n: v for n, v in found if self._is_a_thing(v)}
        journal.keep_the_moment(journal.records[-1])
        before = journal.records[-1].objects
        with contextlib.suppress(Exception):  # The student's drawing may not work yet.
            probe.traces_every_frame = False
            stage.step()
        for thing in journal.scope.kept.values():
            with contextlib.suppress(Exception), sharp_canvas.open_for_drawing(stage.sketch):
                getattr(thing, "draw", int)()
        picture = KeptPicture(sharp_canvas.read(stage.sketch))
        for record in self._records:
            record.picture = record.unpainted = picture
            record.objects = before

    def _is_a_thing(self, value: object) -> bool:
        is_a_sketch = self._watcher.stage is not None and value is self._watcher.stage.sketch
        return type(value).__module__.partition(".")[0] == self._package and not is_a_sketch

    def _is_students(self, frame: FrameType) -> bool:
        return bool(frame.f_globals.get("__name__", "").partition(".")[0] == self._package)
