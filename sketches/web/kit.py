"""Gather what a page needs of py5 and of other people's work."""

import io
import sys
import sysconfig
import zipfile
from collections.abc import Collection
from pathlib import Path

from PIL import ImageColor

from sketches.runtime import internals
from sketches.web import downloads, fonts, names
from sketches.web.assembly import Kit, packed

_ABOUT_PYODIDE = """\
It also holds Pyodide {version}, unchanged, under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.
Pyodide is built with Emscripten, under the MIT licence
(https://github.com/emscripten-core/emscripten/blob/main/LICENSE).
It includes Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python's licence, and those of the libraries in it, are at https://docs.python.org/3/license.html.
The licences of Python and of the page's fonts follow."""


def gathered(texts: Collection[str], *, may_ask_for_fonts: bool, has_numpy: bool) -> Kit:
    """Return a kit with each font that the texts name."""
    carried = fonts.needed_for(texts, may_ask_for_others=may_ask_for_fonts)
    settings = {
        "constants": names.constants(),
        "colours": {
            name: "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))
            for name in ImageColor.colormap
        },
        "forms": names.forms(),
        "py5_names": sorted(internals.public_names()),
        "fonts": carried.names,
    }
    parts = downloads.files_of(downloads.PYODIDE)
    about_pyodide = _ABOUT_PYODIDE.format(version=downloads.PYODIDE.version)
    licences = [about_pyodide, *_pythons_licence(), *carried.licences]
    if has_numpy:
        [parts["numpy"]] = downloads.files_of(downloads.NUMPY).values()
        licences.append(_numpys_licence(parts["numpy"]))
    in_parts = {name: packed(content) for name, content in parts.items()}
    return Kit(settings, carried.files, in_parts, "\n\n\n".join(licences))


def _pythons_licence() -> list[str]:
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    return [path.read_text("utf-8", "replace") for path in places if path.is_file()][:1]


def _numpys_licence(content: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(content)) as wheel:
        name = min((n for n in wheel.namelist() if n.endswith("/LICENSE.txt")), key=len)
        return f"It also holds NumPy.\n\n{wheel.read(name).decode()}"
