from pathlib import Path

import py5

NOTES, BEST = Path("saves/notes é.bin"), Path.home() / "best.txt"


def setup():
    py5.size(120, 80)


def draw():
    py5.background(200)


def key_pressed():
    py5.save_bytes(bytes(range(256)), NOTES)
    py5.save_strings(["2"], "level.txt")
    BEST.write_text("17")


py5.run_sketch()
