"""Fields remember things from one frame to the next.

Run: python -m sketches run state --xray

Notice: the rabbit only seems to move. Each frame paints a new picture, with the rabbit a little
further on. A local variable is gone when draw() returns, so x and speed are fields of the sketch.

Try:
1. Move `self.x = 40` from setup() to the top of draw(). Explain what you see.
2. Add print(self.x) to the end of draw(). Predict its first three numbers, and then run it.
3. Add fields y and y_speed, so that the rabbit also bounces off the top and the bottom.
"""

import py5

from sketches import load_image, run


class State(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("State")
        self.image_mode(self.CENTER)
        self.picture = load_image(self, "images/rabbit.png")
        self.x = 40
        self.speed = 4

    def draw(self) -> None:
        self.x += self.speed
        if self.x <= 40 or self.x >= self.width - 40:
            self.speed = -self.speed

        self.background(184, 222, 135)
        self.image(self.picture, self.x, 160)


if __name__ == "__main__":
    run(State)
