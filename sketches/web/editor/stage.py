"""A stage for the browser. It takes input as any stage does, and has a canvas that is not shown."""

import itertools
from typing import Any

from sketches.runners import stage
from sketches.runtime.audio import sound
from sketches.runtime.program import SketchT
from sketches.web.browser import bridge
from sketches.web.editor.applet import ObservedPlayer
from sketches.web.editor.pillow import Image

_numbers = itertools.count(-1, -1)


class Stage(stage.Stage[SketchT]):
    """There is no other thread here, so it calls each hook itself."""

    def screenshot(self) -> Any:
        return Image.of(self._player.sketch)

    def _start(self) -> None:
        sketch: Any = self.sketch
        self.clock.install(sketch)
        sketch._py5_number = next(_numbers)
        sketch._py5_facts.display_width, sketch._py5_facts.display_height = stage.SCREEN
        observers = [self._frame_gate, self._guard, *self._observers]
        self._player = ObservedPlayer(self.program, observers)
        self._player.set_up()
        self._settle()

    def _close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self._player._call("exiting")
            sound.silence(self.sketch)
            bridge.flush()
            bridge.page.letGo(self._player.sketch._py5_number)


def install() -> None:
    """Let `play` use this stage."""
    vars(stage)["Stage"] = Stage
