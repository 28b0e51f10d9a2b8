"""Click, drag and type on a stage, and count what the sketch draws after each action."""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import py5

from sketches.homework.checking.expectations import spying
from sketches.homework.model.plays import FRAME_RATE, IS_DRAWING, IS_OPEN, Action, Moment, Play
from sketches.homework.running.worker.describing import encoded
from sketches.runners.stage import Stage
from sketches.runtime.applet import Applet

__tracebackhide__ = True

# Each letter is an action: a click on a thing, a click anywhere, a drag, a key, or a wait.
_PLAN = "wttttkkdtktawtkdkktkwtdakkw"
_FRAMES = {"hold": 6, "wait": 12, "long wait": 125}
_NOUNS = {"rect": "rectangle", "square": "rectangle", "ellipse": "ellipse", "circle": "ellipse"}


def skip_images(sketch: py5.Sketch) -> None:
    """Images take most of a frame's time, and counting them needs none to be drawn."""
    draw = sketch.image
    vars(sketch).setdefault("image", lambda *a: None if _is_an_image_call(a) else draw(*a))


def moments(stage: Stage[Any], play: Play) -> Iterator[Moment]:
    """Yield the sketch after each action, for as long as it is open."""
    scene = _Scene(stage)
    for number, action in enumerate(play.actions or _made_up(scene, play)):
        _act(stage, action)
        facts = scene.look() if stage.is_running else {}
        if not stage.is_running:
            yield Moment(action, {IS_OPEN: 0})
            return
        canvas = stage.screenshot() if play.is_drawn else None
        fingerprint = hashlib.sha1(canvas.tobytes()).hexdigest()[:12] if canvas else ""
        picture = encoded(canvas, "JPEG") if canvas and number in play.pictures_at else ""
        yield Moment(action, facts, fingerprint, picture)


def _act(stage: Stage[Any], action: Action) -> None:
    """Any frame may be the last, so each step goes on only while the sketch is open."""
    x, y, *end = action.numbers or (0, 0)
    wait = [stage.step] * _FRAMES.get(action.verb, 0)
    steps: dict[str, Sequence[Callable[[], None]]] = {
        "click": [lambda: stage.click(x, y)],
        "drag": [lambda: stage.move(x, y), stage.press, lambda: stage.move(*end), stage.release],
        "key": [lambda: stage.key(action.key)],
        "hold": [lambda: stage.key_down(action.key), *wait, lambda: stage.key_up(action.key)],
        "wait": wait,
        "long wait": wait,
    }
    for step in steps[action.verb]:
        if stage.is_running:
            step()


class _Scene:
    """The things in the latest frame that was drawn."""

    def __init__(self, stage: Stage[Any]) -> None:
        self._stage, self._applet = stage, Applet(stage.sketch)
        self.size = self._applet.canvas_size
        self.centres: dict[str, list[tuple[int, int]]] = {}  # By the things' kind and size.

    def look(self) -> dict[str, int]:
        """Let a frame's time pass with no input, and return the facts."""
        sketch, before = self._stage.sketch, self._applet.frame_count
        self._new: dict[str, list[tuple[int, int]]] = defaultdict(list)
        skipping = vars(sketch).pop("image", None)  # That of `skip_images`, if any.
        draw = skipping or sketch.image

        def image(*args: Any) -> None:
            draw(*args)
            self._note(("image", *args))

        vars(sketch)["image"] = image
        with spying(sketch, ["text", *_NOUNS], self._note):
            self._stage.step()
        del vars(sketch)["image"]
        vars(sketch).update({"image": skipping} if skipping else {})
        is_drawing = self._applet.frame_count > before
        self.centres = self._new if is_drawing else self.centres
        # One text may be written in two calls, so only its size counts.
        counts = Counter(
            {k: 1 if k.startswith("text") else len(c) for k, c in self.centres.items()}
        )
        rate = round(self._stage.clock.get_frame_rate())
        return {**counts, IS_OPEN: 1, IS_DRAWING: int(is_drawing), FRAME_RATE: rate}

    def _note(self, call: tuple[Any, ...]) -> None:
        name, *args = call
        style, scale = self._applet.graphics.getStyle(), self._applet.transform
        if name == "text":
            if str(args[0]).strip():
                kind = f"text of size {round(style.textSize * abs(scale.y_scale))}"
                self._keep(kind, args[1], args[2], 0, 0)
            return
        if name == "image":
            image, x, y, *size = args
            mode = style.imageMode if size or style.imageMode == py5.CENTER else py5.CORNER
            width, height = size[:2] or (image.width, image.height)
        else:
            x, y, width, height = [*args, args[2]][:4]
            mode = style.rectMode if _NOUNS[name] == "rectangle" else style.ellipseMode
        if mode == py5.CORNERS:
            width, height = width - x, height - y
        if mode in (py5.CORNER, py5.CORNERS):
            x, y = x + width / 2, y + height / 2
        factor = 2 if mode == py5.RADIUS else 1
        width, height = (
            round(abs(factor * n)) for n in (width * scale.x_scale, height * scale.y_scale)
        )
        if width < self.size[0] or height < self.size[1]:  # Or else it is a background.
            self._keep(f"{_NOUNS.get(name, name)} of {width} by {height}", x, y, width, height)

    def _keep(self, kind: str, x: float, y: float, width: int, height: int) -> None:
        x, y = self._applet.on_the_canvas(x, y)
        if (
            -width / 2 <= x <= self.size[0] + width / 2
            and -height / 2 <= y <= self.size[1] + height / 2
        ):
            self._new[kind].append((round(x), round(y)))


def _made_up(scene: _Scene, play: Play) -> Iterator[Action]:
    """Yield input that aims at what is on the canvas, and at the rarer kinds of thing first."""
    dice, tried = random.Random(41), Counter[tuple[int, int]]()
    unpressed = iter(play.keys * len(_PLAN))

    def anywhere() -> tuple[int, int]:
        return dice.randrange(scene.size[0]), dice.randrange(scene.size[1])

    def a_thing() -> tuple[int, int]:
        odds = {centre: 1 / len(all_) for all_ in scene.centres.values() for centre in all_}
        if not odds:
            return anywhere()
        [centre] = dice.choices(list(odds), [odds[c] / 20 ** tried[c] for c in odds])
        tried[centre] += 1
        return centre

    if not play.is_after_demo:
        yield Action("long wait")  # For what a program does once a second.
    for letter in _PLAN:
        if letter == "k":
            key = next(unpressed)
            yield Action("hold" if key in ("left", "right", "up", "down") else "key", key=key)
        elif letter == "d":
            yield Action("drag", (*a_thing(), *anywhere()))
        else:
            yield (
                Action("wait")
                if letter == "w"
                else Action("click", a_thing() if letter == "t" else anywhere())
            )


def _is_an_image_call(args: tuple[Any, ...]) -> bool:
    are_numbers = all(isinstance(value, int | float) for value in args[1:])
    return len(args) in (3, 5) and isinstance(args[0], py5.Py5Image) and are_numbers
