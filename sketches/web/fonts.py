"""The fonts that a page carries: Processing's own, and DejaVu for Java's general names."""

import importlib.resources
import zipfile
from collections.abc import Collection
from typing import NamedTuple

from sketches.web import downloads
from sketches.web.browser.lettering import DEFAULT_FONT

_FAMILIES = {
    "DejaVuSans": ("sansserif", "dialog", "dejavu sans"),
    "DejaVuSansMono": ("monospaced", "dialoginput", "dejavu sans mono"),
    "DejaVuSerif": ("serif", "dejavu serif"),
}
_BOLD = (".bold", " bold")


class Fonts(NamedTuple):
    """Some font files, by their paths in the page."""

    files: dict[str, bytes]
    names: dict[str, list[str]]  # What a sketch may call each.
    licences: list[str]


def needed_for(texts: Collection[str], *, may_ask_for_others: bool) -> Fonts:
    """Return Processing's font, and each other whose name can be made of a sketch's texts.

    For a font that it lacks, Java uses the one that it calls Dialog.
    """
    with zipfile.ZipFile(str(importlib.resources.files("py5") / "jars/core.jar")) as jar:
        default = jar.read("font/ProcessingSansPro-Regular.ttf")
        licence = jar.read("font/ProcessingSansPro-LICENSE.txt").decode(errors="replace")
    fonts = Fonts(
        {"/fonts/default.ttf": default}, {"/fonts/default.ttf": [DEFAULT_FONT]}, [licence]
    )
    written, wanted = (
        {text.lower() for text in texts} | ({"dialog"} if may_ask_for_others else set()),
        {},
    )
    for file, names in _FAMILIES.items():
        bold = [name + ending for name in names for ending in _BOLD]
        if written.intersection(names):
            wanted[file] = list(names)
        if written.intersection(bold) or (file in wanted and written.intersection(_BOLD)):
            wanted[f"{file}-Bold"] = bold
    if wanted:
        dejavu = downloads.files_of(downloads.DEJAVU)
        fonts.licences.append(dejavu["LICENSE"].decode())
        for file, called in wanted.items():
            fonts.files[f"/fonts/{file}.ttf"] = dejavu[f"ttf/{file}.ttf"]
            fonts.names[f"/fonts/{file}.ttf"] = called
    return fonts
