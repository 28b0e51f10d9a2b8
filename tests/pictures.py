"""Make the manual's pictures from the running programs. Linux, with Xvfb.

python -m tests.pictures [NAME ...]
"""

import contextlib
import io
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from checkers.squares import centre_of
from tests.benchmarks.grading import made_up_class
from tests.commands import ROOT, python
from tests.desktop import Program, virtual_screen
from tests.reviewing import reviewing
from tests.sketches.homework_tools import solution, under, write
from tests.sketches.web.editing import Student, edit_page

PICTURES = ROOT / "docs/pictures"


@contextlib.contextmanager
def photograph(name, title, *command):
    """Open a program, let the caller play in its window, and then save a screenshot."""
    with virtual_screen() as display:
        program = Program(display, "-m", *command)
        try:
            window = program.window(title)
            time.sleep(1.5)
            yield window
            time.sleep(1)
            window.screenshot().save(PICTURES / f"{name}.png", optimize=True)
        finally:
            program.stop()


def carrot_patch():
    with photograph("carrot-patch", "Carrot Patch", "carrotpatch", "--seed", 12) as window:
        window.key("r", "r", "r")
        window.drag(485, 275, 190, 310)
        window.drag(673, 541, 502, 380)
        window.click(43, 16)
        window.click(190, 310)
        window.key("w")
        window.drag(146, 390, 650, 400)
        window.drag(682, 358, 606, 490)
        window.key("r")
        window.drag(11, 383, 330, 460)
        window.move(400, 100)


def rabbits():
    with photograph("rabbits", "Find the Rabbits", "rabbits", "--seed", 1) as window:
        window.type("Zoë\t20\naefjk")
        window.move(345, 320)


def checkers():
    fen = "B:W14,15,21,24,29,30,32,K4:B1,2,6,7,10,12,K26"
    with photograph("checkers", "Checkers", "checkers", "--plain", "--fen", fen) as window:
        window.click(*centre_of(10))


def programs():
    """The three pictures above, side by side."""
    height, gap = 420, 12
    parts = [
        Image.open(PICTURES / f"{name}.png") for name in ("carrot-patch", "checkers", "rabbits")
    ]
    parts = [p.resize((p.width * height // p.height, height), Image.LANCZOS) for p in parts]
    picture, x = Image.new("RGBA", (sum(p.width for p in parts) + 2 * gap, height)), 0
    for part in parts:
        picture.paste(part, (x, 0))
        x += part.width + gap
    picture.save(PICTURES / "programs.png", optimize=True)


def wild_patch():
    with virtual_screen() as display:
        program = Program(display, "-m", "carrotpatch", "--wild", "--seed", 3)
        window = program.window("Wild Patch")
        window.key("s", "s", "s")
        time.sleep(11)
        window.key("s")
        frames = []
        for _ in range(24):
            frames.append(window.screenshot())
            time.sleep(0.05)
        program.stop()
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURES / "wild-patch.gif", save_all=True, append_images=rest, duration=80, loop=0)


def club():
    with photograph("club", "Checkers", "checkers") as window:
        for square in (11, 15, 23, 19, 8, 11, 22, 18):
            window.click(*centre_of(square))
        window.key("n", "h")
        time.sleep(1.5)


def report():
    """The top of the report, and under it the start of its gallery."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        students, out = made_up_class(Path(folder, "class"), "carrotpatch", 30), Path(folder, "out")
        python("-m", "sketches", "grade", "carrotpatch", students, "--out", out, timeout=600)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 660})
        page.goto((out / "report.html").as_uri())
        picture = Image.new("RGB", (1200, 890))
        picture.paste(Image.open(io.BytesIO(page.screenshot())))
        page.get_by_role("link", name="Windows").click()
        time.sleep(1)
        top = page.get_by_role("heading", name="Windows that differ").bounding_box()["y"] - 10
        gallery = page.screenshot(clip={"x": 0, "y": top, "width": 1200, "height": 230})
        picture.paste(Image.open(io.BytesIO(gallery)), (0, 660))
        picture.save(PICTURES / "report.png", optimize=True)


def review():
    """A student with a failed step, a pinned comment and a late penalty."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        edit = ("rabbit.py", "Carrots.remove(index)", "pass")
        works = {"Ann Lee": solution("carrotpatch"), "Bo Wu": solution("carrotpatch", edit)}
        for name, files in works.items():
            write(Path(folder, "class", name, "carrotpatch"), files)
        python("-m", "sketches", "grade", "carrotpatch", "class", "--out", "out", cwd=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        with reviewing(Path(folder, "out"), flags=("--marker", "Sam")) as (_, address):
            page.goto(f"{address}review/Bo_Wu.html")
            page.locator("[data-file='rabbit.py'] pre > span").filter(has_text="  pass").click()
            for keys in ("mThe carrot is never eaten\n-1\n", "mA day late\n-10%\n", "s8\n"):
                page.keyboard.type(keys)
                time.sleep(1)
            page.screenshot(path=PICTURES / "review.png")


def editor():
    """The homework's page, with one step left to mend."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        python("-m", "sketches", "new", "carrotpatch", folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        student = Student(browser, edit_page(folder, Path(folder, "a.html")), (1366, 768))
        student.have(
            under("carrotpatch/", solution("carrotpatch", ("animal.py", "<= reach", "< reach")))
        )
        student.check(6)
        student.run()
        student.page.keyboard.type("rrw")
        student.page.evaluate("goTo('carrotpatch/animal.py', 122)")
        time.sleep(1)
        student.page.screenshot(path=PICTURES / "editor.png")


if __name__ == "__main__":
    state = tempfile.TemporaryDirectory()
    os.environ["XDG_STATE_HOME"] = state.name  # Keep these games out of Game > Resume.
    everything = [carrot_patch, rabbits, checkers, programs, wild_patch, club, report, review]
    everything.append(editor)
    makers = {maker.__name__: maker for maker in everything}
    for name in sys.argv[1:] or makers:
        makers[name]()
