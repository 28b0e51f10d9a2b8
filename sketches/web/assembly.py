"""Put a page together from its parts. An editor's page runs this too, to share a game."""

import base64
import gzip
import html
import json
import posixpath
import string
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sketches.homework.model.files import Files
from sketches.runtime import paths
from sketches.runtime.script import Script
from sketches.source.decoding import read_source
from sketches.web.browser.sketch import FOLDER
from sketches.web.sources import Sources

MADE_BY_US = "This page was made with papplet-classroom."

_HERE = Path(__file__).parent
_TAKES_KEYS = {"key_pressed", "key_released", "key_typed", "key", "key_code", "is_key_pressed"}


class Kit(NamedTuple):
    """What a page needs besides the sketch and our own code."""

    settings: dict[str, Any]  # What the page is told of py5, and the names of its fonts.
    fonts: Files  # By their paths in the page.
    parts: dict[str, str]  # Python and its like, each as `packed` returns it.
    licences: str


class Picture(NamedTuple):
    """A sketch's first frame."""

    content: bytes
    kind: str  # Such as "png".
    shape: float  # Its width, divided by its height.


class Game(NamedTuple):
    """A sketch, with all that is to go into its page."""

    name: str  # Under this, a browser keeps the files that it saves.
    script: Script
    sources: Sources
    data: Files  # By their paths from the sketch's folder.
    hint: str = ""

    @property
    def main(self) -> str:
        """The path of the file to run."""
        return self._name_in_the_page(self.script.file)

    @property
    def own_files(self) -> Files:
        """Its source and its data."""
        files = (file for file in self.sources.trees if not self._is_ours(file))
        source = {self._name_in_the_page(file): read_source(file).encode() for file in files}
        return dict(sorted((source | self.data).items()))

    @property
    def our_files(self) -> Files:
        """The files of `sketches` that it needs."""
        runtime = [paths.PACKAGE / "errors.py", _HERE / "__init__.py", *_HERE.glob("browser/*.py")]
        return {"sketches/__init__.py": b""} | {
            file.relative_to(paths.PACKAGE.parent).as_posix(): read_source(file).encode()
            for file in sorted(filter(self._is_ours, {*self.sources.trees, *runtime}))
        }

    @property
    def title(self) -> str:
        """What its page is called, until the sketch sets a title."""
        file = self.script.file
        is_plain = file.stem.strip("_") in ("main", "sketch")
        return self.script.class_name or (file.parent.name if is_plain else file.stem)

    def _is_ours(self, file: Path) -> bool:
        return file != self.script.file and file.is_relative_to(paths.PACKAGE)

    def _name_in_the_page(self, file: Path) -> str:
        """One of our lessons stands alone there, as a copy of it would."""
        is_a_lesson = file.is_relative_to(paths.PACKAGE)
        return file.name if is_a_lesson else file.relative_to(self.sources.root).as_posix()


class Detailed(NamedTuple):
    """An image to use in place of a smaller one."""

    content: bytes
    stands_for: tuple[int, int]  # The size of that one.


def play_page(game: Game, kit: Kit, first_frame: Picture, detailed: dict[str, Detailed]) -> bytes:
    """Return the page that plays a sketch."""
    own = game.own_files
    files = {_path_of(name): content for name, content in own.items()}
    settings = kit.settings | habits(game.sources.words, game.sources.texts)
    settings |= {
        "game": game.name,
        "file": game.main,
        "package": ".".join(game.main.split("/")[:-1]),
        "mode": game.script.mode.name,
        "class": game.script.class_name or "",
        "sizes": {_path_of(name): image.stands_for for name, image in detailed.items()},
        "versions": {path: zlib.crc32(content) for path, content in files.items()},
    }
    files |= {_path_of(name): image.content for name, image in detailed.items()} | kit.fonts
    files |= {f"/py5/{name}": content for name, content in game.our_files.items()}
    listed = "\n".join(f"  {name}" for name in own)
    notices = f"{MADE_BY_US} It holds these files of the sketch's:\n\n{listed}\n\n{kit.licences}"
    texts = {"title": game.title, "game": game.name, "hint": game.hint, "notices": notices}
    return filled(
        "page.html",
        texts | {"settings": json.dumps(settings)},
        kit.parts | {"files": packed_files(files)},
        shape=str(first_frame.shape),
        picture=f"image/{first_frame.kind};base64,{as_text(first_frame.content)}",
        worker=scripts("bytes", "canvas", "worker"),
        script=scripts("bytes", "input", "sound", "python", "player", "saved", "leaving", "page"),
    )


def habits(words: Collection[str], texts: Collection[str]) -> dict[str, bool]:
    """Return what a page must provide for, given the names and the texts in a sketch."""
    return {
        # Then it must have as many as in a window.
        "has_pixels": any(word.endswith("pixels") for word in words),
        "takes_keys": not _TAKES_KEYS.isdisjoint(words),
        "takes_arrows": "key_code" in words
        and not {"UP", "DOWN", "LEFT", "RIGHT"}.isdisjoint(words),
        "takes_tab": "TAB" in words or "\t" in texts,
        "takes_the_wheel": "mouse_wheel" in words,
        "has_exiting": "exiting" in words,
    }


def filled(template: str, texts: Mapping[str, str], parts: Mapping[str, str], **code: str) -> bytes:
    """Return a template and end.html, with their blanks filled. Only `code` goes in as HTML."""
    page = string.Template(page_file(template) + page_file("end.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        parts="\n".join(
            f'<script type="text/plain" id="{name}" class="part">{part}</script>'
            for name, part in parts.items()
        ),
        **code,
    )
    return page.encode(errors="replace")


def page_file(name: str) -> str:
    """Return the text of a file in page/."""
    return (_HERE / "page" / name).read_text("utf-8")


def scripts(*names: str) -> str:
    """Return some files of page/ as one script."""
    return "\n".join(page_file(f"{name}.js") for name in names)


def packed_files(files: Files) -> str:
    """Return a part that holds several files."""
    return packed(json.dumps({path: as_text(data) for path, data in files.items()}).encode())


def packed(content: bytes) -> str:
    """Return a file as a part of a page."""
    return as_text(gzip.compress(content, 6, mtime=0))


def as_text(content: bytes) -> str:
    """Return some bytes in base 64."""
    return base64.b64encode(content).decode()


def _path_of(name: str) -> str:
    return posixpath.normpath(f"{FOLDER}/{name}")
