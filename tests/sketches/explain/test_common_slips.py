"""The common slips are named where they are, and nowhere else."""

import ast
import cProfile
import pstats
import textwrap

import pytest

from sketches.errors import SketchWarning
from sketches.explain.exceptions import explanation
from sketches.explain.lint import common_slips
from sketches.headless import play
from tests.commands import ROOT

PROGRAM = """\
WAYS = {"b": [1, 2]}
START = 3

class Sprite:
    def __init__(self, x, name):
        self.x = x
        self.tag = name
        self.old_x = self.old_y = 0
        self._is_held = False

    def is_held(self) -> bool:
        return self._is_held and self.x and self.tag and self.old_x

    @property
    def size(self):
        return 1

    def hide(self) -> None:
        self.x = 0

    def near(self) -> list[int]:
        return []

class Duck(Sprite):
    next_id = 1
    eggs = []

    def number(self):
        return Duck.next_id + self.meals

"""
INIT = "def __init__(self, x):\n    "
UP = INIT + "super().__init__(x, 'duck')\n    "
SLIPS = {
    "def f(self, k):\n    return k == 'a' or 'b'": "write k in ('a', 'b')",
    "def f(self, k):\n    return k != 1 and 2": "write k not in (1, 2)",
    "def f(self, k):\n    return k != 'a' or k != 'b'": "always true",
    "def f(self):\n    if not self.is_held: pass": "write self.is_held()",
    "def f(self):\n    return self.number + 1": "write self.number()",
    "def f(self) -> bool:\n    return self.is_held": "write self.is_held()",
    "def f(self, Item):\n    return Item('Hide', self.hide())": "leave out the ()",
    "def f(self):\n    g = [[0] * 3] * 4\n    g[0][0] = 1": "[[0] * 3 for _ in range(4)]",
    "def f(self, xs):\n    for x in xs:\n        if x: x.go()\n        break": "under the if",
    "def f(self):\n    self._isHeld = True": "write self._is_held",
    "def f(self):\n    _is_held = True": "write self._is_held for the field",
    "def hide(self):\n    self.hide()": "super().hide",
    "def f(self):\n    self.next_id += 1": "assign to Duck.next_id",
    INIT + "self.name = 'duck'": "begin it with super().__init__(x, name)",
    INIT + "super().__init__('duck', x)": "passes x where Sprite takes its name",
    INIT + "super().__init__(self, x, 'duck')": "leave out self",
    INIT
    + "self._is_held = True\n    super().__init__(x, 'duck')": "call super().__init__(...) first",
    "def __int__(self):\n    self.x = 1": "two underscores",
    "def number(self, x):\n    return x": "Python has no overloads",
    "def f(self, p):\n    return p.key == p.UP": "write p.key_code == p.UP",
    "def f(self, p):\n    p.fill(0xFF8800)": '"#FF8800"',
    UP + "Duck.meals = 0": "write self.meals",
    UP + "self.eggs.append(1)": "self.eggs = []",
}
RIGHT = [
    "def f(self, k):\n    return k == 'a' or k == 'b' or (k or 'b') or k != 'a' and k != 'b'",
    "def f(self, Item):\n    return self.size and Item(self.hide, self.is_held())",
    "def f(self, Item):\n    return Item(lambda: self.hide())",
    "def f(self, Board):\n    g = [['e'] * 8] * 8\n    return Board(g)",
    "def f(self):\n    x = START\n    x += 1\n    w = list(WAYS['b'])\n    w += [x]",
    "def f(self, xs):\n    for x in xs:\n        if x: continue\n        return x",
    "def f(self):\n    self.old_y = self.old_z = 1",
    "def hide(self):\n    if self.x: return\n    self.hide()",
    "def init(self):\n    self.x = 1\ndef f(self):\n    self.init()",
    "def f(self, p, Keys):\n    p.fill(0xFFFF8800)\n    p.fill(300)\n    return p.key == Keys.UP",
    INIT + "Sprite.__init__(self, x, 'duck')",
    UP + "Duck.next_id += 1\n    Duck.eggs.append(self)\n    self._is_held = True",
]


def slips_in(method):
    return common_slips.find({"a.py": ast.parse(PROGRAM + textwrap.indent(method, "    "))})


@pytest.mark.parametrize("method", SLIPS)
def test_a_slip_is_named(method):
    [slip] = slips_in(method)
    assert SLIPS[method] in slip.advice and slip.line > PROGRAM.count("\n")


@pytest.mark.parametrize("method", RIGHT)
def test_right_code_that_looks_like_one_is_left_alone(method):
    assert slips_in(method) == []


@pytest.mark.parametrize("package", ["carrotpatch", "checkers", "rabbits", "sketches"])
def test_our_own_code_has_none(package):
    trees = {str(path): ast.parse(path.read_bytes()) for path in (ROOT / package).rglob("*.py")}
    assert common_slips.find(trees) == []


@pytest.mark.parametrize(
    "method", [INIT + "self.name = 'duck'", "def is_held(self):\n    self.is_held()"]
)
def test_a_running_sketch_is_warned_and_its_exception_is_explained(tmp_path, method):
    duck = "Duck(1)" if "__init__" in method else "Duck(1, 'a')"
    sketch = f"\n\nimport py5\ndef draw():\n    {duck}.is_held()"
    (tmp_path / "mine.py").write_text(PROGRAM + textwrap.indent(method, "    ") + sketch)
    with (
        pytest.warns(SketchWarning, match="super"),
        pytest.raises((AttributeError, RecursionError)) as caught,
        play(tmp_path / "mine.py") as stage,
    ):
        stage.step()
    assert "super()." in explanation(caught.value).partition("Fix: ")[2]


def test_ten_times_the_lines_cost_at_most_twelve_times_the_work():
    def calls_for(count):
        lines = "".join(f"        self.v{n} = self.x + {n}\n" for n in range(count))
        source = "class Fish:\n    def __init__(self):\n        self.x = 1\n"
        source += f"    def swim(self):\n{lines}"
        tree, profile = ast.parse(f"{source}        self.xx = 2\n"), cProfile.Profile()
        profile.runcall(common_slips.find, {"fish.py": tree})
        return pstats.Stats(profile).total_calls

    assert calls_for(1000) <= 12 * calls_for(100)
