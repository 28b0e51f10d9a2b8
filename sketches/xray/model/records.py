"""What the X-ray remembers of one click, key or stepped frame."""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy

from sketches.runtime.pixels import Pixels
from sketches.xray.model.call_tree import Call
from sketches.xray.model.changes import Change, Place
from sketches.xray.model.object_graph import ObjectBox

MOST_CHANGES = 200  # For one cause.

_packer = ThreadPoolExecutor(max_workers=1)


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

    @property
    def places(self) -> set[Place]:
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
