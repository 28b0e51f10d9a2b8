"""The report, the projector's page, a review and a feedback page, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.commands import python
from tests.sketches.homework_tools import write_zip
from tests.sketches.teacher.classes import RED, RIGHT

SCRIPT = "<script>document.title=1</script><img src=x onerror=document.title=1>"
NAME = '<b>王伟 & "Zoë" <script>'
LOUD = RIGHT.replace("self.x += 2", f"print({SCRIPT!r}); self.x = {SCRIPT!r}")
SIGNED = RED.replace(
    "        self.processing.fill",
    "        bo_wu = 'by Bobby'  # Bo Wu\n        self.processing.fill",
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory, tank):
    folder = tmp_path_factory.mktemp("pages")
    works = {"Ann Lee": RIGHT, "Bo Wu": SIGNED, "Cy Ox": RED, NAME: LOUD}
    works |= {
        "Di Ra": RIGHT.replace("60, 30)", "60, 30))"),
        "Ed Fox": RIGHT.replace("60, 30)", "61, 30)"),
    }
    files = {f"{name}/fish.py": text for name, text in works.items()}
    write_zip(folder / "a.zip", files | {"Flo Gray/essay.txt": ""})
    result = python("-m", "sketches", "grade", tank, "a.zip", "--out", "out", cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder / "out"


@pytest.fixture
def page(browser, graded):
    """The report, offline, with no rule of ours to stop a script that got through."""
    page = browser.new_page(offline=True, bypass_csp=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((graded / "report.html").as_uri())
    yield page
    assert page.title().startswith("Fish Tank")
    assert page.locator("script").count() == ("/review/" in page.url)
    assert all(url.startswith(("file:", "data:")) for url in asked)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.set_viewport_size({"width": 420, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


def press_enter_on(page, locator):
    """Reach a link with Tab alone, and follow it."""
    for _ in range(80):
        if locator.evaluate("element => element === document.activeElement"):
            page.keyboard.press("Enter")
            page.wait_for_load_state()
            return
        page.keyboard.press("Tab")
    raise AssertionError("Tab never gets there.")


@pytest.mark.long
def test_the_report_shows_the_class(page):
    assert page.locator("#steps .rate").all_inner_texts() == ["5 of 6", "3 of 6"]
    counts = page.locator("#spread span:first-child").all_inner_texts()
    assert counts == ["1", "", "", "", "3", "", "1", "", "", "", "2"]
    assert page.locator(".group h3 b").all_inner_texts() == ["2 students", "1 student", "1 student"]
    assert "Di Ra: fish.py cannot be imported" in page.inner_text("#warnings")
    assert page.locator(".list em").all_inner_texts() == [*["look"] * 5, "no work found"]


@pytest.mark.long
def test_a_window_that_is_one_pixel_off_is_not_called_the_same(page):
    assert "Ed Fox" in page.inner_text(".gallery") and "Ann Lee" not in page.inner_text(".gallery")


def test_a_bar_leads_to_its_students(page):
    press_enter_on(page, page.locator("#spread a").nth(4))
    expect(page.locator(".who:visible a")).to_have_text(["Bo Wu", "Cy Ox", "Di Ra"])
    page.locator("#steps a").first.click()
    expect(page.locator(".who:visible a")).to_have_text([NAME])


def test_one_click_compares_a_window_and_a_key_goes_on(page):
    press_enter_on(page, page.locator(".gallery a", has_text="Bo Wu"))
    expect(page.locator("#student")).to_have_text("Bo Wu")
    boxes = [page.locator(name).bounding_box() for name in ("#theirs", "#solution", "#difference")]
    assert len({round(box["width"]) for box in boxes}) == 1
    assert boxes[0]["y"] == boxes[1]["y"] and "fill(255, 0, 0)" in page.inner_text("#code")
    assert "python -m sketches review" in page.inner_text("#how-to-mark")
    page.keyboard.press("n")
    expect(page.locator("#student")).to_have_text("Cy Ox")


def test_the_projectors_page_holds_no_name_and_shows_each_wrong_line_on_one_screen(page):
    press_enter_on(page, page.get_by_text("For the projector"))
    page.wait_for_url("**/projector.html")
    page.set_viewport_size({"width": 1280, "height": 720})
    first, second, third = page.locator(".slide").all()
    assert "fill(255, 0, 0)" in first.inner_text() and not first.locator(".marked").count()
    assert "passes once Fish.draw is right" in first.inner_text()
    assert [slide.locator(".marked").last.inner_text().strip() for slide in (second, third)] == [
        "if self.x > self.processing.width:",
        "self.processing.ellipse(self.x, self.y, 60, 30))",
    ]
    assert {slide.bounding_box()["height"] for slide in page.locator(".slide").all()} == {720}
    text = re.sub(r'"data:[^"]*"', "", page.content())
    assert not re.search(r"(?i)\b(ann|lee|bobby|wu|cy|ox|fox|flo)\b|王伟|review/|onerror", text)
    assert page.locator(".gallery figcaption").all_inner_texts() == ["The solution", "2 students"]


def test_a_student_with_no_work_is_told_so_in_a_whole_sentence(page, graded):
    page.goto((graded / "feedback/Flo_Gray.html").as_uri())
    assert page.locator("body > p").inner_text().startswith("No work was found. What was handed in")


def test_on_a_phone_nothing_wraps_or_covers_a_heading(page):
    page.set_viewport_size({"width": 360, "height": 700})
    labels = page.locator("#spread .soft").all()
    assert len({label.bounding_box()["height"] for label in labels}) == 1
    page.get_by_role("link", name="What to teach again").click()
    box = page.locator("#again").bounding_box()
    assert page.evaluate(f"document.elementFromPoint(30, {box['y'] + 9}).id") == "again"


def test_a_feedback_page_keeps_a_students_text_as_text(page):
    page.locator(".list a", has_text="王伟").click()
    page.get_by_text("Their feedback").click()
    assert page.inner_text("#student") == NAME and page.inner_text("#total") == "60 / 100"
    assert page.inner_text("dd.Printed") == SCRIPT
    assert "This step is right, and has its points" in page.inner_text("#step-2")
    assert "as a whole earns 0" in page.inner_text(".about-total")
    assert "def swim" in page.inner_text("#step-1 pre") and page.locator("#step-1 .marked").count()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate(
        "(code => code.scrollWidth == code.clientWidth)(document.querySelector('pre'))"
    )
