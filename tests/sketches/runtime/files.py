"""One sketch in each of py5's four modes: a red canvas of 200 by 140, where a click is noted."""

import re
import textwrap

_FUNCTIONS = """\
clicks = []

def setup():
    py5.size(200, 140)
    py5.background(255, 0, 0)

def plant():
    clicks.append((py5.mouse_x, py5.mouse_y))
    return clicks[-1]

def mouse_pressed():
    plant()
"""
MODES = {
    "class": """\
import py5

class Mine(py5.Sketch):
    def settings(self):
        self.size(200, 140)

    def setup(self):
        self.background(255, 0, 0)

    def plant(self):
        clicks.append((self.mouse_x, self.mouse_y))
        return clicks[-1]

    def mouse_pressed(self):
        self.plant()

if __name__ == "__main__":
    clicks = []
    Mine().run_sketch()
""",
    "module": f"import py5\n{_FUNCTIONS}\npy5.run_sketch()\n",
    "imported": _FUNCTIONS.replace("py5.", ""),
    "static": "# Red.\nsize(200, 140)\nclicks = []\nbackground(width + 55, 0, 0)\n",
}


def in_a_class(body):
    """Give a sketch's source with this class body, which starts on line 3."""
    return "import py5\nclass Mine(py5.Sketch):\n" + textwrap.indent(body, "    ") + "\n"


def with_draw(source):
    """Give one of the MODES a draw() that does nothing."""
    return re.sub(r"( *)def plant(\(.*\):)", r"\1def draw\2 pass\n\g<0>", source)
