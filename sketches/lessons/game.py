"""A whole game has held keys, a sprite, sounds, a title screen and a saved high score.

Run: python -m sketches run game
Play: press Space, and then hold the left or right arrow to catch the carrots.

Notice: key_pressed() only notes which keys are down, and draw() moves the rabbit. The field
`is_playing` decides which screen draw() shows.

Try:
1. Let the up and down arrows move the rabbit too.
2. Give the player three lives, and show them beside the score.
3. Save your game as a web page, and send it to a friend. In the lessons' page, press Share.
   In a terminal, type: python -m sketches web game.py game.html
"""

from pathlib import Path

import py5

from sketches import load_image, load_sound, run

BEST_SCORE_FILE = Path.home() / "carrot-catch-best.txt"


class CarrotCatch(py5.Sketch):
    def settings(self) -> None:
        self.size(480, 320)

    def setup(self) -> None:
        self.window_title("Game")
        self.image_mode(self.CENTER)
        self.text_align(self.CENTER, self.CENTER)
        self.held_keys: set[int] = set()
        self.is_playing = False
        self.score = 0
        self.best = int(BEST_SCORE_FILE.read_text()) if BEST_SCORE_FILE.exists() else 0
        self.rabbit_x = 240.0

    def draw(self) -> None:
        self.background(190, 226, 250)
        self.image(load_image(self, "images/rabbit.png"), self.rabbit_x, 270)
        self.fill(40, 50, 80)
        self.text_size(20)
        self.text(f"Score {self.score}      Best {self.best}", 240, 20)
        if self.is_playing:
            self.move_rabbit()
            self.move_carrot()
        else:
            self.text("Press Space or click to play", 240, 160)
            self.text_size(48)
            self.text("Carrot Catch", 240, 105)

    def key_pressed(self) -> None:
        self.held_keys.add(self.key_code)
        if self.key == " ":
            self.start_game()

    def key_released(self) -> None:
        self.held_keys.discard(self.key_code)

    def mouse_pressed(self) -> None:
        self.start_game()

    def start_game(self) -> None:
        if not self.is_playing:
            self.is_playing, self.score = True, 0
            self.drop_carrot()

    def drop_carrot(self) -> None:
        self.carrot_x, self.carrot_y = self.random(30, 450), -30.0

    def move_rabbit(self) -> None:
        if self.LEFT in self.held_keys:
            self.rabbit_x -= 6
        if self.RIGHT in self.held_keys:
            self.rabbit_x += 6
        if self.is_mouse_pressed:  # A phone has no arrows, so a finger steers too.
            self.rabbit_x += min(max(self.mouse_x - self.rabbit_x, -6), 6)
        self.rabbit_x = min(max(self.rabbit_x, 24), 456)

    def move_carrot(self) -> None:
        self.carrot_y += 3 + self.score / 4
        self.image(load_image(self, "images/carrot.png"), self.carrot_x, self.carrot_y)
        if self.dist(self.carrot_x, self.carrot_y, self.rabbit_x, 260) < 45:
            self.score += 1
            load_sound(self, "sounds/catch.wav").play()
            self.drop_carrot()
        elif self.carrot_y > 350:
            self.end_game()

    def end_game(self) -> None:
        load_sound(self, "sounds/miss.wav").play()
        self.is_playing = False
        if self.score > self.best:
            self.best = self.score
            BEST_SCORE_FILE.write_text(str(self.best))


if __name__ == "__main__":
    run(CarrotCatch, hint="Hold the left or right arrow, or a finger, to catch the carrots.")
