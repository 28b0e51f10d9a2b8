"""A page as a visitor meets it, in real Chromium from file:// with the network off."""

import re

import pytest
from playwright.sync_api import expect

from sketches.headless import play
from sketches.startup import cache
from tests.sketches.homework_tools import write
from tests.sketches.web.twins import InPage, act, export, needs_npm, twins

pytestmark = [pytest.mark.long, needs_npm]

HOOKS = ("pressed", "released", "clicked", "dragged", "moved")
LOGGER = (
    "import py5\nlog = []\n"
    "def setup():\n    py5.size(200, 100)\n"
    "def draw():\n    log.append(['draw', py5.frame_count, py5.pmouse_x, py5.mouse_x])\n"
    + "".join(
        f"def mouse_{name}(e):\n    log.append(['{name}', e.get_x(), py5.pmouse_x, py5.mouse_x,"
        " py5.mouse_button, py5.is_mouse_pressed])\n"
        for name in HOOKS
    )
    + "".join(
        f"def key_{name}():\n    log.append(['{name}', py5.key, py5.key_code,"
        " py5.is_key_pressed])\n"
        for name in ("pressed", "typed", "released")
    )
    + "py5.run_sketch()\n"
)
SCRIPT = "</script><script>document.title = 'taken'</script><!--"
MODES = {
    "imported": "from helper import TEXT\ndef setup():\n    size(90, 60)\n"
    "def draw():\n    background(width, len(load_strings('words.txt')), len(TEXT))\n",
    "static": "size(90, 60)\nbackground(width, 2, 54)\n",
}


def test_the_hooks_come_in_processings_order(browser, tmp_path):
    file = write(tmp_path, {"a.py": LOGGER}) / "a.py"
    with twins(browser, file, export(file, tmp_path / "a.html")) as (java, page):
        for player in (java, page):
            act(player, [(20, 30), (50, 50, 150, 60), "a", "left", "enter"])
        assert page.python("main.log") == java.stage.module.log


@pytest.mark.parametrize("mode", MODES)
def test_imported_and_static_mode_with_a_neighbour_and_a_data_file(browser, tmp_path, mode):
    files = {"a&b.py": MODES[mode], "helper.py": f"TEXT = {SCRIPT!r}", "data/words.txt": "a\nb"}
    html = export(write(tmp_path, files) / "a&b.py", tmp_path / "a.html")
    with InPage(browser, html, (90, 60)) as page:
        page.step(3)
        assert page.picture().getpixel((5, 5)) == (90, 2, len(SCRIPT))
        assert page.page.title() == "a&b" and "Mozilla Public" in page.page.text_content("#notices")


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    source = "import py5\nLINES = {}\ndef key_pressed():\n    exec(LINES[py5.key])\n"
    write(folder, {"a.py": source.format(FAULTS) + "def draw(): pass\npy5.run_sketch()\n"})
    return export(folder / "a.py", folder / "a.html")


FAULTS = {
    "a": "py5.fill(1, 2, 3, 4, 5)",
    "b": "py5.rect('1', 2, 3, 4)",
    "c": "py5.text_align(3.0)",
    "d": "py5.pop_matrix()",
    "e": "while True: pass",
    "f": "py5.Py5Vector(1, 2).dist((3, 4))",
}


@pytest.mark.parametrize("key", FAULTS)
def test_what_py5_rejects_is_rejected_at_the_students_line(browser, faulty, key):
    if key != "e":
        with (
            pytest.raises(Exception, match=r"No matching|missing a push|Do not know how"),
            play(faulty.with_suffix(".py")) as stage,
        ):
            stage.key(key)
    with InPage(browser, faulty, (400, 400)) as page:
        act(page, [2, key])
        assert page.message.startswith("a.py, line 4\n    exec(LINES[py5.key])")
        assert ("endless loop" in page.message) == (key == "e")


def test_on_a_phone_the_game_fits_takes_taps_and_keys_and_keeps_its_score(browser, tmp_path):
    html = export(
        "game", tmp_path / "game.html", env={"HOME": tmp_path, "SKETCHES_CACHE": cache.folder()}
    )
    phone = {"has_touch": True, "is_mobile": True, "device_scale_factor": 3, "has_footer": True}
    with InPage(browser, html, (360, 700), **phone) as page:
        page.step(3)
        canvas = page.page.locator("#canvas")
        box = canvas.bounding_box()
        assert (box["x"], box["width"], box["height"]) == (0, 360, 240)
        page.picture()
        assert int(canvas.get_attribute("width")) == 1620  # That is sharp when it is turned, too.
        page.page.touchscreen.tap(90.3, box["y"] + 120.3)
        page.step(2)
        assert page.python("[sketch.is_playing, sketch.mouse_x, sketch.mouse_y]") == [
            True,
            120,
            160,
        ]
        page.page.get_by_role("button", name="Right").dispatch_event("pointerdown")
        page.step(3)
        assert page.python("sketch.rabbit_x") > 245
        page.python("setattr(sketch, 'score', 7) or sketch.end_game()")
        page.page.get_by_role("button", name="Keyboard").tap()
        page.page.keyboard.insert_text(" ")
        page.step(2)
        assert page.python("sketch.is_playing")
        page.open(html)
        page.step(2)
        assert page.python("sketch.best") == 7


def test_the_link_to_the_rules_of_checkers_opens(browser, tmp_path):
    html = export("checkers", tmp_path / "a.html")
    with InPage(browser, html, (505, 585), by_hand=False) as page:
        expect(page.page.locator("#first")).to_be_hidden()
        page.context.route(re.compile("^https?:"), lambda route: route.fulfill(body="The rules"))
        page.python("sketch.show_rules()")
        page.page.wait_for_timeout(100)
        with page.context.expect_page() as opened:
            page.page.mouse.click(*page.python("sketch.dialog.link_box.centre"))
        expect(opened.value).to_have_url(page.python("sketch.dialog.link"))


@pytest.mark.parametrize("name", ["carrotpatch", "checkers", "rabbits"])
def test_each_program_has_its_hint_and_nothing_covers_it(browser, tmp_path, name):
    phone = {"has_touch": True, "is_mobile": True, "has_footer": True}
    with InPage(browser, export(name, tmp_path / "a.html"), (360, 640), **phone) as page:
        page.step(3)
        canvas, hint, about = (
            page.page.locator(n).bounding_box() for n in ("#canvas", "#hint", "#about")
        )
        assert "lick a" in page.page.inner_text("#hint") and hint["height"] > 15
        assert canvas["y"] + canvas["height"] <= min(hint["y"], about["y"])
        if name == "rabbits":
            x, y = page.python("[n / sketch.width for n in sketch.form.name.box.centre]")
            page.page.touchscreen.tap(x * canvas["width"], canvas["y"] + y * canvas["width"])
            expect(page.page.locator("#typing")).to_be_focused()
            keyboard = page.context.new_cdp_session(page.page)
            for text in ("A", "Ad", "Ada"):
                keyboard.send(
                    "Input.imeSetComposition",
                    {"text": text, "selectionStart": len(text), "selectionEnd": len(text)},
                )
            keyboard.send("Input.insertText", {"text": "Ada"})
            page.step(2)
            assert page.python("sketch.form.name.text") == "Ada"
