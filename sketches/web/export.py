"""Make the page of a sketch."""

import base64
import gzip
import hashlib
import html
import io
import json
import os
import platform
import posixpath
import re
import string
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor

from sketches.errors import SketchError, problem
from sketches.runtime import artwork, internals, paths
from sketches.runtime.modes import Mode
from sketches.runtime.script import Script
from sketches.source.decoding import read_source
from sketches.source.syntax import last_name
from sketches.web import data_files, downloads, fonts, names
from sketches.web.browser.sketch import FOLDER
from sketches.web.data_files import Wishes
from sketches.web.sources import Sources

MOST_BYTES = 50_000_000  # Of the sketch's own files.

_HERE = Path(__file__).parent
_SECONDS_FOR_A_FRAME = 60
_TAKES_KEYS = {"key_pressed", "key_released", "key_typed", "key", "key_code", "is_key_pressed"}
_NOTICES = """\
This page was made with papplet-classroom. It holds these files of the sketch's:

{files}

It also holds Pyodide {version}, unchanged, under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.
Pyodide is built with Emscripten, under the MIT licence
(https://github.com/emscripten-core/emscripten/blob/main/LICENSE).
It includes Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python's licence, and those of the libraries in it, are at https://docs.python.org/3/license.html.
The licences of Python and of the page's fonts follow."""


class Page(NamedTuple):
    """An HTML file, and the names of the sketch's files in it."""

    content: bytes
    files: list[str]


def page_of(script: Script, out: Path, wishes: Wishes, hint: str = "") -> Page:
    """Return a sketch's page, or raise a SketchError that says why it can have none."""
    game = _game_of(script, out)
    _refuse_a_solution([script.file])
    sources = Sources(script.file)
    sources.refuse_what_a_page_lacks(has_bare_names=script.mode is not Mode.PYTHON)
    _refuse_a_solution(sources.trees)
    data = data_files.chosen(script.folder, sources, wishes, out)
    _refuse_a_solution(data.values())
    if sum(path.stat().st_size for path in data.values()) > MOST_BYTES:
        cause = f"The sketch's files are over {MOST_BYTES // 10**6} MB: {', '.join(data)}."
        raise problem(
            cause, "make its images and sounds smaller, or leave some out with --without."
        )
    own, ours = _split(sources, script.file)
    own |= {name: data_files.content_of(path) for name, path in data.items()}
    main, words = _name_in_the_page(script.file, sources), sources.words
    first_frame = _first_frame(own, main, script)
    asks_for_fonts = any(last_name(call.func) == "create_font" for _, call in sources.calls())
    texts = sources.texts if "create_font" in words else ()
    carried = fonts.needed_for(texts, may_ask_for_others=asks_for_fonts)

    files = {_path_of(name): content for name, content in own.items()} | carried.files
    files |= {f"/py5/{name}": content for name, content in ours.items()}
    has_pixels = any(word.endswith("pixels") for word in words)
    settings = {
        "game": game,
        "file": main,
        "package": ".".join(main.split("/")[:-1]),
        "mode": script.mode.name,
        "class": script.class_name or "",
        "constants": names.constants(),
        "colours": {
            name: "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))
            for name in ImageColor.colormap
        },
        "forms": names.forms(),
        "py5_names": sorted(internals.public_names()),
        "fonts": carried.names,
        "has_pixels": has_pixels,  # Then it must have as many as in a window.
        "sizes": {}
        if has_pixels
        else _use_large_artwork(files, {n: data[n] for n in data.keys() & sources.texts}),
        "versions": {_path_of(name): zlib.crc32(content) for name, content in own.items()},
        "takes_keys": not _TAKES_KEYS.isdisjoint(words),
        "takes_arrows": "key_code" in words
        and not words.isdisjoint({"UP", "DOWN", "LEFT", "RIGHT"}),
        "takes_tab": "TAB" in words or "\t" in sources.texts,
        "takes_the_wheel": "mouse_wheel" in words,
        "has_exiting": "exiting" in words,
    }
    parts = {"files": json.dumps({path: _base64(data) for path, data in files.items()}).encode()}
    parts |= downloads.files_of(downloads.PYODIDE)
    if sources.imports_numpy or any("np_pixels" in word or "numpy" in word for word in words):
        [parts["numpy"]] = downloads.files_of(downloads.NUMPY).values()
    listed = "\n".join(f"  {name}" for name in sorted(own))
    notices = _NOTICES.format(files=listed, version=downloads.PYODIDE.version)
    notices = "\n\n\n".join(
        [notices, *_pythons_licence(), *carried.licences, *_numpys_licence(parts)]
    )
    blanks = {"title": _title_of(script), "game": game, "hint": hint, "notices": notices}
    blanks["settings"] = json.dumps(settings)
    return Page(_html(blanks, first_frame, parts), sorted(own))


def _game_of(script: Script, out: Path) -> str:
    """Return the name under which a browser keeps the game's saved files. A new export keeps it."""
    start = b""
    if out.is_file():
        with out.open("rb") as file:
            start = file.read(2_000_000)
    if start and b"This page was made with papplet-classroom." not in start:
        raise problem(
            f"{out} exists, and is not a page that this command made.", "give another name."
        )
    earlier = re.search(rb'<html lang="en" data-game="(\w+)-(\w+)"', start)
    name = f"{zlib.crc32(script.file.name.encode(errors='replace')):08x}"
    if earlier and earlier[1].decode() == name:
        return f"{name}-{earlier[2].decode()}"
    home = f"{platform.node()} {script.file}".encode(errors="replace")
    return f"{name}-{hashlib.sha256(home).hexdigest()[:12]}"


def _title_of(script: Script) -> str:
    is_plain = script.file.stem.strip("_") in ("main", "sketch")
    return script.class_name or (script.file.parent.name if is_plain else script.file.stem)


def _refuse_a_solution(files: Iterable[Path]) -> None:
    for file in files:
        for folder in file.resolve().parents:
            if (folder / "assignment.toml").is_file():
                cause = (
                    f"{file} is inside the assignment {folder}. Anyone who has a page can read "
                    "its files, so they could have the solution."
                )
                raise problem(cause, "if you mean to publish it, copy it out of that folder first.")


def _path_of(name: str) -> str:
    return posixpath.normpath(f"{FOLDER}/{name}")


def _name_in_the_page(file: Path, sources: Sources) -> str:
    """One of our lessons stands alone there, as a copy of it would."""
    is_a_lesson = file.is_relative_to(paths.PACKAGE)
    return file.name if is_a_lesson else file.relative_to(sources.root).as_posix()


def _split(sources: Sources, main: Path) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Return the sketch's own source files, and the files of ours that it needs."""
    own, ours = {}, {"sketches/__init__.py": b""}
    runtime = [paths.PACKAGE / "errors.py", _HERE / "__init__.py", *_HERE.glob("browser/*.py")]
    for file in {*sources.trees, *runtime}:
        content = read_source(file).encode()
        if file != main and file.is_relative_to(paths.PACKAGE):
            ours[file.relative_to(paths.PACKAGE.parent).as_posix()] = content
        else:
            own[_name_in_the_page(file, sources)] = content
    return dict(sorted(own.items())), dict(sorted(ours.items()))


def _first_frame(own: dict[str, bytes], main: str, script: Script) -> Image.Image:
    """Draw it with the real py5, from the page's files alone. So a missing file is found now."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        levels_up = max(file.count("../") for file in own)
        folder = Path(name).resolve().joinpath(*["sketch"] * (1 + levels_up))
        picture = Path(name) / "first.png"
        folder.mkdir(parents=True)
        for file, content in own.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content)
        command = [sys.executable, "-P", "-m", "sketches", "snap", str(folder / main), str(picture)]
        command += ["--class", script.class_name] if script.class_name else []
        try:
            subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
                timeout=_SECONDS_FOR_A_FRAME,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
        except subprocess.TimeoutExpired:
            cause = f"The sketch drew no frame in {_SECONDS_FOR_A_FRAME} seconds."
            raise problem(cause, "look for an endless loop in setup or draw.") from None
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").replace(str(folder), str(script.folder))
            start = f"With the files {', '.join(own)}, the sketch fails. So no page was written."
            raise SketchError(f"{start}\n{said.rstrip()}") from None
        with Image.open(picture) as image:
            return image.convert("RGB")


def _use_large_artwork(
    files: dict[str, bytes], data: dict[str, Path]
) -> dict[str, tuple[int, int]]:
    """Put in the detailed version of each supplied image. Return the size that each stands for."""
    sizes = {}
    for name, path in data.items():
        if (large := artwork.large_file(path)) != path:
            files[_path_of(name)] = large.read_bytes()
            with Image.open(path) as image:
                sizes[_path_of(name)] = image.size
    return sizes


def _pythons_licence() -> list[str]:
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    return [path.read_text("utf-8", "replace") for path in places if path.is_file()][:1]


def _numpys_licence(parts: dict[str, bytes]) -> list[str]:
    if "numpy" not in parts:
        return []
    with zipfile.ZipFile(io.BytesIO(parts["numpy"])) as wheel:
        name = min((n for n in wheel.namelist() if n.endswith("/LICENSE.txt")), key=len)
        return [f"It also holds NumPy.\n\n{wheel.read(name).decode()}"]


def _html(blanks: dict[str, str], first_frame: Image.Image, parts: dict[str, bytes]) -> bytes:
    def joined(*names: str) -> str:
        return "\n".join((_HERE / f"page/{name}.js").read_text("utf-8") for name in names)

    picture = io.BytesIO()
    first_frame.save(picture, "WEBP", quality=85)
    page = string.Template((_HERE / "page/page.html").read_text("utf-8")).substitute(
        {name: html.escape(text) for name, text in blanks.items()},
        shape=first_frame.width / first_frame.height,
        picture=f"image/webp;base64,{_base64(picture.getvalue())}",
        parts="\n".join(
            f'<script type="text/plain" id="{name}" class="part">{_packed(data)}</script>'
            for name, data in parts.items()
        ),
        worker=joined("bytes", "canvas", "worker"),
        script=joined("bytes", "input", "sound", "saved", "page"),
    )
    return page.encode(errors="replace")


def _packed(content: bytes) -> str:
    return _base64(gzip.compress(content, 6, mtime=0))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
