"""After a save, the sketch has restarted, or all that it can reach acts as in a fresh start."""

import random
import re
import shutil

import pytest
from PIL import Image

from sketches.headless import play
from tests.commands import ROOT, wait_for
from tests.sketches.homework_tools import write
from tests.sketches.live.editing import replace_in, watched

ZOO = """\
import enum
import functools
import math

SPEED = 3
SIZE = 4
BASE = 5
STEP = 6
row = [0] * SIZE
row[1] = 7

def half():
    return SIZE / 2
HALF = half()

def small():
    return 22
def big():
    return 23
def far():
    return 24
def late():
    return 25
renamed = far
MADE = [make() for make in (small, big)] + [renamed()]

class Pace(enum.Enum):
    FAST = BASE * 2

@functools.cache
def cached():
    return 8

def scaled(n, by=STEP):
    return math.floor(n * by) + 9

def maker(x):
    def inner():
        return x + 10
    return inner

def buttons():
    return [
        lambda: 11,
        lambda: 12,
    ]

def counting():
    while True:
        yield 13

class Animal:
    LEGS = 14
    def __init__(self):
        self.age = self.first_age()
    def first_age(self):
        return 15
    def speak(self):
        return 16
    def eat(self):
        return 17 + self.LEGS
    @property
    def weight(self):
        return 18 + SPEED

class Dog(Animal):
    def speak(self):
        return 19
    def trick(self):
        return 26
    def other_trick(self):
        return 27
    # More methods.
"""
MAIN = """\
import py5
import zoo
from zoo import SPEED, Dog, scaled
from zoo import late as later
GAIN = 20
TRICKS = [later()]

class Main(py5.Sketch):
    def settings(self):
        self.size(200, 140)
    def setup(self):
        self.dog = Dog()
        self.held = [self.dog.speak, self.dog.eat, *zoo.buttons(), zoo.cached]
        self.late = None
    def draw(self):
        if self.late is None:
            self.late = [zoo.maker(1), zoo.counting().__next__, Dog()]
    def answers(self):
        dogs = [self.dog, self.late[2]]
        calls = [call() for call in self.held + self.late[:2]]
        fields = [(dog.age, dog.weight, dog.speak(), dog.eat()) for dog in dogs]
        calls += [zoo.MADE, TRICKS]
        return calls, fields, zoo.row, zoo.HALF, zoo.Pace.FAST.value, scaled(21), SPEED + GAIN

if __name__ == "__main__":
    pet = Dog()
    TRICKS += [pet.trick(), pet.__getattribute__("other_" + "trick")()]
    Main().run_sketch()
"""
REWRITES = [
    ("        return 19", "        return super().speak() + 19"),
    ("super().speak() + ", ""),
    ("    # More methods.", "    def eat(self):\n        return 30\n"),
    ("    # More methods.", "    def first_age(self):\n        return 31\n"),
    ("import enum\n", "import enum\n\n\n# Moved.\n"),
    ("Dog", "Hound"),
    ("by=STEP", "by=2"),
]


def random_edit(chance, files):
    kind = chance.random()
    if kind < 0.2:
        old, new = chance.choice(REWRITES)
        return {name: text.replace(old, new) for name, text in files.items()}
    if kind < 0.25:
        swapped = re.sub(r"( +lambda.*\n)( +lambda.*\n)", r"\2\1", files["zoo"])
        return files | {"zoo": swapped}
    numbers = [
        (name, found)
        for name, text in files.items()
        for found in re.finditer(r"(?<![\w\[:(])\d\d?\b(?![\])])", text)
    ]
    name, found = chance.choice(numbers)
    text = f"{files[name][: found.start()]}{chance.randrange(2, 99)}{files[name][found.end() :]}"
    return files | {name: text}


def fresh_answers(folder, files):
    """Start the same text under other names, so that the two share no module."""
    folder.mkdir()
    for name, text in files.items():
        (folder / f"{name}2.py").write_text(re.sub(r"\bzoo\b", "zoo2", text))
    with play(folder / "main2.py", warns=False) as stage:
        stage.step()
        return stage.sketch.answers()


def test_a_running_generator_is_known_after_its_lines_have_moved(tmp_path):
    with watched(tmp_path / "live", zoo=ZOO, main=MAIN) as editor:
        replace_in(editor.folder / "zoo.py", "import enum\n", "import enum\n# Moved.\n")
        assert editor.wait() == "No code changed."
        replace_in(editor.folder / "zoo.py", "yield 13", "yield 88")
        assert editor.wait() == "Restarted, as counting changed while it was running."


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.long
def test_random_edits(tmp_path, seed):
    chance, files, news = random.Random(seed), {"zoo": ZOO, "main": MAIN}, []
    with watched(tmp_path / "live", **files) as editor:
        while len(news) < 30:
            before, files = files, random_edit(chance, files)
            for name in files:
                if files[name] != before[name]:
                    (editor.folder / f"{name}.py").write_text(files[name])
            if files != before:
                news.append(editor.wait())
                fresh = fresh_answers(tmp_path / str(len(news)), files)
                assert editor.sketch.answers() == fresh, news[-1]
    assert {"Reloaded", "Restarted,"} <= {line.split()[0] for line in news}


@pytest.mark.parametrize(
    ("old", "new", "news"),
    [
        ("return 19", "return super().speak() + 19", "Reloaded Dog.speak."),
        ("SPEED = 3", "SPEED = 33", "Reloaded SPEED."),
        ("LEGS = 14", "LEGS = 2", "Reloaded Animal.LEGS."),
        ("18 +", "1 +", "Reloaded Animal.weight."),
        ("x + 10", "x + 1", "a function that it made is still in use"),
        ("yield 13", "yield 1", "while it was running"),
        ("return 15", "return 1", "used it to start"),
        ("SIZE / 2", "SIZE / 4", "used it to start"),
        ("BASE = 5", "BASE = 1", "used it to start"),
        *((f"return {n}", "return 1", "used it to start") for n in range(22, 28)),
        ("import math\n", "", "came, went or moved"),
        ("    # More methods.", "    def eat(self): return 1", "used it to start"),
        ("    # More methods.", "    def twin(self, other=[]): pass", "more than a plain"),
    ],
)
@pytest.mark.long
def test_what_a_save_says(tmp_path, capsys, old, new, news):
    with watched(tmp_path, zoo=ZOO, main=MAIN) as editor:
        editor.edit(old, new, "zoo.py")
        assert news in capsys.readouterr().err


def test_the_carrot_patchs_own_methods_keep_the_garden(tmp_path):
    shutil.copytree(ROOT / "carrotpatch", tmp_path / "garden")
    for file in (tmp_path / "garden").rglob("*.py"):
        file.write_text(file.read_text("utf-8").replace("carrotpatch", "garden"), "utf-8")
    with watched(tmp_path, main="from garden.__main__ import main\nmain()") as editor:
        editor.stage.type("rw")
        for file, old, new, name in [
            ("wolf", "count > 0", "count > 1", "Wolf.action"),
            ("animal", "fill(0)", "fill(9)", "Animal.draw"),
            ("animal", "<= reach", "< reach", "Animal.is_close"),
            ("carrot_patch", "400, 300", "400, 301", "CarrotPatch.draw"),
            ("rabbit", "= 175", "= 100", "Rabbit.scan_range"),
        ]:
            assert editor.edit(old, new, f"garden/{file}.py") == f"Reloaded {name}."


def test_a_constant_that_may_have_been_read_by_a_made_up_name(tmp_path):
    main = MAIN.replace("GAIN = 20", "GAIN = getattr(zoo, 'SPE' + 'ED')")
    with watched(tmp_path, zoo=ZOO, main=main) as editor:
        assert "getattr may have read it" in editor.edit("SPEED = 3", "SPEED = 9", "zoo.py")


STUCK = """\
import helper
import py5, sketches

def size():
    return 10

SIZE = size() + helper.more()

def shown():
    return SIZE

class Main(py5.Sketch):
    def draw(self):
        print("frame", shown(), flush=True)

sketches.run(Main)
"""


def test_python_file_is_watched_from_its_start_and_a_save_ends_a_loop(open_program, tmp_path):
    write(tmp_path, {"main.py": STUCK, "helper.py": "def more():\n    return 1\n"})
    program = open_program(tmp_path / "main.py", "--watch")

    def save(file, old, new, *expected):
        seen = len(program.output)
        replace_in(tmp_path / file, old, new)
        wait_for(lambda: all(words in program.output[seen:] for words in expected), expected)

    wait_for(lambda: "frame 11" in program.output, "a frame")
    save("main.py", "return SIZE", "return -SIZE", "Reloaded shown.", "frame -11")
    save("helper.py", "1", "2", "Restarted, as more changed", "frame -12")
    loop = "print('looping', flush=True)\n    while True: pass"
    for place in ("return -SIZE", "return 10"):  # The first is in draw, the second at the start.
        save("main.py", place, loop, "looping")
        save("main.py", loop, place, "main.py:11" if "SIZE" in place else "main.py:6", "frame -12")


SPOT = """
    import py5
    def setup():
        py5.size(60, 60)
        py5.no_stroke()
    def draw():
        py5.background(0)
        py5.circle(30, 30, 20 + py5.frame_count % 2)
        pass
"""


@pytest.mark.parametrize(
    "line", ["py5.fill(255, 0, 0)", "py5.no_loop()", "py5.tint(9); py5.no_fill()"]
)
def test_a_setting_does_not_outlast_its_line(tmp_path, line):
    with watched(tmp_path, main=SPOT) as editor:
        editor.edit("pass", line)
        assert editor.edit(line, "pass") == "Reloaded draw."
        frames = editor.sketch.frame_count
        editor.stage.step(3)
        assert editor.sketch.frame_count == frames + 3
        assert editor.sketch.get_pixels(30, 30) == -1


def test_a_saved_image_is_shown(tmp_path):
    Image.new("RGB", (60, 60), "red").save(tmp_path / "wall.png")
    source = "import py5\ndef setup():\n global wall\n wall = py5.load_image('wall.png')\n"
    with watched(tmp_path, main=source + "def draw(): py5.image(wall, 0, 0)") as editor:
        Image.new("RGB", (60, 60), "blue").save(tmp_path / "wall.png")
        assert editor.wait() == "Restarted, as wall.png changed."
        assert editor.sketch.get_pixels(9, 9) & 0xFFFFFF == 255


def test_a_saved_endless_loop_shows_its_line_with_no_second_save(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sketches.live.live_sketch._SECONDS_ON_TRIAL", 1)
    with watched(tmp_path, main=SPOT) as editor:
        editor.edit("pass", "while True: pass")
        assert editor.live.problem.explanation.startswith("main.py:9: This line still ran")
        assert editor.edit("while True: pass", "pass").startswith("Restarted")
        assert editor.live.problem is None and "Traceback" not in capsys.readouterr().err


def test_a_colour_that_a_key_chose_outlasts_a_save(tmp_path):
    with watched(tmp_path, main=SPOT + "    def key_pressed(): py5.fill(0, 0, 255)") as editor:
        editor.stage.key("b")
        editor.edit("30, 30", "31, 30")
        assert editor.sketch.get_pixels(30, 30) & 0xFFFFFF == 255
