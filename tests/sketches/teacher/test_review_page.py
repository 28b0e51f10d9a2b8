"""What the review page shows and asks, in real Chromium."""

import contextlib
import itertools
import re
import shutil
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.commands import python
from tests.reviewing import reviewing
from tests.sketches.homework_tools import write
from tests.sketches.teacher.classes import RED, RIGHT
from tests.sketches.teacher.test_grade import table
from tests.sketches.teacher.test_review import agree, go, type_in

SIGNED = RED.replace("class Fish", "# By Bo Wu\nbo_wu = 'Bobby'\nclass Fish")
WORK = {
    "essayed_104_4_essay.txt": "My essay",
    "smithjon_101_1_fish.py": RIGHT,
    "smithjon_LATE_102_2_fish.py": RED,
    "wubo_LATE_103_3_fish.py": SIGNED.replace("self.x += 2", "import wu_bo_tools"),
}
EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Fish Tank (8)
Points Possible,,,,,100
"Smith, Jon",101,0071,jsmith1,A,
"Smith, Jon",102,0072,jsmith2,A,
"Wu, Bo",103,0073,bwu,A,
"Essay, Ed",104,0074,essay,A,
"Ra, Di",105,0075,dra,A,
"""


def grade(tank, home):
    arguments = ("grade", tank, "class", "--out", "out", "--gradebook", "export.csv")
    result = python("-m", "sketches", *arguments, cwd=home)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory, tank):
    home = write(tmp_path_factory.mktemp("page"), {"export.csv": EXPORT})
    write(home / "class", WORK)
    return write(home, {"said.txt": grade(tank, home)})


@pytest.fixture
def out(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "home") / "out"


@pytest.fixture
def review(out, browser):
    """review(page, *flags) starts the command anew, and opens one of its pages."""
    errors = []
    with contextlib.ExitStack() as stack:

        def start(address="review/smithjon_101.html", *flags):
            stack.close()
            start.process, start.root = stack.enter_context(reviewing(out, flags=flags))
            context = browser.new_context(viewport={"width": 1366, "height": 768})
            page = stack.enter_context(context).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(start.root + address)
            return page

        yield start
    assert not errors


def totals(out):
    return {row["id"]: float(row["total"]) for row in table(out / "grades.csv")}


def choose(page, label, value):
    with page.expect_navigation():
        page.get_by_label(label).click()
        page.get_by_label(label).select_option(value)


def test_a_late_penalty_reaches_the_late_once_and_has_its_reason(review, out, tank):
    page, before = review(), totals(out)
    choose(page, "Late", "yes")
    page.keyboard.type("bmA day late\n-10%\n")
    expect(page.locator("#question")).to_contain_text("reaches 2 students, and lowers 1 total by 4")
    page.keyboard.press("Escape")
    expect(page.locator("#saved")).to_have_text("Nothing was changed.")
    assert totals(out) == before
    agree(page, "bm\n\n", "2 students")
    grade(tank, write(out.parent, {"class/radi_LATE_105_5_fish.py": RIGHT}))
    page.reload()
    agree(page, "b1", "reaches 1 student, and lowers 1 total by 10 points")
    type_in(page, "b1", "Nothing was changed")
    assert totals(out) == before | {"102": 36, "103": before["103"] * 0.9, "105": 90}
    assert "<b>-10%</b> <bdi>A day late" in (out / "feedback/radi_105.html").read_text("utf-8")


def test_a_comment_keeps_its_key_and_the_page_says_who_gave_a_mark(review):
    page = review("review/wubo_103.html", "--marker", "Sam")
    type_in(page, "mFirst\n-4\n", "Saved: 'First'")
    type_in(page, "1", "Saved: one comment less")
    type_in(page, "s30\n", "Saved: 1. Swimming")
    go(page, "p", "Jon Smith (102)")
    type_in(page, "mSecond\n-20\n", "Saved: 'Second'")
    page = review("review/wubo_103.html")
    assert page.locator("#comments [data-key]").all_inner_texts() == [
        "1\n-4 First",
        "2\n-20 Second",
    ]
    assert re.match(r"Marked by hand \(Sam, \d+ \w+ \d\d:\d\d\)", page.inner_text("#by-hand-1"))


def test_one_comment_on_two_lines_counts_once_and_follows_them(review, out, tank):
    page = review()
    page.locator("#code pre > span", has_text="+= 2").click()
    type_in(page, "mName it\n-2\n")
    page.locator("#code pre > span", has_text="fill(255").click()
    type_in(page, "1")
    expect(page.locator("#code q")).to_have_count(2)
    grade(tank, write(out.parent, {"class/smithjon_101_1_fish.py": "# More.\n" * 5 + RIGHT}))
    page.goto((out / "feedback/smithjon_101.html").as_uri())
    first, second = page.locator("span:has(+ q)").all_inner_texts()
    assert "+= 2" in first and "fill(255" in second and totals(out)["101"] == 98
    colours = page.locator("pre b").evaluate_all("all => all.map(b => getComputedStyle(b).color)")
    assert len(set(colours)) > 2


def test_a_search_finds_a_number_or_a_login_or_says_that_nobody_matches(review):
    page = review()
    for words, name in [("0073", "Bo Wu"), ("jsmith2", "Jon Smith (102)")]:
        go(page, f"f{words}\n", name)
    with page.expect_navigation():
        page.keyboard.type("fZed\n")
    assert (
        page.inner_text("h1") == "No student matches" and not page.locator("[data-field]").count()
    )
    go(page, "fEssay\n", "Ed Essay")


def test_points_need_their_direction(review, out):
    page = review()
    type_in(page, "mTidy\n2\n", "Not saved. '2' does not say which way it goes")
    expect(page.get_by_label("Its points")).to_be_focused()
    page.keyboard.press("Escape")
    type_in(page, "a10%\n", "Not saved. '10%' does not say which way")
    assert totals(out)["101"] == 100


def test_a_new_comment_is_kept_when_the_marker_goes_on(review, out):
    page = review()
    page.keyboard.type("mTidy\n-1")
    with page.expect_navigation():
        page.click("#next")
    assert totals(out)["101"] == 99


def test_a_comment_that_is_edited_in_another_tab_gives_its_new_points(review, out):
    first = review()
    type_in(first, "mTidy\n-1\n")
    second = first.context.new_page()
    second.goto(f"{review.root}review/smithjon_102.html")
    first.get_by_role("button", name="Edit").press("Enter")
    type_in(first, "\n-5\n", "Saved: 'Tidy' for all who have it")
    type_in(second, "1")
    assert (totals(out)["101"], totals(out)["102"]) == (95, 35)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_everyone_who_needs_a_marker_is_counted_and_can_be_dealt_with(review, out):
    type_in(review("review/smithjon_102.html"), "k")
    page = review("review/smithjon_101.html?name=smith")
    page.keyboard.press("t")
    assert "2 to do outside the filter" in page.inner_text("#waiting summary")
    assert page.locator("#waiting a:visible").all_inner_texts() == [
        "Bo Wu: look",
        "Ed Essay: no work found",
    ]
    page = review("review/wubo_103.html")
    go(page, "t", "Ed Essay")
    assert "essay.txt" in page.inner_text("#warnings")
    type_in(page, "k")
    review.process.send_signal(signal.SIGINT)
    assert "Still to do (1): Bo Wu." in review.process.stdout.read()
    assert "essay.txt" not in (out / "report.html").read_text("utf-8")


def test_the_reason_to_look_stays_in_view_and_nothing_overlaps(review):
    page = review("review/wubo_103.html#step-2")
    page.set_viewport_size({"width": 1366, "height": 420})
    page.evaluate("document.querySelector('#steps').scrollTop = 9999")
    expect(page.locator("#warnings .remark").first).to_be_in_viewport()
    expect(page.locator("[data-key=K]")).to_be_in_viewport(ratio=1)
    count_lines = """dt => { const range = new Range(); range.selectNodeContents(dt);
        return range.getClientRects().length }"""
    heights = [label.evaluate(count_lines) for label in page.locator("dt").all()]
    assert set(heights) == {1}
    for stem in ("smithjon_101", "smithjon_102"):
        page = review(f"review/{stem}.html")
        boxes = [figure.bounding_box() for figure in page.locator("#windows figure").all()]
        assert all(a["x"] + a["width"] <= b["x"] for a, b in itertools.pairwise(boxes))
        assert page.locator("#windows figure").evaluate_all(
            "all => all.every(f => f.scrollWidth <= f.clientWidth + 1)"
        )


def test_two_students_with_one_name_are_told_apart(graded_once):
    report = (graded_once / "out/report.html").read_text("utf-8")
    assert "Jon Smith (101)" in report and "Jon Smith (102)" in report


def test_shares_cover_the_class_once_and_stay_when_someone_joins(review, out, tank):
    def shares():
        pages = (review(f"?share={part} of 2") for part in (1, 2))
        return [set(page.evaluate("state().shown")) for page in pages]

    first, second = shares()
    assert len(first) == len(second) == 2 and not first & second
    grade(tank, write(out.parent, {"class/aaa_105_5_fish.py": RIGHT}))
    assert shares() == [first | {"aaa_105"}, second]


def test_with_names_hidden_no_page_has_one(review, out):
    type_in(review(), "cWell done Jon, ask Bo Wu\n")
    page = review("", "--hide-names")
    for _ in WORK:
        type_in(page, "a+9\n", "Saved: adjust for Student ")
        seen = (
            page.inner_text("body")
            + page.input_value("textarea")
            + page.title()
            + page.url.partition("/review/")[2]
        )
        assert not re.search(r"(?i)\b(jon|smith\w*|bo|bobby|wu|ed|10[1-4])\b|_wu|wu_", seen), seen
        with page.expect_navigation():
            page.keyboard.press("n")
    assert totals(out)["101"] == 109
    assert page.request.get(f"{review.root}report.html").status == 403
    page.get_by_role("link", name="Changes").click()
    expect(page.locator("#changes tr")).to_have_count(5)
    assert not re.search("Smith|Wu|Essay", page.content())


def test_a_spreadsheets_changes_are_listed_and_can_be_undone(review, out):
    page = review()
    write(out, {"marks.csv": "student,id,adjust\nsmithjon,101,-5\nsmithjon,102,-5\n"})
    page.reload()
    assert "the marks from marks.csv for 2 students" in page.inner_text("#notice")
    page.goto(f"{review.root}changes.html")
    assert "Jon Smith (101), adjust: -5" in page.inner_text("#changes")
    page.get_by_role("button", name="Undo").click()
    agree(page, "", "raises 2 totals by 5 points", "Undone")
    assert totals(out)["101"] == 100 and "Undone" in page.inner_text("#changes")


def test_a_digit_that_comes_as_the_page_loads_gives_no_comment(review, out):
    page = review()
    type_in(page, "mTidy\n-1\n")
    before = totals(out)
    press = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: '1', bubbles: true}))"
    page.add_init_script(f"addEventListener('load', () => {press})")
    go(page, "n", "Jon Smith (102)")
    expect(page.locator("#saved")).to_contain_text("while the page was loading")
    assert totals(out) == before
