"""Mark a class in real Chromium, and lose no mark to a kill, a second tab or a spreadsheet."""

import json
import re
import shutil
import signal
import sys
import urllib.error
import urllib.request
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from sketches.teacher.marking.storage import out_folder
from tests.commands import assert_refused, python
from tests.reviewing import reviewing
from tests.sketches.homework_tools import fish_tank, write
from tests.sketches.teacher.classes import GRADEBOOKS, RED, RIGHT
from tests.sketches.teacher.desks import with_cell
from tests.sketches.teacher.test_grade import table
from tests.sketches.teacher.test_marks import GRADE, STYLE
from tests.sketches.teacher.test_pages import SCRIPT

ROSTER = "name,canvas_user_id,group_name\nBo Wu,103,Otters\nDi Ra,105,Otters\n"
WORK = {
    "díazzoë_LATE_102_2_fish.py": f"{RED}# {SCRIPT}\n",
    "leeann_101_1_fish.py": RIGHT,
    "otters_103_3_fish.py": RED,
}


def grade(home):
    result = python("-m", "sketches", *GRADE, "--groups", "roster.csv", cwd=home)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("review"), fish_tank()
    write(folder / "hw", files | {"assignment.toml": files["assignment.toml"] + STYLE})
    export = GRADEBOOKS["Canvas"].format("", "", "").replace("20.00", "125")
    write(folder / "class", WORK)
    grade(write(folder, {"export.csv": export, "roster.csv": ROSTER}))
    return folder


@pytest.fixture
def out(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "home") / "out"


@pytest.fixture
def served(out):
    with reviewing(out) as (process, address):
        yield process, address


@pytest.fixture
def new_tab(browser, served):
    context, errors = browser.new_context(viewport={"width": 1366, "height": 768}), []

    def new_tab(address=""):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(served[1] + address)
        return page

    yield new_tab
    context.close()
    assert not errors


def type_in(page, keys, says="Saved"):
    if keys[:1].isdigit():
        page.wait_for_function("() => performance.now() > digitsCountFrom")
    page.keyboard.type(keys)
    expect(page.locator("#saved")).to_have_text(re.compile(f"^{says}"))


def agree(page, keys, asks, says="Saved"):
    page.keyboard.type(keys)
    expect(page.locator("#question[open] p")).to_contain_text(asks)
    type_in(page, "\n", says)


def go(page, keys, name):
    with page.expect_navigation():
        page.keyboard.type(keys)
    expect(page.locator("#student")).to_have_text(name)


def uploaded(out):
    return {row["Student"]: row["Fish Tank (8)"] for row in table(out / "upload.csv")[1:]}


def test_mark_a_class_by_keyboard_alone_and_kill_the_server(out, served, new_tab):
    page = new_tab()
    expect(page.locator("#student")).to_have_text("Bo Wu")
    assert page.inner_text("#position") == "1 of 4" and "Di Ra" in page.inner_text("#group")
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    type_in(page, "s20\n", "Saved: 3. Style for 2 students")
    page.keyboard.press("l")
    page.keyboard.press("ArrowDown")
    line = page.inner_text(".picked i")
    type_in(page, "mName the colour\n-2\n", "Saved: 'Name the colour' for 2")
    type_in(page, "k")
    type_in(page, "ga+3\n", "Saved: adjust for Bo Wu")
    go(page, "t", "Zoë Díaz")
    type_in(page, "k")
    type_in(page, "1")
    type_in(page, f"s7,5\nc{SCRIPT}\n", "Saved: comment")
    assert page.inner_text("#total") == "45.5 / 125" and SCRIPT in page.inner_text("#code")
    go(page, "s10\nt", "Ann Lee")  # The page waits for the save before it goes on.
    type_in(page, "s25\n")
    with page.expect_navigation():
        for key in ("f", "Tab", "Tab", "Tab", "ArrowDown"):
            page.keyboard.press(key)
    expect(page.get_by_label("Late")).to_be_focused()
    agree(page, "\nbmLate\n-10%\n", "reaches 1 student, and lowers 1 total by 4.8 points")
    page.get_by_role("button", name="Edit").first.press("Enter")
    agree(page, "\n-4\n", "reaches 3 students, and lowers 3 totals by 1.8 to 2 points")
    served[0].kill()

    assert uploaded(out) == {"Lee, Ann": "125", "Díaz, Zoë": "41.4", "Wu, Bo": "59", "Ra, Di": "56"}
    assert not (out / "feedback.zip").exists()
    type_in(page, "a+1\n", "Not saved. The command `review` has stopped")
    page = page.context.new_page()
    page.goto((out / "feedback/Di_Ra_105.html").as_uri())
    assert page.inner_text("q") == "-4 Name the colour" and page.inner_text("#total") == "56 / 125"
    assert page.locator(".marked i").first.inner_text() == line
    page.goto((out / "feedback/díazzoë_102.html").as_uri())
    assert page.inner_text("#comment") == SCRIPT and page.title() == "Fish Tank: Zoë Díaz"
    assert page.locator(".comment").all_inner_texts()[1:] == ["-4 Name the colour", "-10% Late"]
    before = uploaded(out)
    assert "(0 checked anew)" in grade(out.parent) and uploaded(out) == before


def test_a_bad_mark_keeps_the_teacher_there_and_undo_finds_its_student(out, new_tab):
    page = new_tab("review/leeann_101.html#step-2")
    type_in(page, "s26\n", "Not saved. '26' is not a mark")
    page.click("#next")
    expect(page.locator("#step-3 input")).to_be_focused()
    page.keyboard.press("Escape")
    type_in(page, "s21\n")
    go(page, "n", "Bo Wu")
    go(page, "u", "Ann Lee")
    assert page.inner_text("#saved") == "Undone: 3. Style for Ann Lee." and uploaded(out) == {}
    type_in(page, "u", "Not saved. There is nothing to undo")


def test_two_tabs_never_overwrite_each_other_in_silence(out, new_tab):
    first, second = new_tab("review/leeann_101.html"), new_tab("review/leeann_101.html")
    second.keyboard.type("s9")
    type_in(first, "s21\n")
    type_in(second, "\n", "Not saved. Another tab, marker or spreadsheet has changed this to '21'")
    assert uploaded(out) == {"Lee, Ann": "121"}
    type_in(second, "\n")
    assert uploaded(out) == {"Lee, Ann": "109"}


@pytest.mark.parametrize("reader", ["review", "grade"])
def test_a_spreadsheet_that_saves_an_older_copy_loses_no_mark(out, served, new_tab, reader):
    older = (out / "marks.csv").read_bytes()
    page = new_tab("review/leeann_101.html")
    type_in(page, "s21\na-1\n", "Saved: adjust")
    if reader == "grade":
        served[0].kill()
    write(
        out,
        {
            "marks.csv": with_cell(
                with_cell(older, "leeann", "adjust", "-5"), "díazzoë", "3. Style", "3"
            )
        },
    )
    if reader == "grade":
        said = grade(out.parent)
    else:
        page.reload()
        said = page.inner_text("#notice") + page.inner_text("#warnings")
    assert "saved from an earlier version" in said
    assert re.search(r"gave '-1' \(\w+, .*\) and '-5' \(marks.csv, ", said)
    assert uploaded(out) == {"Lee, Ann": "116", "Díaz, Zoë": "43"}
    if reader == "review":
        page.keyboard.press("Escape")
        assert page.inner_text("#status") == "look"
        type_in(page, "k")
        assert page.inner_text("#status") == "ok"


def test_a_grade_at_the_same_time(out, new_tab):
    page = new_tab("review/leeann_101.html")
    with out_folder.opened(out):
        type_in(page, "s21\n", "Not saved. Another run of `grade`")
    write(out.parent / "class", {"leeann_101_1_fish.py": RED})
    grade(out.parent)
    type_in(page, "\n")
    assert uploaded(out) == {"Lee, Ann": "61"}


@pytest.mark.long
def test_an_open_page_follows_a_regrade_and_a_new_export(out, new_tab):
    page = new_tab("review/leeann_101.html")
    export = out.parent / "export.csv"
    export.write_text(export.read_text("utf-8").replace("A,5.00,,", "A,5.00,EX,"), "utf-8")
    grade(out.parent)
    type_in(page, "s21\n")
    assert uploaded(out) == {} and "Ann Lee: The gradebook says EX" in page.inner_text("#notice")
    page.keyboard.press("Escape")

    grade(write(out.parent, {"class/leeann_101_1_fish.py": RED}))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#step-2 input")).to_have_attribute("placeholder", "0")
    assert "looked different" in page.inner_text("#step-2")
    type_in(page, "s22\n", "Saved: 3. Style")
    assert page.inner_text("#total") == "62 / 125"


@pytest.mark.long
def test_only_looking_at_new_work_clears_look_and_that_can_be_undone(out, new_tab):
    type_in(new_tab("review/leeann_101.html"), "s21\n")
    grade(write(out.parent, {"class/leeann_101_1_fish.py": RED}))
    page = new_tab("review/leeann_101.html")
    for keys, asks, says, status, total in [
        ("bmHard\n+1\n", "raises 4 totals by 1 point", "Saved: 'Hard' for 4", "look", "62"),
        ("k", "", "Saved: you have looked", "ok", "62"),
        ("u", "", "Undone: you have looked", "look", "62"),
        ("u", "lowers 4 totals", "Undone: 'Hard' for 4", "look", "61"),
    ]:
        agree(page, keys, asks, says) if asks else type_in(page, keys, says)
        assert (page.inner_text("#status"), page.inner_text("#total")) == (status, f"{total} / 125")


def test_a_group_mark_does_not_go_over_a_members_own_unseen(out, new_tab):
    first, second = new_tab("review/Bo_Wu_103.html"), new_tab("review/Di_Ra_105.html")
    type_in(first, "s20\n")
    second.reload()
    type_in(second, "ga-5\n", "Saved: adjust for Di Ra")
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.locator("#group")).to_contain_text("Their marks differ")
    type_in(first, "a+2\n", "Saved: adjust for Bo Wu")
    assert uploaded(out) == {"Wu, Bo": "62", "Ra, Di": "55"}


def test_an_edited_comment_counts_once_and_undo_gives_back_its_key(out, new_tab):
    page = new_tab("review/leeann_101.html")
    type_in(page, "s20\nmA\n-2\n", "Saved: 'A'")
    page.get_by_role("button", name="Edit").press("Enter")
    type_in(page, "\n-5\n", "Saved: 'A'")
    expect(page.locator("#total")).to_have_text("115 / 125")
    type_in(page, "u", "Undone")
    assert page.locator("#comments li span:first-of-type").first.inner_text().startswith("-2 A\n")
    type_in(page, "mB\n-2\n", "Saved: 'B'")
    page.get_by_role("button", name="Edit").last.press("Enter")
    page.locator("#new-comment [name=text]").fill("A")
    type_in(page, "\n\n", "Saved: 'A'")
    assert uploaded(out) == {"Lee, Ann": "118"}


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_leaves_every_file_with_the_marks(out, served, new_tab):
    type_in(new_tab("review/leeann_101.html"), "s21\n")
    served[0].send_signal(signal.SIGINT)
    assert served[0].wait(20) == 0
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert b"121 / 125" in archive.read("feedback_101_1_feedback.py")
    assert "121 / 125" in (out / "review/leeann_101.html").read_text("utf-8")


def test_only_the_teachers_own_page_is_answered(out, served):
    process, address = served
    body = json.dumps(
        {"action": "set", "students": ["leeann_101"], "name": "adjust", "text": "+1"}
    ).encode()

    def status(url, data=None, **headers):
        headers = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return opener.open(urllib.request.Request(url, data, headers)).status
        except urllib.error.HTTPError as error:
            return error.code

    before, change = (out / "marks.csv").read_bytes(), f"{address}review/change"
    assert status(f"{address[:-3]}/report.html") == 403
    assert status(change, body, Origin="http://other.test") == 403
    assert status(change, body, Sec_Fetch_Site="cross-site") == 403
    assert status(change, body, Host="other.test") == 400
    assert status(change, body, Content_Type="text/plain") == 415
    assert status(change, b'{"action": []}') == 400
    assert status(f"{address}feedback/..%2Fmarks.csv") == 404
    assert (out / "marks.csv").read_bytes() == before
    assert status(change, body) == status(f"{address}report.html") == 200
    sockets = psutil.Process(process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_the_browsers_command_line_has_an_address_that_works_once(out, browser):
    with reviewing(out, BROWSER="echo %s") as (process, address), browser.new_page() as page:
        opened = next(line.strip() for line in process.stdout if line.startswith("http"))
        assert address.split("/")[3] not in opened
        assert page.goto(opened).status == 200 and page.url.startswith(f"{address}review/")
        assert page.reload().status == 200
        assert page.goto(opened).status == 403


def test_a_folder_that_grade_did_not_write_is_refused(tmp_path):
    assert_refused(python("-m", "sketches", "review", tmp_path), "not a folder that `grade` wrote")
    assert not list(tmp_path.iterdir())
