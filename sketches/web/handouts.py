"""The handout that an editor's page shows beside the code, in HTML."""

import ast
import mimetypes
import re
import urllib.parse
from pathlib import Path

from markdown_it import MarkdownIt

from sketches.homework import first_day
from sketches.homework.model.check_suite import CheckSuite
from sketches.web.assembly import as_text

_FOR_A_DESKTOP = re.compile(
    r"^## (?:Set up|In an editor)\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL
)
_IN_A_PAGE = """\
## How to work

**Run** starts your program. **Check** gives your score, and says what to fix first. When you have
finished, **Hand in** downloads `hand-in.zip`, which you upload to your course's site.
Click a file's name in a step to open that file, or to create it.

{where}

{earning}

"""
_ABOUT_THE_LESSONS = """\
# The PApplet pattern

Each tab is a lesson. Press **Run**, and then try its exercises. The X-ray is not in this page: it
is on your lecturer's screen.
"""


def of_homework(handout: str, suite: CheckSuite, folder: Path) -> str:
    """Return a starter's handout, with a page's own words in place of those on setting up."""
    words = _IN_A_PAGE.format(
        where=first_day.where_code_goes(suite), earning=first_day.how_points_are_earned(suite)
    )
    first, *rest = _FOR_A_DESKTOP.split(handout)
    markdown = _markdown()
    tokens = markdown.parse(first + words + "".join(rest))
    for image in (t for token in tokens for t in token.children or () if t.type == "image"):
        file = (folder / urllib.parse.unquote(str(image.attrs["src"]))).resolve()
        kind = mimetypes.guess_type(file)[0] or ""
        if kind.startswith("image/") and file.is_relative_to(folder.resolve()) and file.is_file():
            image.attrs["src"] = f"data:{kind};base64,{as_text(file.read_bytes())}"
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def of_lessons(source: dict[str, str]) -> str:
    """Return each lesson's docstring, less the commands for a terminal."""
    sections = [_ABOUT_THE_LESSONS]
    for number, (file, text) in enumerate(source.items(), 1):
        words = re.sub(
            r"^(Run|Test): .*\n", "", ast.get_docstring(ast.parse(text)) or "", flags=re.M
        )
        words = re.sub(r"^(\w+:)", r"\n**\1**", words, flags=re.MULTILINE)
        sections.append(f"## {number}. `{file}`\n\n{words}\n")
    return str(_markdown().render("\n".join(sections)))


def _markdown() -> MarkdownIt:
    return MarkdownIt("js-default")  # With this preset, HTML in the text stays text.
