"""Give a lesson plan of docs/teaching.md in a real window, from the plan's own words.

python -m tests.lecture SIZE FOLDER     gives all three, and keeps a picture of each step
"""

import functools
import re
import shlex
import sys
import tempfile
import time
from pathlib import Path

from tests.commands import ROOT, python
from tests.desktop import Program, managed_screen
from tests.sketches.live.editing import replace_in
from tests.watch import Watched

PLANS = re.findall(
    r"(?ms)^## Class \d.*?(?=^## |\Z)", (ROOT / "docs/teaching.md").read_text("utf-8")
)
STATE = "__import__('tests.lecture').lecture.state_of(sketch)"
KEYS = {"Page Down": "Next", "Esc": "Escape"}
ORDERS = (
    "Open",
    "Run",
    "Click",
    "Press",
    "Drag",
    "Change",
    "On the bench",
    "The X-ray",
    "The term",
)


def state_of(window):
    """Return what a class can see. This runs in the X-ray's own process."""
    panel, view = window.panel, window.viewport
    tabs, stepper = panel.controls.tabs, panel.controls.stepper
    places = [
        (button.label.lstrip("←→↓↑ "), box.centre)
        for bar in (panel.controls.bar, tabs.bar, tabs.steps)
        for button, box in zip(bar.buttons, bar.boxes, strict=True)
    ]
    cards = [*tabs.open.cards, panel.controls.bench_line.history]
    rows = [row for card in cards for row, _ in getattr(card, "places", ())]
    texts, lit = [row.text for row in rows], []
    if tabs.open is tabs.objects:
        (x, y), placed = tabs.objects.origin, tabs.objects.layout.placed
        places += [
            (one.model.title, (x + one.box.centre[0], y + one.box.centre[1])) for one in placed
        ]
        texts += [one.model.title for one in placed]
        lit = [one.model.title for one in placed if one.model.key in tabs.objects.way]
    return {
        "view": [view.x, view.y, view.width / window.hosted_size[0]],
        "places": places,
        "texts": [*texts, panel.status()[0]],
        "marked": [row.text for row, _ in tabs.code.source.places if row.is_picked][:1],
        "lit": lit,
        "at": [id(stepper.moment), stepper.is_waiting],
        "frame": window.frame_count,
        "em": panel.graphics.em,
    }


class Lecturer:
    """Each method whose docstring is a pattern does what a sentence of that form says."""

    def __init__(self, display, folder):
        self.display, self.folder, self.watched = display, folder, None

    def give(self, plan, after_step=lambda number: None):
        for number, step in enumerate(re.split(r"(?m)^\d+\. \*\*Minutes.*?\*\* ", plan)[1:], 1):
            text = " ".join(step.partition("\n\n")[0].split())
            for sentence in re.split(r"(?<=[.?])\*? (?=[A-Z*])", text):
                if sentence.startswith(ORDERS):
                    self.do(sentence)
                    if sentence.startswith("The X-ray"):
                        after_step(number)

    def do(self, sentence):
        for method in vars(Lecturer).values():
            pattern = getattr(method, "__doc__", None) or ""
            if pattern.startswith("^") and (found := re.match(pattern, sentence)):
                return method(self, *found.groups())
        raise AssertionError(f"Nobody could follow this: {sentence}")

    def leave(self):
        if self.watched is not None:
            self.watched.program.stop()
            self.watched = None

    def settle(self):
        frame = self.watched.state["frame"]
        self.watched.until(lambda state: state["frame"] > frame + 2 and not state["at"][1])

    def point(self, x, y):
        left, top, scale = self.watched.state["view"]
        return round(left + scale * x), round(top + scale * y)

    def open(self, name):
        r"""^Open `(\w+)`\.$"""
        self.run(f"python -m sketches new {name} mine")
        self.run(f"python -m sketches run mine/{name}.py --xray --full-screen")

    def run(self, command):
        r"""^Run `(.*)`\.$"""
        self.leave()
        words = shlex.split(command)[2:]
        if "new" in words:
            self.file = self.folder / f"mine/{words[2]}.py"
        if "--xray" not in words:
            self.output = python("-m", *words, cwd=self.folder).stdout
            return
        start = functools.partial(Program, self.display)
        self.watched = Watched(start, self.folder, STATE, ".* - X-ray", *words, cwd=self.folder)
        self.settle()

    def until(self, key, line):
        r"""^Press (Page Down) until the marked line is `(.*)`\.$"""
        for _ in range(16):
            before = self.watched.state["at"]
            self.press(key)
            self.watched.until(lambda state, before=before: state["at"] != before)
            if any(line in marked for marked in self.watched.state["marked"]):
                return
        raise AssertionError(f"The marked line was never {line}")

    def press(self, key):
        r"""^Press (Page Down|Esc|[A-Z])\.$"""
        self.watched.window.key(KEYS.get(key, key.lower()))
        self.settle()

    def click(self, label, three_times):
        r"""^Click \*\*(.*)\*\*(?: now)?( three times)?\.$"""
        for _ in range(3 if three_times else 1):
            self.watched.window.click(*map(round, dict(self.watched.state["places"])[label]))
            self.settle()

    def click_the_canvas(self):
        r"""^Click the canvas\.$"""
        self.watched.window.click(*self.point(240, 110))
        self.settle()

    def click_an_animal(self, kind):
        r"""^Click the (rabbit|wolf)\.$"""
        self.watched.window.click(*self.point(*{"rabbit": (485, 280), "wolf": (673, 545)}[kind]))
        self.settle()

    def drag(self):
        r"""^Drag the wolf\.$"""
        self.watched.window.drag(*self.point(340, 160), *self.point(300, 220))
        self.settle()

    def change(self, old, new):
        r"""^Change `(.*)` to `(.*)`, and save\.$"""
        replace_in(self.file, old, new)

    def bench(self, line):
        r"""^On the bench, run `(.*)`\.$"""
        self.watched.window.key("F2")
        self.watched.window.type(f"{line}\n", delay=15)
        self.press("Esc")

    def shows(self, words):
        r"""^The X-ray shows `(.*?)`"""
        self.watched.until(lambda state: any(words in text for text in state["texts"]))

    def lights(self, titles):
        r"""^The X-ray lights (.*)"""
        wanted = sorted(re.findall(r"`(.*?)`", titles))
        self.watched.until(lambda state: sorted(t.split(":")[0] for t in state["lit"]) == wanted)

    def terminal_shows(self, words):
        r"""^The terminal shows `(.*?)`"""
        assert words in self.output


def main(size, pictures):
    Path(pictures).mkdir(parents=True, exist_ok=True)
    with managed_screen(f"{size}x24") as display, tempfile.TemporaryDirectory() as folder:
        lecturer, count = Lecturer(display, Path(folder)), iter(range(99))
        for class_number, plan in enumerate(PLANS, 1):

            def keep(step, class_number=class_number):
                time.sleep(0.2)
                name = f"{size}-{next(count):02}-class{class_number}-step{step}.png"
                lecturer.watched.window.screenshot().save(Path(pictures, name))

            try:
                lecturer.give(plan, keep)
            finally:
                lecturer.leave()


if __name__ == "__main__":
    main(*sys.argv[1:])
