"""The manual's links lead somewhere, and its code runs."""

import doctest
import re

import pytest

from sketches.headless import play
from tests.commands import ROOT, python

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def code_blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["checkers.md", "from-java.md"])
def test_transcripts(page):
    results = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_the_example_sketch_passes_its_example_test(tmp_path):
    [sketch], [test] = code_blocks("your-own-sketch.md"), code_blocks("testing.md")
    (tmp_path / "dots.py").write_text(sketch)
    (tmp_path / "test_dots.py").write_text(test)
    result = python("-m", "pytest", cwd=tmp_path, env={"PYTEST_ADDOPTS": None})
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


@pytest.mark.parametrize("page", ["../README.md", "from-java.md"])
def test_the_first_sketch_runs_in_py5_alone(page, tmp_path):
    [sketch] = code_blocks(page)
    assert "sketches" not in sketch and ".run_sketch()" in sketch
    (tmp_path / "first.py").write_text(sketch)
    with play(tmp_path / "first.py") as stage:
        stage.step()
        before = stage.screenshot()
        stage.click(30, 30)
        assert stage.screenshot() != before
