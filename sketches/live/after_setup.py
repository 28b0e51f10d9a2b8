"""What a save must put back, and the images whose saves count too."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program

__tracebackhide__ = True


class AfterSetup(Observer):
    """A `tint` or a `no_loop` would outlast its own line. So a save undoes what `draw` has set."""

    hooks = (
        "setup",
        "draw",
        "mouse_pressed",
        "mouse_released",
        "mouse_clicked",
        "key_pressed",
        "key_released",
        "key_typed",
    )

    def __init__(self, on_image: Callable[[Path], None]) -> None:
        self._on_image = on_image
        self._style: dict[str, object] = {}  # As `setup` and the events have left it.
        self._was_looping = True

    def attach(self, program: Program[Any]) -> None:
        self._sketch, self._is_due = program.sketch, False
        load = self._sketch.load_image

        def load_image(image_path: Any, **more: Any) -> Any:
            for folder in (program.folder, program.folder / "data"):
                if isinstance(image_path, str | Path) and (folder / image_path).is_file():
                    self._on_image(folder / image_path)
            return load(image_path, **more)

        if type(self._sketch).load_image.__module__.startswith("py5."):  # A subclass's own stays.
            vars(self._sketch)["load_image"] = load_image

    def around(self, call: HookCall, proceed: Proceed) -> None:
        applet = Applet(self._sketch)
        if self._is_due:
            self._is_due = False
            applet.style = self._style
        if call.name == "draw":
            proceed(call)
            return
        before = {} if call.name == "setup" else applet.style
        proceed(call)
        self._style |= {n: v for n, v in applet.style.items() if n not in before or before[n] != v}
        if call.name == "setup":
            self._was_looping = applet.is_looping

    def go_back(self) -> None:
        """Let the next frame begin with the looping that `setup` left, and that style."""
        self._is_due = True
        self._sketch.loop() if self._was_looping else self._sketch.no_loop()
