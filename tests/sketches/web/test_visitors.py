"""What differed from a window in silence, and where a visitor was stuck. In real Chromium."""

import io
import re
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from sketches.web import names
from tests.commands import ROOT, wait_for
from tests.sketches.homework_tools import write
from tests.sketches.web.twins import InPage, act, every_call, export, needs_npm

pytestmark = [pytest.mark.long, needs_npm]

GAME = """\
import py5

log = []

def setup():
    global photo
    py5.size(200, 100)
    photo = py5.load_image("photo.jpg")
    log.append(int(open("level.txt").read()))

def draw():
    py5.background("red")

def mouse_pressed():
    log.append(["press", py5.mouse_button])

def mouse_released():
    log.append(["release", py5.mouse_button])

def mouse_wheel():
    pass

def key_released():
    log.append(["up", py5.key])

def key_pressed():
    if py5.key == "i":
        py5.cursor(photo, 5, 5)
        py5.println("an image", stderr=True)
    elif py5.key == "p":
        py5.save_frame("shots/frame-###.png")
    elif py5.key in "5x":
        py5.save_strings([py5.key], "level.txt")
    elif py5.key == "l":
        while True:
            try:
                while True: pass
            except:
                pass

def exiting():
    py5.save_strings([py5.frame_count], "frames.txt")

py5.run_sketch()
"""


def game_in(folder, level="1"):
    photo, tags = io.BytesIO(), Image.Exif()
    tags[0x0112], tags[0x010E] = 6, "At 1 Private Road"  # Turn it; and its description.
    Image.new("RGB", (16, 8)).save(photo, "JPEG", exif=tags)
    write(folder / "snake", {"main.py": GAME, "photo.jpg": photo.getvalue(), "level.txt": level})
    return export(folder / "snake/main.py", folder / "game.html")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return game_in(tmp_path_factory.mktemp("game"))


def test_a_photo_two_buttons_a_cursor_a_colours_name_and_a_saved_frame(browser, game):
    with InPage(browser, game, (200, 100)) as page:
        page.step(3)
        assert page.page.title() == "snake" and page.picture().getpixel((9, 9)) == (255, 0, 0)
        assert page.python(
            "[main.photo.width, 'Private' in str(open('photo.jpg', 'rb').read())]"
        ) == [16, False]
        page.move(9, 9)
        for action, button in [
            ("down", "left"),
            ("down", "right"),
            ("up", "right"),
            ("up", "left"),
        ]:
            getattr(page.page.mouse, action)(button=button)
        act(page, ["i"])
        assert page.python("main.log[1:5]") == [
            ["press", 37],
            ["press", 39],
            ["release", 39],
            ["release", 37],
        ]
        expect(page.page.locator("#canvas")).to_have_css("cursor", re.compile(r"url.* 5 5"))
        with page.page.expect_download() as download:
            act(page, ["p"])
        assert re.fullmatch(r"frame-\d{3}\.png", download.value.suggested_filename)
        assert Image.open(download.value.path()).getpixel((199, 99))[:3] == (255, 0, 0)
        page.key_down("Escape")
        page.step()
        expect(page.page.get_by_role("button", name="Start again", exact=True)).to_be_focused()
        with page.page.expect_navigation():
            page.page.keyboard.press("Enter")


def test_a_loop_that_catches_everything_leaves_the_tab_alive(browser, game):
    with InPage(browser, game, (200, 100), by_hand=False) as page:
        page.page.wait_for_selector("body.live")
        page.page.keyboard.press("l")
        page.page.wait_for_timeout(500)
        assert page.page.evaluate("1 + 1") == 2 and not page.message
        expect(page.page.locator("#words")).to_contain_text("endless loop", timeout=20_000)


def test_saved_files_survive_can_be_forgotten_and_never_hide_a_newer_exports(browser, tmp_path):
    html = game_in(tmp_path)
    with InPage(browser, html, (400, 300)) as page:

        def level_after_a_reload():
            page.open(html)
            page.step()
            return page.message or page.python("main.log[0]")

        act(page, [1, "5"])
        assert level_after_a_reload() == 5
        assert int(page.python("open('frames.txt').read()")) > 3  # `exiting` saved that.
        act(page, ["x"])
        assert "ValueError" in level_after_a_reload()
        with page.page.expect_navigation():
            page.page.get_by_role("button", name="Forget the saved files").click()
        assert level_after_a_reload() == 1
        act(page, ["5"])
        game_in(tmp_path, level="2")
        assert level_after_a_reload() == 2


def test_what_exiting_saves_is_kept_though_the_page_never_hears_of_it(browser, game):
    with InPage(browser, game, (400, 300)) as page:
        page.step(5)
        page.page.evaluate("python.worker.onmessage = null")
        page.open(game)
        assert int(page.python("open('frames.txt').read()")) > 3


def test_files_that_a_page_of_04c07c3_saved_are_all_there(browser, tmp_path):
    sample = ROOT / "tests/promises/04c07c3"
    write(tmp_path, {"keeper.py": (sample / "keeper.py").read_bytes(), "level.txt": "1"})
    html = export(tmp_path / "keeper.py", tmp_path / "keeper.html")
    with InPage(browser, html, (120, 80)) as page:
        store = "text => localStorage[`sketch at ${location.pathname}`] = text"
        page.page.evaluate(store, (sample / "saved-in-a-browser.json").read_text("utf-8"))
        for _ in range(2):
            page.open(html)
            found = page.python(
                "[list(main.NOTES.read_bytes()), main.BEST.read_text(), open('level.txt').read()]"
            )
            assert found == [list(range(256)), "17", "2"]


def serve(page, **pages):
    """Answer for a course site that does not exist, by the last word of the address."""

    def answer(route):
        route.fulfill(body=pages[re.split(r"\W", route.request.url)[-1]], content_type="text/html")

    page.context.route("https://course.test/**", answer)


def test_two_games_at_one_path_keep_their_own_files(browser, game, tmp_path):
    with InPage(browser, game, (200, 100)) as page:
        serve(page, one=game.read_bytes(), two=game_in(tmp_path).read_bytes())
        levels = []
        for name in ("one", "two", "one"):
            page.page.goto(f"https://course.test/view?id={name}")
            page.page.wait_for_selector("body.ready")
            act(page, [1, "5"])
            levels.append(page.python("main.log[0]"))
        assert levels == [1, 1, 5]


def test_in_an_iframe_that_may_keep_nothing(browser, game):
    frame = '<iframe src="game" sandbox="allow-scripts" width=600 height=400></iframe>'
    with InPage(browser, game, (800, 600), by_hand=False, has_footer=True) as page:
        serve(page, game=game.read_bytes(), course=f"{frame}<input><p style='height: 3000px'>")
        page.page.goto("https://course.test/course")
        inner = page.page.frame_locator("iframe")
        expect(inner.get_by_text("Click the game")).to_be_visible(timeout=60_000)
        inner.locator("#canvas").click()
        page.page.mouse.wheel(0, 300)
        page.page.keyboard.press("5")
        expect(inner.locator("#notice")).to_be_visible()
        canvas = inner.locator("#canvas").bounding_box()
        assert canvas["y"] + canvas["height"] <= inner.locator("#notice").bounding_box()["y"] + 1
        assert page.page.evaluate("scrollY") == 0
        inner.locator("#notice button").click()
        expect(inner.locator("#notice")).to_be_hidden()
        inner.locator("#canvas").click()
        page.key_down("k")
        for _ in range(2):
            page.page.keyboard.press("Tab")
        expect(page.page.locator("input")).to_be_focused()
        expect(inner.get_by_text("Click the game")).to_be_visible()
        wait_for(lambda: ["up", "k"] in page.python("main.log"), "the release")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (None, "scripts cannot run"),
        ("delete HTMLCanvasElement.prototype.transferControlToOffscreen", "too old"),
    ],
)
def test_where_it_cannot_run_it_says_why(browser, game, script, words):
    with browser.new_context(java_script_enabled=bool(script)) as context:
        context.add_init_script(script or "")
        page = context.new_page()
        page.goto(game.as_uri())
        assert words in page.inner_text("main") and "Starting Python" not in page.inner_text("main")


def test_a_worker_that_can_read_no_blob_has_its_images(browser, game, tmp_path):
    """WebKit's is such a worker, in a page that is opened from a file."""
    start = '<script type="text/plain" id="worker">'
    before, _, after = game.read_text("utf-8").partition(start)
    assert after
    (tmp_path / "a.html").write_text(f"{before}{start}self.Blob = null;{after}", "utf-8")
    with InPage(browser, tmp_path / "a.html", (200, 100)) as page:
        page.step(3)
        assert page.python("main.photo.width") == 16


def test_each_module_that_is_not_refused_can_be_imported(browser, game):
    with InPage(browser, game, (200, 100)) as page:
        known = {*sys.stdlib_module_names, *page.python("list(sys.stdlib_module_names)")}
        allowed = sorted(name for name in known if names.has_module(name))
        assert len(allowed) > 150
        assert page.python(f"[__import__(name).__name__ for name in {allowed}]")


def test_each_form_of_each_name_works_unless_it_is_refused(browser, game):
    calls = every_call()
    trial = """
def fails(call):
    sketch.push(), sketch.begin_shape(), sketch.vertex(0, 0), sketch.begin_contour()
    try:
        eval(call)
        bridge.flush()
    except Exception as error:
        return f"{call}: {error!r}"
    finally:
        sketch._py5_matrices = 0
"""
    with InPage(browser, game, (200, 100)) as page:
        page.step()
        # The scenes have NumPy's names. A text is a colour, or with PDF or SVG a file's path.
        calls = [c for c in calls if not re.search(r"run_sketch|np_|(color|graphics)\w*\(.*'", c)]
        source = f"from sketches.web.browser import bridge{trial}"
        assert len(calls) > 190
        assert (
            page.python(f"exec({source!r}, globals()) or list(filter(None, map(fails, {calls!r})))")
            == []
        )
