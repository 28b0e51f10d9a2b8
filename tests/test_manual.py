"""The manual's links lead somewhere, and its code runs."""

import doctest
import re

import pytest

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
    sketch, test = code_blocks("your-own-sketch.md")[:2]
    (tmp_path / "dots.py").write_text(sketch)
    (tmp_path / "test_dots.py").write_text(test)
    result = python("-m", "pytest", cwd=tmp_path, env={"PYTEST_ADDOPTS": None})
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
