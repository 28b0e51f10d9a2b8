"""What goes into a page, and what is refused. None of this needs Pyodide or a browser."""

import functools
import hashlib
import http.server
import threading

import pytest

from sketches import SketchError
from sketches.runtime.script import Script
from sketches.web import data_files, downloads, export, names
from sketches.web.data_files import Wishes
from sketches.web.sources import Sources
from tests.commands import ROOT, assert_refused, python
from tests.sketches.homework_tools import fish_tank, write

MODULE_MODE = "import py5\n\ndef setup():\n    {}\n\npy5.run_sketch()\n"
CLASS_MODE = "import py5\nclass A(py5.Sketch):\n    def draw(self):\n        {}\n"
IMPORTED_MODE = "\n\ndef setup():\n    {}\n"


@pytest.mark.parametrize(
    ("form", "line", "what"),
    [
        (MODULE_MODE, "py5.size(9, 9, py5.P3D)", "py5's P3D"),
        (MODULE_MODE, "import pymunk", "the module pymunk"),
        (MODULE_MODE, "import shelve", "the module shelve"),
        (MODULE_MODE, "py5.text(input('Name? '), 0, 0)", "input"),
        (MODULE_MODE, "py5.translate(1, 2, 3)", "py5's translate with 3 arguments"),
        (MODULE_MODE, "py5.load_image('C:/Users/a/cat.png')", "a file by its address or its full"),
        (MODULE_MODE, "import threading", "the module threading"),
        (MODULE_MODE, "from java.awt import Color", "the module java.awt"),
        (MODULE_MODE, "py5.load_image('a.png').mask(None)", "py5's mask"),
        (CLASS_MODE, "self.launch_thread(print)", "py5's launch_thread"),
        (IMPORTED_MODE, "box(9)", "py5's box"),
    ],
)
def test_what_a_page_lacks_is_refused_at_its_line(tmp_path, form, line, what):
    write(tmp_path, {"a.py": form.format(line)})
    with pytest.raises(SketchError, match=rf"a\.py, line 4: A web page does not have {what}"):
        export.page_of(Script(tmp_path / "a.py"), tmp_path / "a.html", Wishes())


def test_a_refusal_names_a_neighbouring_file_and_writes_nothing(tmp_path):
    write(tmp_path, {"a.py": MODULE_MODE.format("import b"), "b.py": "\nimport socket"})
    result = python("-m", "sketches", "web", "a.py", "a.html", cwd=tmp_path)
    assert_refused(result, "b.py, line 2")
    assert not (tmp_path / "a.html").exists()


def test_a_sketchs_own_names_are_not_taken_for_py5s(tmp_path):
    source = CLASS_MODE.format("self.sphere = [1].copy(); print(self.sphere, math.hypot)")
    sources = Sources(write(tmp_path, {"a.py": f"import math\n{source}"}) / "a.py")
    sources.refuse_what_a_page_lacks(has_bare_names=False)
    assert "sphere" in sources.words & names.lacking()


@pytest.mark.parametrize("target", ["hw", "hw/fishtank/tank.py"])
def test_an_assignment_or_its_solution_is_refused(tmp_path, target):
    write(tmp_path / "hw", fish_tank())
    assert_refused(python("-m", "sketches", "web", target, "a.html", cwd=tmp_path), "solution")


def chosen(folder, line, files, **wishes):
    write(folder, {"a.py": CLASS_MODE.format(line), **dict.fromkeys(files, "")})
    paths = {k: v if v is True else [folder / name for name in v] for k, v in wishes.items()}
    return sorted(
        data_files.chosen(folder, Sources(folder / "a.py"), Wishes(**paths), folder / "a.html")
    )


def test_of_the_data_folder_only_pictures_sounds_and_fonts_go_in_unasked(tmp_path):
    media = ["data/cat.png", "data/x/hop.ogg", "images/a.TTF"]
    private = ["data/key.pem", "data/grades.csv", "data/backup.zip", "me.png", "data/.me.png"]
    line = "self.load_image('data/cat.png')\n    def walk(self): self.walk()"
    assert chosen(tmp_path, line, media + private) == media


def test_a_whole_path_goes_in_unless_it_is_left_out(tmp_path):
    line, files = (
        "open('saves/best.txt'), self.load_json('one.json')",
        ["data/one.json", "saves/best.txt"],
    )
    assert chosen(tmp_path, line, [*files, "best.txt", "one.txt"]) == files
    assert chosen(tmp_path, line, files, unwanted=["saves/best.txt"]) == files[:1]


@pytest.mark.parametrize(
    "line",
    [
        "self.load_image(f'{i}.png'), '.csv'",
        "self.load_image(level['boss'])",
        "self.load_image(type(self).__name__.lower() + '.png')",
        "self.load_image(os.path.join(HERE, '%d.png' % i))",
    ],
)
def test_a_name_that_is_worked_out_stops_the_export_until_the_author_answers(tmp_path, line):
    files = ["20240612.png", "2024.csv", "2024/1004.csv"]
    with pytest.raises(
        SketchError, match=r"(?s)line 4.*20240612.png.*--with.*--no-others"
    ) as error:
        chosen(tmp_path, line, files)
    assert ".csv" not in str(error.value)
    assert not set(chosen(tmp_path, line, files, has_no_others=True)) & set(files)
    assert set(chosen(tmp_path, line, files, wanted=files[:1])) & set(files) == {files[0]}


@pytest.mark.parametrize(
    "wishes", [{"wanted": ["no"]}, {"unwanted": ["no"]}, {"has_no_others": True}]
)
def test_a_flag_that_would_do_nothing_is_refused(tmp_path, wishes):
    with pytest.raises(SketchError, match="--"):
        chosen(tmp_path, "pass", [], **wishes)


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("from hw.fishtank import fish", []),
        ("open('hw/assignment.toml')", []),
        ("pass", ["--with", "hw"]),
    ],
)
def test_nothing_of_an_assignment_goes_in_however_it_is_reached(tmp_path, line, flags):
    write(tmp_path / "hw", fish_tank())
    write(tmp_path, {"a.py": CLASS_MODE.format(line)})
    assert_refused(
        python("-m", "sketches", "web", "a.py", "a.html", *flags, cwd=tmp_path), "solution"
    )


def test_a_page_of_the_users_own_stays(tmp_path):
    write(tmp_path, {"index.html": "<p>Mine"})
    assert_refused(
        python("-m", "sketches", "web", "state", "index.html", cwd=tmp_path), "not a page"
    )
    assert (tmp_path / "index.html").read_text() == "<p>Mine"


def test_a_package_with_no_init_is_told_so(tmp_path):
    write(tmp_path, fish_tank() | {"fishtank/images/.keep": ""}).joinpath(
        "assignment.toml"
    ).unlink()
    assert_refused(
        python("-m", "sketches", "web", "fishtank/tank.py", "a.html", cwd=tmp_path), "__init__.py"
    )


def test_a_missing_file_is_looked_for_in_the_sketchs_folder(tmp_path):
    write(tmp_path, {"mine/a.py": "open('words.txt')\n" + MODULE_MODE.format("pass")})
    result = python("-m", "sketches", "snap", "mine/a.py", "a.png", cwd=tmp_path)
    assert_refused(result, f"starts in {tmp_path / 'mine'}")


def test_the_manuals_table_of_names_is_that_of_the_code():
    assert names.table() in (ROOT / "docs/web.md").read_text("utf-8")


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A package on a CDN of the test's own, with no npm and an empty cache."""
    write(tmp_path, {"cdn/a.js": "right"})
    monkeypatch.setenv("SKETCHES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("shutil.which", lambda name: None)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "cdn")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hashes = {"a.js": hashlib.sha256(b"right").hexdigest()}
        yield downloads.Package("thing", "1", f"http://127.0.0.1:{server.server_port}/", hashes)
        server.shutdown()


def test_a_download_is_fetched_once_and_again_if_its_copy_is_damaged(served, tmp_path):
    assert downloads.files_of(served) == {"a.js": b"right"}
    write(tmp_path, {"cache/thing-1/a.js": "damaged"})
    assert downloads.files_of(served) == {"a.js": b"right"}
    (tmp_path / "cdn/a.js").unlink()
    assert downloads.files_of(served) == {"a.js": b"right"}


@pytest.mark.parametrize(("content", "words"), [("other", "not the ones"), (None, "404")])
def test_a_failed_download_says_how_to_copy_it(served, tmp_path, content, words):
    write(tmp_path, {"cdn/a.js": content}) if content else (tmp_path / "cdn/a.js").unlink()
    with pytest.raises(SketchError, match=rf"(?s){words}.*another machine.*thing-1"):
        downloads.files_of(served)
    assert not (tmp_path / "cache/thing-1").exists()
