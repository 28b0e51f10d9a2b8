"""You write the hooks, and Processing calls them.

Run: python -m sketches run lifecycle --xray

Notice: nothing in this file calls settings(), setup() or draw(). Processing calls the first two
once, and then draw() again and again, until the window closes.

Try:
1. Move the background() line from draw() to setup(). Why does the number turn into a blot?
2. Add self.frame_rate(2) to setup(). Why does the number now grow more slowly?
3. Rename draw to Draw, run the sketch, and read the message.
"""

import py5

from sketches import run


class Lifecycle(py5.Sketch):
    def settings(self) -> None:
        """Choose the size. Processing calls this first, before there is a window."""
        self.size(480, 320)

    def setup(self) -> None:
        """Get ready. Processing calls this once, when the window has opened."""
        self.window_title("Lifecycle")
        self.text_size(36)
        self.text_align(self.CENTER, self.CENTER)

    def draw(self) -> None:
        """Paint one frame. Processing calls this 60 times a second."""
        self.background(184, 222, 135)
        self.fill(0)
        self.text(f"draw() number {self.frame_count}", 240, 160)


if __name__ == "__main__":
    run(Lifecycle)
