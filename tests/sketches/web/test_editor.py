"""A page with an editor, in real Chromium: running, explaining, and never losing work."""

import io
import re
import shutil
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from sketches.cli.catalogue import LESSONS
from sketches.explain.exceptions import explanation
from sketches.headless import play
from tests.commands import assert_refused, python
from tests.sketches.explain.test_exceptions import IN_A_CLASS, WHOLE_FILES
from tests.sketches.homework_tools import write, write_zip
from tests.sketches.runtime.files import in_a_class
from tests.sketches.web.editing import Student, edit_page
from tests.sketches.web.twins import InPage, every_call, needs_npm

pytestmark = [pytest.mark.long, needs_npm]

MINE = in_a_class("def settings(self): self.size(90, 60)\ndef draw(self): self.background(9, 8, 7)")
NO_STORE = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("mine"), {"mine.py": MINE})
    return edit_page(folder / "mine.py", folder / "mine.html")


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    return edit_page("lessons", tmp_path_factory.mktemp("lessons") / "lessons.html")


@pytest.fixture(scope="module")
def warm(browser, page):
    with Student(browser, page) as student:
        yield student


@pytest.fixture
def student(warm):
    warm.have({})
    return warm


def colour_of(student):
    student.page.wait_for_timeout(200)
    picture = Image.open(io.BytesIO(student.page.locator("#canvas").screenshot())).convert("RGB")
    return picture.getpixel((picture.width // 2, picture.height // 2))


def type_at_the_end(student, text):
    student.page.evaluate("editor.navigateFileEnd(); editor.focus()")
    student.page.keyboard.type(text)


def wait_until_kept(student):
    student.page.wait_for_function("() => unkept === 0")


# A page has no such name, or its Python is newer.
NOT_IN_A_PAGE = ("load_font", "load_shape", "other: A", "import override", "@override")
SLIPS = [
    source
    for source in [*(in_a_class(body) for body, *_ in IN_A_CLASS), *(one[0] for one in WHOLE_FILES)]
    if not any(word in source for word in NOT_IN_A_PAGE)
]


@pytest.mark.filterwarnings("ignore::sketches.errors.SketchWarning")
@pytest.mark.parametrize("source", SLIPS, ids=lambda source: source.splitlines()[-1].strip())
def test_an_error_has_the_desktops_words_and_its_line_is_marked(student, tmp_path, source):
    file = write(tmp_path, {"mine.py": source}) / "mine.py"
    with pytest.raises(Exception) as caught, play(file) as stage:
        stage.step()
    words = explanation(caught.value).replace(f"{tmp_path}/", "").replace(str(tmp_path), "FOLDER")
    words = words.partition("\nCalled from")[0]
    student.write(source)
    said = student.run().replace("/sketch", "FOLDER")
    assert words in said
    marked = student.page.evaluate("editor.session.getAnnotations().map((one) => one.row + 1)")
    assert int(words.split(":")[1]) in marked


def test_a_sketch_that_has_not_started_refuses_the_calls_that_py5s_does(student, tmp_path):
    # display_density asks the screen, which a test may not have.
    calls = [c for c in every_call() if not re.search("run_sketch|exit_|link|_density|main", c)]
    source = f"""
import py5
def fails(call):
    try:
        eval(call, {{"sketch": py5.Sketch()}})
    except Exception:
        return call
print(*filter(fails, {calls!r}), "The end", sep="\\n")
def draw(): pass
"""
    write(tmp_path, {"mine.py": source})
    real = python("-m", "sketches", "snap", "mine.py", "a.png", cwd=tmp_path).stdout
    student.run()  # An earlier run's canvas must not count.
    student.write(source)
    assert "sketch.frame_rate" in real
    assert student.run().partition("The end")[0] == real.partition("The end")[0]


@pytest.mark.parametrize(
    ("hooks", "right"), [("draw mousePressed", "mouse_pressed"), ("setup Draw", "draw")]
)
def test_a_misspelt_hook_is_warned_of_while_the_sketch_runs(student, hooks, right):
    student.write(in_a_class("\n".join(f"def {hook}(self): pass" for hook in hooks.split())))
    assert "mine.py:4" in student.run() and right in student.text("output")
    assert student.text("status") == "Running mine.py"


@pytest.mark.parametrize(
    "line",
    ["self.load_shape('a.svg')", "py5.Py5Shape", "import tkinter", "import numpy", "input()"],
)
def test_what_only_a_page_lacks_is_called_that(student, line):
    student.write(in_a_class(f"def draw(self):\n    {line}"))
    assert "mine.py:4: " in student.run() and "not available in a web page" in student.text(
        "output"
    )


def test_each_run_is_a_fresh_program(student):
    sketch = (
        "import math, py5, helper\nhelper.runs += 1\nprint(helper.runs, math.pi > 3, py5.PI > 3)\n"
    )
    slips = "math.pi = py5.PI = 0\ndef draw(): pass\n"
    student.have({"mine.py": sketch + slips, "helper.py": "runs = 0"})
    assert [student.run().splitlines()[0] for _ in range(2)] == ["1 True True"] * 2


def test_keys_go_to_the_sketch_only_while_it_has_them(student):
    student.write(in_a_class("def draw(self): pass\ndef key_pressed(self): print(self.key)"))
    student.run()
    student.page.keyboard.press("a")
    type_at_the_end(student, "#b")
    student.page.click("#canvas")
    student.page.keyboard.press("c")
    expect(student.page.locator("#output")).to_have_text("a\nc\n")
    assert student.code.endswith("#b")


@pytest.mark.parametrize("body", ["print(1)", "try: pass\n        except: pass"])
def test_stop_ends_any_loop_and_run_works_again(student, body):
    student.write(in_a_class(f"def setup(self):\n    while True:\n        {body}"))
    student.press("▶ Run")
    expect(student.page.locator("#status")).to_have_text("Running mine.py", timeout=60_000)
    student.page.wait_for_timeout(500)
    student.press("■ Stop")
    expect(student.page.locator("#status")).to_have_text("Stopped.")
    student.write(MINE)
    assert not student.run() and colour_of(student) == (9, 8, 7)


def test_endless_recursion_is_an_ordinary_error(student):
    student.write(in_a_class("@property\ndef x(self): return self.x\ndef draw(self): self.x"))
    assert "RecursionError" in student.run() and "line 4" in student.text("output")


def test_names_complete_with_tab_and_enter_stays_a_new_line(student):
    student.write(in_a_class("def draw(self):\n    pass"))
    type_at_the_end(student, "; self.backg")
    expect(student.page.locator(".ace_autocomplete")).to_contain_text("background")
    student.page.keyboard.press("Tab")
    student.page.keyboard.type("; self.re")
    expect(student.page.locator(".ace_autocomplete")).to_contain_text("rect")
    student.page.keyboard.press("Enter")
    assert "self.background; self.re\n" in student.code


def test_the_keyboard_alone_runs_stops_and_reaches_each_button(student):
    student.page.evaluate("editor.focus()")
    student.page.keyboard.press("F9")
    expect(student.page.locator("#status")).to_have_text("Running mine.py", timeout=60_000)
    student.page.keyboard.press("F10")
    expect(student.page.locator("#status")).to_have_text("Stopped.")
    student.page.keyboard.press("Escape")
    reached = set()
    for _ in range(30):
        student.page.keyboard.press("Tab")
        reached.add(student.page.evaluate("document.activeElement.id"))
    assert {"run", "save", "open", "earlier", "share", "new", "add", "rename", "delete"} <= reached
    assert student.code == MINE


@pytest.mark.parametrize("size", [(1366, 650), (820, 1100), (1024, 700)])
def test_nothing_is_off_the_screen(browser, lessons, size):
    with Student(browser, lessons, size, has_touch=size[0] < 1366) as student:
        student.show("game.py")
        student.run()
        for one in student.page.locator("header button, .bar button, #canvas, #editor").all():
            if one.is_visible():
                expect(one).to_be_in_viewport(ratio=0.99)
        assert student.page.locator("#editor").bounding_box()["height"] > 300


def test_files_come_and_go_and_the_copy_runs_in_the_real_py5(student, tmp_path):
    Image.new("RGB", (90, 60), (1, 200, 3)).save(tmp_path / "my pic.png")
    Image.new("RGB", (9, 9)).save(tmp_path / "fake.png", "WEBP")
    (tmp_path / "words.py").write_text("WORD = 'é'\r\n", "utf-16")
    student.pick("Add a picture or sound", *tmp_path.iterdir())
    expect(student.page.locator("#tabs button")).to_have_count(3, timeout=60_000)
    expect(student.page.locator("#output")).to_contain_text("fake.png is not really a PNG")
    student.show("words.py")
    student.press("Rename")
    for name in ("MINE.py", "../a.py", "texts.py"):  # Only the last will do.
        student.page.get_by_label("Name").fill(name)
        student.page.keyboard.press("Enter")
        student.page.wait_for_timeout(100)
    student.show("mine.py")
    draw = (
        "self.image(self.load_image('images/my_pic.png'), 0, 0); self.save_strings([WORD], 'w.txt')"
    )
    student.write(MINE.replace("self.background(9, 8, 7)", draw) + "\nfrom texts import WORD\n")
    assert not student.run() and colour_of(student) == (1, 200, 3)

    with zipfile.ZipFile(student.download("Save a copy", tmp_path / "copy.zip")) as copy:
        assert set(copy.namelist()) == {"mine.py", "texts.py", "images/my_pic.png", "w.txt"}
        assert copy.read("w.txt").decode() == "é"
        copy.extractall(tmp_path / "real")
    with play(tmp_path / "real/mine.py") as stage:
        stage.step()
        assert stage.screenshot().getpixel((45, 30)) == (1, 200, 3)

    student.have({})
    student.pick("Open", write_zip(tmp_path / "other.zip", {"a.txt": ""}))
    expect(student.page.locator("#output")).to_contain_text("not a zip that has a .py file")
    student.pick("Open", tmp_path / "copy.zip")
    expect(student.page.locator("#tabs button")).to_have_count(4)


def test_a_copy_opens_though_its_first_file_has_another_name(student, tmp_path):
    student.press("Rename")
    student.page.get_by_label("Name").fill("other.py")
    student.page.keyboard.press("Enter")
    student.page.get_by_role("tab", name="other.py").wait_for()
    copy = student.download("Save a copy", tmp_path / "copy.zip")
    student.have({})
    student.pick("Open", copy)
    student.show("other.py")
    assert student.code == MINE
    student.have({"mine.py": MINE})
    assert "There is no other.py to run" in student.run()
    student.page.evaluate("mainPath = settings.starts_with")


def test_a_deleted_file_comes_back_from_history(student):
    type_at_the_end(student, "# precious")
    student.press("Delete")
    student.page.keyboard.press("Enter")
    expect(student.page.locator("#tabs button")).to_have_count(0)
    student.press("History")
    student.page.locator("#question div button").nth(1).click()
    expect(student.page.locator("#tabs button")).to_have_count(1)
    assert student.code.endswith("# precious")


def test_a_shared_page_only_plays_and_a_photo_loses_its_tags(browser, student, tmp_path):
    tags = Image.Exif()
    tags[0x010E] = "taken at home"
    Image.new("RGB", (90, 60), (0, 0, 255)).save(tmp_path / "me.jpg", exif=tags)
    student.pick("Add a picture or sound", tmp_path / "me.jpg")
    student.page.get_by_role("tab", name="me.jpg").wait_for()
    student.show("mine.py")
    student.write(
        MINE.replace("background(9, 8, 7)", "image(self.load_image('images/me.jpg'), 0, 0)")
    )
    game = student.download("Share", tmp_path / "game.html", then="Download")
    with InPage(browser, game, (90, 60)) as shared:
        shared.step(3)
        assert shared.picture().getpixel((45, 30))[2] > 250 and not shared.message
        assert not shared.python("b'at home' in open('images/me.jpg', 'rb').read()")
        assert not shared.page.locator("#editor, #library").count()


def test_work_survives_a_crash_a_move_a_new_export_and_a_restart(browser, tmp_path):
    file = write(tmp_path, {"mine.py": MINE + "import other\n", "other.py": "OLD = 1"}) / "mine.py"
    first = edit_page(file, tmp_path / "a.html")

    def restarted(html):
        options = {"executable_path": shutil.which("chromium"), "offline": True}
        context = browser.browser_type.launch_persistent_context(tmp_path / "profile", **options)
        return Student(browser, html, context=context)

    with restarted(first) as student:
        type_at_the_end(student, "# one")
        student.page.reload()  # At once.
        student.page.wait_for_selector("body.ready")
        type_at_the_end(student, " two")
        wait_until_kept(student)
        with pytest.raises(Error):
            student.page.goto("chrome://crash")
    write(tmp_path, {"other.py": "MENDED = 1", "moved/keep": ""})
    with restarted(edit_page(file, first).rename(tmp_path / "moved/a (1).html")) as student:
        assert student.code.endswith("# one two")
        student.show("other.py")
        assert student.code == "MENDED = 1"


def test_two_tabs_follow_each_other_and_a_race_loses_neither(browser, page):
    with Student(browser, page) as one:
        other = Student(browser, page, context=one.context)
        type_at_the_end(one, "# one")
        expect(other.page.locator("#notice")).to_contain_text("another tab")
        other.page.wait_for_function("() => editor.getValue().endsWith('# one')")
        for tab in (one, other):
            tab.page.evaluate("store.catchUp = async () => false")  # No news comes in time.
        for tab, text in ((one, " first"), (other, " second"), (one, "!")):
            type_at_the_end(tab, text)
            wait_until_kept(tab)
        kept = one.page.evaluate("""async () => Promise.all((await store.versions()).map(
            async (version) => textOf((await store.read(version)).get("mine.py"))))""")
        assert [text.removeprefix(MINE) for text in kept] == ["# one first!", "# one second"]


def test_a_browser_that_keeps_nothing_says_so_first(browser, page, tmp_path):
    with Student(browser, page, script=NO_STORE) as student:
        expect(student.page.get_by_role("dialog")).to_contain_text("will not keep your work")
        student.press("I understand")
        type_at_the_end(student, "# mine")
        assert "Not kept" in student.text("kept")
        with zipfile.ZipFile(student.download("Save a copy", tmp_path / "a.zip")) as copy:
            assert copy.read("mine.py").endswith(b"# mine")


def test_forgetting_leaves_nothing(browser, page):
    with Student(browser, page) as student:
        type_at_the_end(student, "# secret")
        student.press("History")
        student.press("Forget my work here…")
        with student.page.expect_navigation():
            student.press("Forget it")
        student.page.wait_for_selector("body.ready")
        count = "done(store.database.transaction('files').objectStore('files').count())"
        assert student.code == MINE and student.page.evaluate(count) == 0


def test_every_lesson_runs_with_its_exercises_in_view(browser, lessons):
    with Student(browser, lessons) as student:
        for name in LESSONS:
            student.show(f"{name}.py")
            expect(student.page.get_by_role("heading", name=f"{name}.py")).to_be_in_viewport()
            assert "Fix:" not in student.run() and student.text("status") == f"Running {name}.py"
        student.show("testing.py")
        student.press("Test")
        expect(student.page.locator("#output")).to_contain_text("2 passed", timeout=60_000)
        student.write(student.code.replace("< 80", "<= 80"))
        student.press("Test")
        expect(student.page.locator("#output")).to_contain_text(
            "1 failed, 1 passed", timeout=60_000
        )


@pytest.mark.parametrize(
    ("flags", "words"), [([], "add --edit"), (["--edit", "--with", "a"], "every flag but --edit")]
)
def test_the_lessons_take_only_edit(tmp_path, flags, words):
    assert_refused(
        python("-m", "sketches", "web", "lessons", "a.html", *flags, cwd=tmp_path), words
    )
