"""The report and a feedback page, in real Chromium."""

import shutil

import pytest

from tests.commands import python
from tests.sketches.homework_tools import write_zip
from tests.sketches.teacher.classes import RED, RIGHT

SCRIPT = "<script>document.title=1</script><img src=x onerror=document.title=1>"
NAME = '<b>王伟 & "Zoë" <script>'
LOUD = RIGHT.replace("self.x += 2", f"print({SCRIPT!r}); self.x = {SCRIPT!r}")


@pytest.fixture(scope="module")
def graded(tmp_path_factory, tank):
    folder = tmp_path_factory.mktemp("pages")
    works = {"Ann Lee": RIGHT, "Bo Wu": RED, "Cy Ox": RED, NAME: LOUD}
    write_zip(folder / "a.zip", {f"{name}/fish.py": text for name, text in works.items()})
    result = python("-m", "sketches", "grade", tank, "a.zip", "--out", "out", cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, graded):
    """The report, offline, with no rule of ours to stop a script that got through."""
    page = browser.new_page(offline=True, bypass_csp=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((graded / "report.html").as_uri())
    yield page
    assert page.title().startswith("Fish Tank") and page.locator("script").count() == 0
    assert all(url.endswith(".html") or url.startswith("data:") for url in asked)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.set_viewport_size({"width": 420, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


def test_the_report_shows_the_class(page):
    assert page.locator("#steps .rate").all_inner_texts() == ["75%", "50%"]
    counts = page.locator("#spread span:first-child").all_inner_texts()
    assert counts == ["", "", "", "", "2", "", "1", "", "", "", "1"]
    assert page.locator(".group > b").all_inner_texts() == ["2", "1"]
    assert page.locator(".group p").all_inner_texts() == ["Bo Wu, Cy Ox", NAME]
    assert page.locator(".beside h3").all_inner_texts() == [
        "Unlike the solution's (3)",
        "Like the solution's (1)",
    ]
    assert page.locator("figure img").count() == 4


def test_one_switch_hides_the_names(page):
    names = ("Ann Lee", "Bo Wu", "王伟")
    assert all(name in page.inner_text("body") for name in names)
    page.get_by_label("Hide names").check()
    assert not any(name in page.inner_text("body") for name in names)


def test_a_feedback_page_keeps_a_students_text_as_text(page):
    page.locator(".gallery a", has_text="王伟").click()
    assert page.inner_text("#student") == NAME and page.inner_text("#total") == "60 / 100"
    assert page.inner_text("dd.Printed") == SCRIPT
    assert "Passed on its own" in page.inner_text("#step-2")
    assert page.inner_text("#handed-in") == "0 as handed in"
    assert "def swim" in page.inner_text("#step-1 pre") and page.locator("#step-1 .marked").count()
