"""The mouse and the keys call hooks too.

Run: python -m sketches run events --xray

Notice: a click plants a carrot, and C clears them. The event hooks draw nothing. They change a
field, and the next draw() shows it.

Try:
1. Add self.frame_rate(0.5) to setup(), and click three times. When do the carrots appear, and why?
2. Make U undo the last carrot. What should it do when there is none?
3. Add mouse_dragged(), so that a drag plants a whole row.
"""

import py5

from sketches import load_image, run


class Events(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Events")
        self.image_mode(self.CENTER)
        self.text_size(18)
        self.picture = load_image(self, "images/carrot.png")
        self.carrots: list[tuple[int, int]] = []

    def draw(self) -> None:
        self.background(213, 169, 116)
        for x, y in self.carrots:
            self.image(self.picture, x, y)
        self.fill(0)
        self.text("Click to plant. Press C to clear.", 12, 26)

    def mouse_pressed(self) -> None:
        self.carrots.append((self.mouse_x, self.mouse_y))

    def key_pressed(self) -> None:
        if self.key in ("c", "C"):
            self.carrots.clear()


if __name__ == "__main__":
    run(Events)
