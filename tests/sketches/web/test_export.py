"""What goes into a page, and what is refused. None of this needs Pyodide or a browser."""

import functools
import hashlib
import http.server
import threading

import pytest

from sketches import SketchError
from sketches.runtime.script import Script
from sketches.web import data_files, downloads, export, names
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
        (MODULE_MODE, "import numpy", "the module numpy"),
        (MODULE_MODE, "import threading", "the module threading"),
        (MODULE_MODE, "from java.awt import Color", "the module java.awt"),
        (MODULE_MODE, "py5.create_font('Papyrus', 9)", "the font Papyrus"),
        (MODULE_MODE, "py5.load_image('a.png').load_pixels()", "py5's load_pixels"),
        (MODULE_MODE, "py5.load_image('a.png').copy(0, 0, 4, 4, 4, 4, 4, 4)", "py5's copy of"),
        (CLASS_MODE, "self.launch_thread(print)", "py5's launch_thread"),
        (IMPORTED_MODE, "box(9)", "py5's box"),
    ],
)
def test_what_a_page_lacks_is_refused_at_its_line(tmp_path, form, line, what):
    write(tmp_path, {"a.py": form.format(line)})
    with pytest.raises(SketchError, match=rf"a\.py, line 4: A web page does not have {what}"):
        export.page_of(Script(tmp_path / "a.py"))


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


def test_only_the_files_that_the_sketch_names_are_taken(tmp_path):
    used = ["data/Level 2.txt", "pics/frame07.png", "pics/hero.png", "tiles/grass.gif", "x.ttf"]
    unused = ["diary.txt", "pics/me.png", "venv/x.ttf", ".env", "grades.csv"]
    write(tmp_path, dict.fromkeys(used + unused, ""))
    texts = [
        "Level %d.txt",
        "pics\\frame",
        ".png",
        "hero",
        "tiles",
        "*.gif",
        "x.ttf",
        ".env",
        "csv",
    ]
    assert sorted(data_files.used(tmp_path, texts, words=[])) == used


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
