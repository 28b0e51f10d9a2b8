"""Keep a record of each event: its calls and lines, and what it and the next frame changed."""

from __future__ import annotations

import contextlib
import itertools
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy

from sketches.explain.crash import users_steps
from sketches.live import sharp_canvas
from sketches.runtime.applet import Applet
from sketches.runtime.pixels import Pixels
from sketches.runtime.program import Program
from sketches.xray.model.call_tree import Call, as_lines, fold_into
from sketches.xray.model.census import Census
from sketches.xray.model.changes import Change, Snapshot, Variable
from sketches.xray.model.object_graph import ObjectBox, ObjectGraph
from sketches.xray.model.recording import (
    PROCESSING,
    LineRecorder,
    LitLines,
    Recording,
    is_followed,
    tracing,
)
from sketches.xray.model.scope import Scope
from sketches.xray.model.stroke_recorder import StrokeRecorder
from sketches.xray.model.tracer import DEEPEST, Tracer
from sketches.xray.model.values import ValueFormatter
from sketches.xray.model.watch import Watch

MOST_CHANGES = 200  # For one cause.

_packer = ThreadPoolExecutor(max_workers=1)

__tracebackhide__ = True

HISTORY = 50
_MOST_PAINTINGS = 5  # Each is several times the size of the canvas.
_MOST_PRINTED = 12

# A click or a key is several events. The first of each group that the sketch defines begins a new
# record, and later events join it, or a press's tree would be gone as soon as the button came up.
_GESTURES = (
    ("mouse_pressed", "mouse_released", "mouse_clicked"),
    ("key_pressed", "key_typed", "key_released"),
    ("mouse_wheel",),
    ("draw",),
)
_STREAMS = ("mouse_moved", "mouse_dragged")  # These come too often to take a picture for each.


class KeptPicture:
    """A picture that is packed small in the background, so that no frame waits for it."""

    def __init__(self, picture: Pixels) -> None:
        self._shape = picture.shape
        self._packed: Future[bytes] = _packer.submit(zlib.compress, picture.tobytes(), 1)

    def unpack(self) -> Pixels:
        """Return the picture."""
        content = zlib.decompress(self._packed.result())
        return numpy.frombuffer(content, numpy.uint32).reshape(self._shape)


@dataclass(eq=False)
class Record:
    """The calls, the changes that came of them, and the canvas and the objects afterwards."""

    title: str
    calls: list[Call] = field(default_factory=list)
    changes: dict[str, dict[str, Change]] = field(default_factory=dict)  # By their cause.
    picture: KeptPicture | None = None
    objects: list[ObjectBox] = field(default_factory=list)
    recording: Recording = field(default_factory=Recording)
    unpainted: KeptPicture | None = None  # The canvas before the next frame showed the changes.

    @property
    def places(self) -> set[Variable]:
        """Where the changes are. Those of `setup` are left out, since there all is new."""
        causes = [cause for cause in self.changes if not cause.endswith(("settings", "setup"))]
        return {change.place for cause in causes for change in self.changes[cause].values()}

    def add_changes(self, cause: str, changes: Iterable[Change]) -> None:
        """Note what a hook changed. If it has been called before, keep the first old values."""
        known = dict(self.changes.get(cause, {}))
        for change in changes:
            key = change.path if change.old else f"{change.path} {change.new}"
            known[key] = change._replace(old=known.get(key, change).old)
        # A new dict, because the panel may be reading the old one from another thread.
        self.changes = self.changes | {cause: dict(itertools.islice(known.items(), MOST_CHANGES))}


class Journal:
    """The records of one run of a sketch, the newest last."""

    def __init__(
        self, scope: Scope, program: Program[Any], *, prints: bool, keeps_lines: bool
    ) -> None:
        self.keeps_lines, self.paints_setup = keeps_lines, False
        self.program, self.sketch = program, program.sketch
        self.records: deque[Record] = deque([Record("the start")], maxlen=HISTORY)
        self.scope = scope
        self.formatter = ValueFormatter(self.sketch)
        self.lit: LitLines = {}
        self.tracer = Tracer(self.scope, self.formatter)
        self._prints = prints
        self._last_event: str | None = None  # It is None once a frame has followed.
        self._name_images()

    def take_census(self) -> Census:
        """Find the sketch's objects, and give the new ones their numbers."""
        census = Census(self.sketch, self.scope)
        self.formatter.meet(census.objects)
        return census

    def trace(self, name: str, hook: Callable[[], object]) -> None:
        """Call a hook, and write down all that it does."""
        title = self._title(name)
        if self._begins_a_record(name):
            self.add_record(title)
        self._write_down(name, title, hook)

    def trace_line(self, line: str, run: Callable[[], object]) -> None:
        """Run a line of the object bench, as an event with a record of its own."""
        with sharp_canvas.open_for_drawing(self.sketch):
            self._write_down("the line", self.add_record(f">>> {line}", "The bench").title, run)

    def add_record(self, title: str, origin: str = PROCESSING) -> Record:
        """Begin a record."""
        for record in list(self.records)[:-_MOST_PAINTINGS]:
            record.recording.painting = None
        self.records.append(Record(title, recording=Recording(origin)))
        return self.records[-1]

    def line_recorder(self) -> LineRecorder:
        """Return a recorder that adds to the newest record."""
        watch = Watch(self.sketch, self.scope, self.formatter)
        return LineRecorder(self.records[-1].recording, watch, self.lit)

    def record_of(self, error: BaseException) -> Record | None:
        """Return the record in which the sketch's code raised an exception, made if need be."""
        places = [(step.tb_frame, step.tb_lineno) for step in users_steps(error)[-DEEPEST:]]
        places = [place for place in places if is_followed(place[0], self.scope.has_frame)]
        if places and self.records[-1].recording.error is not error:
            record = self.add_record(f"the error in {places[0][0].f_code.co_name}")
            self.line_recorder().note_crash(places, error)
            self.keep_the_moment(record)
        return self.records[-1] if places else None

    def _write_down(self, name: str, title: str, hook: Callable[[], object]) -> None:
        record, calls = self.records[-1], list[Call]()
        self._last_event = None if name == "draw" else name
        with self._changes_noted(record, name), contextlib.ExitStack() as stack:
            listener, is_a_frame = None, name == "draw" or (name == "setup" and self.paints_setup)
            if self.keeps_lines and name not in _STREAMS and self._is_on_a_stage():
                strokes = StrokeRecorder(self.sketch, self.tracer, self.formatter, record.recording)
                stack.enter_context(strokes.recording(is_a_frame=is_a_frame))
                listener = strokes.on_event
            if self.keeps_lines and name != "mouse_moved":
                stack.enter_context(tracing(self.line_recorder().on_call))
            try:
                self.tracer.trace(hook, calls, listener)
            finally:
                stack.close()
                self._print(f"--- {title}", *as_lines(calls))
                for call in calls:
                    fold_into(record.calls, call)
        if name not in _STREAMS:
            self.keep_the_moment(record)

    @contextlib.contextmanager
    def drawing(self) -> Iterator[None]:
        """Stand around a frame. If it is the first since an event, note what it changes."""
        event, self._last_event, record = self._last_event, None, self.records[-1]
        if event is None:
            yield
            return
        with self._changes_noted(record, f"the frame{'s' * (event in _STREAMS)} after {event}"):
            yield
        if event not in _STREAMS and record is self.records[-1]:
            self.keep_the_moment(record)

    def _name_images(self) -> None:
        """Stand before this one sketch's `load_image`, since an image does not know its file."""
        sketch, formatter = self.sketch, self.formatter
        load: Any = sketch.load_image

        def load_image(image_path: object, **more: object) -> object:
            image = load(image_path, **more)
            if image is not None:
                formatter.note_image(image, image_path)
            return image

        if type(sketch).load_image.__module__.startswith("py5."):  # A subclass's own stays.
            vars(sketch)["load_image"] = load_image

    @contextlib.contextmanager
    def _changes_noted(self, record: Record, cause: str) -> Iterator[None]:
        before = self._snapshot()
        try:
            yield
        finally:
            changes = list(self._snapshot().changes_since(before, self.formatter))
            record.add_changes(cause, changes)
            if changes:
                self._print(f"--- changed by {cause}", *_as_lines(changes))

    def _snapshot(self) -> Snapshot:
        census = self.take_census()
        sketch, *others = census.objects
        subjects = [sketch, *census.modules, *others, *census.classes]
        return Snapshot(subjects, self.sketch, self.formatter)

    def keep_the_moment(self, record: Record) -> None:
        """Keep the canvas and the objects as they are now."""
        record.picture = self._picture()
        record.unpainted = record.unpainted or record.picture
        record.objects = ObjectGraph(self.take_census(), self.formatter, record.places).boxes

    def _picture(self) -> KeptPicture | None:
        return KeptPicture(sharp_canvas.read(self.sketch)) if self._is_on_a_stage() else None

    def _is_on_a_stage(self) -> bool:
        applet = Applet(self.sketch)
        return applet.graphics is not None and applet.renderer == self.sketch.HIDDEN

    def _begins_a_record(self, name: str) -> bool:
        return any(name == next(filter(self.program.hook, hooks), None) for hooks in _GESTURES)

    def _title(self, name: str) -> str:
        sketch = self.sketch
        if name.startswith("mouse"):
            return f"{name} at ({sketch.mouse_x}, {sketch.mouse_y})"
        if name.startswith("key"):
            key = f"code {sketch.key_code}" if sketch.key == sketch.CODED else repr(sketch.key)
            return f"{name} {key}"
        return f"draw, frame {sketch.frame_count}" if name == "draw" else name

    def _print(self, *lines: str) -> None:
        if self._prints:
            print(*lines, sep="\n", flush=True)


def _as_lines(changes: list[Change]) -> list[str]:
    lines = [f"{path} {old} -> {new}" if old else f"{path} {new}" for path, old, new, _ in changes]
    if len(lines) > _MOST_PRINTED:
        lines[_MOST_PRINTED:] = [f"and {len(lines) - _MOST_PRINTED} more"]
    return lines
