"""Edits to our solutions: other correct styles, and misunderstandings that spoil the game."""

SKETCH, GAME = "carrot_patch.py", "checker_game.py"
IMAGE = "self.processing.image(self.image, self._x, self._y)"
LABEL = "self.processing.text(self.label, self._x, self._y + self.image.height // 2 + 8)"
CRY = 'self.processing.text("WOLF!", self.get_x(), top - 6)'
BOX = "self.processing.rect(x - half_width, y - half_height, x + half_width, y + half_height)"
GARDEN = "self.image(self.background_image, 400, 300)"
SIZE = "self.text_size(14)"
PLACE = "x = self.rand_gen.randrange(self.processing.width)"
HEIGHT = "y = max(Animal.HORIZON, self.rand_gen.randrange(self.processing.height))"
ADD = "self.objects.append(Rabbit())"
RELEASE = "    def mouse_released(self)"


def lines(*texts, indent=8):
    return f"\n{' ' * indent}".join(texts)


_CORRECT = {
    "y is drawn first": [
        ("animal.py", lines(PLACE, HEIGHT, indent=12), lines(HEIGHT, PLACE, indent=12))
    ],
    "random.randint": [("animal.py", PLACE, "x = random.randint(0, self.processing.width - 1)")],
    "py5's random": [("animal.py", PLACE, "x = int(self.processing.random(800))")],
    "push_style": [
        (
            "rabbit.py",
            CRY,
            lines("self.processing.push_style()", CRY, "self.processing.pop_style()", indent=12),
        )
    ],
    "a text size in each frame": [(SKETCH, GARDEN, lines(SIZE, GARDEN))],
    "a frame rate of 60": [(SKETCH, SIZE, lines(SIZE, "self.frame_rate(60)"))],
    "a background as well": [(SKETCH, GARDEN, lines("self.background(255)", GARDEN))],
    "an event parameter": [(SKETCH, "def mouse_pressed(self)", "def mouse_pressed(self, event)")],
    "an empty mouse_dragged": [
        (SKETCH, RELEASE, f"    def mouse_dragged(self):\n        pass\n\n{RELEASE}")
    ],
    "printing": [(SKETCH, ADD, lines(ADD, "print('A rabbit', len(self.objects))", indent=16))],
    "a sized image": [
        ("animal.py", IMAGE, f"{IMAGE[:-1]}, self.image.width, self.image.height)"),
    ],
}
_BROKEN = {
    "no_loop": [(SKETCH, SIZE, lines(SIZE, "self.no_loop()"))],
    "it stops at the first wolf": [
        ("wolf.py", "Wolf.next_id += 1", lines("Wolf.next_id += 1", "self.processing.no_loop()"))
    ],
    "a slow frame rate": [(SKETCH, SIZE, lines(SIZE, "self.frame_rate(2)"))],
    "a large cry": [("rabbit.py", CRY, lines("self.processing.text_size(40)", CRY, indent=12))],
    "a click counts twice": [
        (
            SKETCH,
            RELEASE,
            f"    def mouse_clicked(self):\n        self.mouse_pressed()\n\n{RELEASE}",
        )
    ],
    "a key counts twice": [
        (SKETCH, RELEASE, f"    def key_released(self):\n        self.key_pressed()\n\n{RELEASE}")
    ],
    "a drag presses again": [
        (
            SKETCH,
            RELEASE,
            f"    def mouse_dragged(self):\n        self.objects.append(Wolf())\n\n{RELEASE}",
        )
    ],
    "a rabbit each second": [
        (SKETCH, GARDEN, lines(GARDEN, "if self.frame_count % 60 == 59:", f"    {ADD}"))
    ],
    "it closes after a while": [
        (SKETCH, GARDEN, lines(GARDEN, "if self.frame_count > 100:", "    self.exit_sketch()"))
    ],
    "a box for debugging": [
        ("animal.py", LABEL, lines(LABEL, "self.processing.circle(self._x, self._y, 50)"))
    ],
}
_DRAW = "    def draw(self)"
_CHECKERS_HOOK = "    def {}(self):\n        {}\n\n" + _DRAW

_PATCHES = ("carrotpatch", "carrotpatch-from-scratch")
CORRECT = {f"{n}: {how}": (n, edits) for n in _PATCHES for how, edits in _CORRECT.items()}
# That handout asks for Animal.rand_gen by name.
del CORRECT[f"{_PATCHES[1]}: random.randint"], CORRECT[f"{_PATCHES[1]}: py5's random"]
BROKEN = {f"{n}: {how}": (n, edits) for n in _PATCHES for how, edits in _BROKEN.items()}
CORRECT["checkers: an empty mouse_moved"] = (
    "checkers",
    [(GAME, _DRAW, _CHECKERS_HOOK.format("mouse_moved", "pass"))],
)
BROKEN |= {
    f"checkers: {hook}": ("checkers", [(GAME, _DRAW, _CHECKERS_HOOK.format(hook, line))])
    for hook, line in {
        "mouse_clicked": "self.mouse_pressed()",
        "mouse_moved": "self.no_loop()",
    }.items()
}
