"""One sketch in the real py5 and in a page, given the same input and drawn frame by frame."""

import contextlib
import inspect
import io
import json
import re
import shutil

import numpy
import pytest
from PIL import Image

from sketches.runners import events
from sketches.runners.stage import Stage
from sketches.runtime import internals
from sketches.runtime.applet import Applet
from sketches.runtime.script import Script
from sketches.web import names
from sketches.web.browser.sketch import Sketch
from tests.commands import python

needs_npm = pytest.mark.skipif(shutil.which("npm") is None, reason="needs npm, to fetch Pyodide")

VISIBLY = 64  # A pixel differs visibly if its red, green or blue differs by more than this.

# The test, and not the screen, says when the page has its next turn.
BY_HAND = """
let next = null, now = 0;
window.requestAnimationFrame = (turn) => (next = turn);
window.step = async (count) => {
  for (let turn; count-- && (turn = next); ) [next = null, await turn((now += 1000 / 60))];
};
"""
# With no footer, the canvas has the size of the window.
NO_FOOTER = """
const sheet = new CSSStyleSheet();
sheet.replaceSync("footer, #focus { display: none !important }");
document.adoptedStyleSheets = [sheet];
"""
KEYS = {"enter": "Enter", "tab": "Tab", "esc": "Escape", "left": "ArrowLeft", "right": "ArrowRight"}


def export(sketch, out, *flags, **options):
    result = python("-m", "sketches", "web", sketch, out, *flags, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return out


def prepare(sketch):
    """Seed all that a sketch may draw its chances from. This runs in the page too."""
    import random
    import sys

    random.seed(36)
    sketch.random_seed(36)
    for holder in (sketch, getattr(sys.modules.get("carrotpatch.animal"), "Animal", None)):
        if "rand_gen" in vars(holder or object):
            holder.rand_gen.seed(36)


def state_of(value, seen=()):
    """Return the plain data in a sketch and its own objects. This runs in the page too."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return round(value, 3)
    if id(value) in seen or len(seen) > 5 or callable(value):
        return "..."
    seen = (*seen, id(value))
    if isinstance(value, list | tuple):
        return [state_of(item, seen) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(value)
    if type(value).__module__.startswith(("py5", "sketches.web", "random")) or not hasattr(
        value, "__dict__"
    ):
        return "..."
    # py5's own fields, and the page's, all begin with an underscore.
    fields = {n: v for n, v in vars(value).items() if len(seen) > 1 or not n.startswith("_")}
    theirs = ("utils", "pixels", "np_pixels", "millis", "frame_rate", "get_frame_rate")
    return {name: state_of(field, seen) for name, field in fields.items() if name not in theirs}


class InPage:
    def __init__(self, browser, file, size, *, by_hand=True, has_footer=False, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, offline=True, **options)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        if by_hand:
            self.page.add_init_script(BY_HAND)
        if not has_footer:
            self.page.add_init_script(NO_FOOTER)
        self.open(file)

    def open(self, file):
        self.page.goto(file.as_uri())
        self.page.wait_for_selector("body.ready, body.live, #message", timeout=60_000)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.context.close()
        assert not self.errors

    def python(self, expression):
        source = "\n".join(map(inspect.getsource, (prepare, state_of)))
        source += "\nimport json, sys; from sketches.web.browser.start import player\n"
        source += f"sketch, main = player.sketch, sys.modules['__main__']; json.dumps({expression})"
        run = "source => pyodide.runPython(source, {globals: pyodide.toPy({})})"
        return json.loads(self.worker.evaluate(run, source))

    @property
    def worker(self):
        """The one that runs Python."""
        return [one for one in self.page.workers if not one.url.startswith("blob:")][-1]

    @property
    def message(self):
        return self.page.text_content("#words")

    def step(self, frames=1):
        self.page.evaluate(f"step({frames})")

    def move(self, x, y):
        self.page.mouse.move(x + 0.5, y + 0.5)

    def press(self):
        self.page.mouse.down()

    def release(self):
        self.page.mouse.up()

    def key_down(self, key):
        self.page.keyboard.down(KEYS.get(key, key))

    def key_up(self, key):
        self.page.keyboard.up(KEYS.get(key, key))

    def picture(self):
        shown = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        self.worker.evaluate(shown)
        content = self.page.locator("#canvas").screenshot(style="button {display: none}")
        return Image.open(io.BytesIO(content)).convert("RGB")


class InJava:
    """Events wait for the end of the next frame, as they do in a window."""

    def __init__(self, stage):
        self.stage, self._applet = stage, Applet(stage.sketch)
        self._place, self._pressed_at = (0, 0), None

    def step(self, frames=1):
        self.stage.step(frames)

    def _post(self, action, button=37):
        self._applet.post(events.mouse(action, *self._place, button))

    def move(self, x, y):
        self._place = (x, y)
        self._post(*([events.DRAG] if self._pressed_at else [events.MOVE, 0]))

    def press(self):
        self._pressed_at = self._place
        self._post(events.PRESS)

    def release(self):
        self._post(events.RELEASE)
        if self._pressed_at == self._place:
            self._post(events.CLICK)
        self._pressed_at = None

    def key_down(self, key):
        for event in events.key_tap(key)[:-1]:
            self._applet.post(event)

    def key_up(self, key):
        self._applet.post(events.key_tap(key)[-1])

    def picture(self):
        return self.stage.screenshot()


@contextlib.contextmanager
def twins(browser, file, html):
    """Yield the sketch in Java and in its page, both after `setup`."""
    script = Script(file)
    with script.importable(), script.as_main():
        program = script.load().program
        prepare(program.sketch)
        with Stage(program) as stage, InPage(browser, html, stage.screenshot().size) as page:
            assert not page.message, page.message
            page.python("prepare(sketch)")
            page.step()
            yield InJava(stage), page
            assert not page.message, page.message


def act(player, actions):
    """A pair is a click, four numbers are a drag, a text is a key, and a number is some frames."""
    for action in actions:
        if isinstance(action, int):
            player.step(action)
        elif isinstance(action, str):
            player.key_down(action)
            player.step(2)
            player.key_up(action)
        else:
            player.move(*action[:2])
            player.press()
            player.step()
            if action[2:]:
                player.move(*action[2:])
                player.step(2)
            player.release()
        player.step(2)


def difference(first, second):
    """Return the share of the pixels that differ visibly."""
    return (
        abs(numpy.asarray(first, int) - numpy.asarray(second, int)).max(axis=2) > VISIBLY
    ).mean()


SAMPLES = {"float": "2.0", "int": "1", "bool": "True", "str": "'level.txt'", "chr": "'a'"}
SAMPLES |= {
    "Sequence[chr]": "['a', 'b']",
    "Py5Image": "main.photo",
    "Py5Font": "sketch.create_font('X', 9)",
}
SPECIAL = {"create_font": "'Papyrus'", "load_image": "'photo.jpg'"}


def every_call():
    """Return a call of each simple form of each name that a page has."""
    calls, refused = [], names.lacking_forms()
    for name in names.members_of(Sketch):
        for form in internals.signatures("Sketch", name):
            plain = re.split(r",? ?[/*]|\) ->", form)[0]
            kinds = re.findall(r"\w+: ([\w\[\]]+)(?=,|$)", plain)
            is_simple = len(kinds) == plain.count(": ") and all(kind in SAMPLES for kind in kinds)
            if is_simple and len(kinds) not in refused.get(name, ()) and "*args" not in form:
                given = [SAMPLES[kind] for kind in kinds]
                given[:1] = [SPECIAL[name]] if name in SPECIAL else given[:1]
                calls.append(f"sketch.{name}({', '.join(given)})")
    return calls
