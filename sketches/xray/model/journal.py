"""Keep a record of each event: its calls, what it changed, and what the next frame changed."""

from __future__ import annotations

import contextlib
import functools
import itertools
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy

from sketches.runtime import pixels
from sketches.runtime.applet import Applet
from sketches.runtime.pixels import Pixels
from sketches.runtime.program import Program
from sketches.xray.model.call_tree import Call, as_lines, fold_into
from sketches.xray.model.census import Census
from sketches.xray.model.changes import Change, Snapshot, Variable
from sketches.xray.model.object_graph import ObjectBox, ObjectGraph
from sketches.xray.model.scope import Scope
from sketches.xray.model.tracer import Listener, Tracer
from sketches.xray.model.values import ValueFormatter

MOST_CHANGES = 200  # For one cause.

_packer = ThreadPoolExecutor(max_workers=1)

__tracebackhide__ = True

HISTORY = 50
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
        self._packed: Future[bytes] = _packer.submit(zlib.compress, picture.data, 1)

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
    answer: str = ""  # For a line of the object bench: its value, or why it failed.
    has_failed: bool = False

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

    def __init__(self, program: Program[Any], *, prints: bool) -> None:
        self.program, self.sketch = program, program.sketch
        self.records: deque[Record] = deque([Record("the start")], maxlen=HISTORY)
        self.scope = Scope(program)
        self.formatter = ValueFormatter()
        self.tracer = Tracer(self.scope, self.formatter)
        self._prints = prints
        self._last_event: str | None = None  # It is None once a frame has followed.
        self._name_images()

    def take_census(self) -> Census:
        """Find the sketch's objects, and give the new ones their numbers."""
        census = Census(self.sketch, self.scope)
        self.formatter.meet(census.objects)
        return census

    def trace(
        self, name: str, hook: Callable[[], object], listener: Listener | None = None
    ) -> None:
        """Call a hook, and write down all that it does."""
        title = self._title(name)
        if self._begins_a_record(name):
            self.records.append(Record(title))
        self._write_down(name, title, hook, listener)

    def trace_line(self, line: str, run: Callable[[], object]) -> None:
        """Run a line of the object bench, as an event with a record of its own."""
        self.records.append(Record(f">>> {line}"))
        self._write_down("the line", self.records[-1].title, run, None)

    def _write_down(
        self, name: str, title: str, hook: Callable[[], object], listener: Listener | None
    ) -> None:
        record, calls = self.records[-1], list[Call]()
        self._last_event = None if name == "draw" else name
        with self._changes_noted(record, name):
            try:
                self.tracer.trace(hook, calls, listener)
            finally:
                self._print(f"--- {title}", *as_lines(calls))
                for call in calls:
                    fold_into(record.calls, call)
        if name not in _STREAMS:
            self._keep_the_moment(record)

    @contextlib.contextmanager
    def drawing(self) -> Iterator[None]:
        """Stand around a frame. If it is the first since an event, note what it changes."""
        event, self._last_event, record = self._last_event, None, self.records[-1]
        if event is None:
            yield
            return
        with self._changes_noted(record, f"the frame after {event}"):
            yield
        if event not in _STREAMS and record is self.records[-1]:
            self._keep_the_moment(record)

    def _name_images(self) -> None:
        """Stand before this one sketch's `load_image`, since an image does not know its file."""
        sketch, formatter = self.sketch, self.formatter
        load: Any = type(sketch).load_image

        @functools.wraps(load)
        def load_image(image_path: object, **more: object) -> object:
            image = load(sketch, image_path, **more)
            if image is not None:
                formatter.note_image(image, image_path)
            return image

        if load.__module__.startswith("py5."):  # A subclass's own stays.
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
        census = self._census = self.take_census()
        sketch, *others = census.objects
        subjects = [sketch, *census.modules, *others, *census.classes]
        return Snapshot(subjects, self.sketch, self.formatter)

    def _keep_the_moment(self, record: Record) -> None:
        record.picture = self._picture()
        record.objects = ObjectGraph(self._census, self.formatter, record.places).boxes

    def _picture(self) -> KeptPicture | None:
        applet = Applet(self.sketch)
        is_on_a_stage = applet.graphics is not None and applet.renderer == self.sketch.HIDDEN
        return KeptPicture(pixels.read(applet.graphics)) if is_on_a_stage else None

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
