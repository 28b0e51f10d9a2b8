"""In a page, this stands in for `sketches.runtime.applet`, which describes each method."""

import math
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NoReturn

from sketches.runtime import hooks
from sketches.runtime.program import Program
from sketches.web.browser import bridge
from sketches.web.browser.colours import signed
from sketches.web.browser.player import Player

Event = dict[str, Any]  # As input.js makes them.


def _events_of(*names: str) -> object:
    return lambda native, *facts: dict(
        zip(("millis", "action", "modifiers", *names), facts, strict=True)
    )


# What `sketches.runners.events` asks Java for.
EVENT_CLASSES = {
    "processing.event.MouseEvent": _events_of("x", "y", "button", "count"),
    "processing.event.KeyEvent": _events_of("key", "code"),
}


class ObservedPlayer(Player):
    """Calls each hook by the desktop's one path, past its observers."""

    def __init__(self, program: Program[Any], observers: Sequence[hooks.Observer] = ()) -> None:
        super().__init__(program.sketch, None, lambda: None)
        from sketches.explain.renderer import RendererCheck  # It imports this module.

        check = RendererCheck()
        vars(check)["hooks"] = ("settings", "setup")  # A page leaves size() in a function `setup`.
        self._program, self._callbacks = program, hooks.callbacks_of(program, [*observers, check])
        self.waiting: list[Event] = []
        program.sketch._py5_player = self

    def _hook(self, name: str) -> Any:
        return self._program.hook(name)

    def _call(self, name: str, event: object = None) -> None:
        self._callbacks[name](event)


class _Partial(SimpleNamespace):
    """An object of Java's, of which a page has only some members."""

    def __getattr__(self, name: str) -> NoReturn:
        raise bridge.NotInAPageError(f"Processing's {name}")


class Applet(_Partial):
    """What Processing would know of a sketch."""

    def __init__(self, sketch: Any) -> None:
        self._sketch = sketch

    @property
    def frame_count(self) -> int:
        return int(self._sketch._py5_facts.frame_count)

    @property
    def is_looping(self) -> bool:
        return bool(self._sketch._py5_is_looping)

    @property
    def is_finished(self) -> bool:
        return bool(self._sketch._py5_is_exiting)

    def draw_frame(self) -> None:
        if self.is_looping or self._sketch._py5_wants_a_frame:
            self._sketch._py5_player.draw()
            self._hand_out_events()
            self._sketch._py5_wants_a_frame = False

    def uncount_frame(self) -> None:
        self._sketch._py5_facts.frame_count -= 1

    def post(self, event: Event) -> None:
        self._sketch._py5_player.waiting.append(event)
        if not self.is_looping:
            self._hand_out_events()

    def _hand_out_events(self) -> None:
        player = self._sketch._py5_player
        while player.waiting:
            player.take(player.waiting.pop(0))

    @property
    def renderer(self) -> str:
        return str(self._sketch._py5_renderer or self._sketch.JAVA2D)

    def change_renderer(self, renderer: str) -> None:
        self._sketch._py5_renderer = renderer

    @property
    def graphics(self) -> Any:
        return _Partial(getStyle=self._style) if self._sketch._py5_has_canvas else None

    def _style(self) -> _Partial:
        bridge.flush()
        style, drawn = self._sketch._py5_style, bridge.page.style(self._sketch._py5_number)
        colours = {name: getattr(drawn, name) for name in ("fill", "stroke", "tint")}
        return _Partial(
            textSize=style.text_size,
            textAlign=style.text_align,
            textAlignY=style.text_align_y,
            imageMode=style.image_mode,
            rectMode=style.rect_mode,
            ellipseMode=style.ellipse_mode,
            strokeWeight=drawn.weight,
            **{name: colour >= 0 for name, colour in colours.items()},
            **{f"{name}Color": signed(int(colour)) for name, colour in colours.items()},
        )

    @property
    def canvas_size(self) -> tuple[int, int]:
        return self._sketch._py5_facts.width, self._sketch._py5_facts.height

    @property
    def transform(self) -> Any:
        a, b, c, d, *_ = self._matrix()
        across = math.hypot(a, b)
        return _Partial(x_scale=across, y_scale=(a * d - b * c) / across if across else 0)

    def on_the_canvas(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self._matrix()
        return a * x + c * y + e, b * x + d * y + f

    def _matrix(self) -> list[float]:
        bridge.flush()
        return list(bridge.page.matrix(self._sketch._py5_number))
