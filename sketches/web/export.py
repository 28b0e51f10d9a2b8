"""Make the page of a sketch."""

import hashlib
import io
import os
import platform
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sketches.errors import SketchError, problem
from sketches.runtime import artwork
from sketches.runtime.modes import Mode
from sketches.runtime.script import Script
from sketches.source.syntax import last_name
from sketches.web import assembly, data_files, kit
from sketches.web.assembly import Detailed, Game, Picture
from sketches.web.data_files import Wishes
from sketches.web.sources import Sources

MOST_BYTES = 50_000_000  # Of the sketch's own files.

_SECONDS_FOR_A_FRAME = 60


class Page(NamedTuple):
    """An HTML file, and the names of the sketch's files in it."""

    content: bytes
    files: list[str]


def page_of(script: Script, out: Path, wishes: Wishes, hint: str = "") -> Page:
    """Return a sketch's page, or raise a SketchError that says why it can have none."""
    game = game_of(script, out, wishes)._replace(hint=hint)
    sources, first_frame = game.sources, _first_frame(game)
    its_kit = kit.gathered(
        sources.texts if "create_font" in sources.words else (),
        may_ask_for_fonts=any(last_name(call.func) == "create_font" for _, call in sources.calls()),
        has_numpy=sources.needs_numpy,
    )
    content = assembly.play_page(game, its_kit, first_frame, _detailed_artwork(game))
    return Page(content, list(game.own_files))


def game_of(script: Script, out: Path, wishes: Wishes) -> Game:
    """Return a sketch with the files that may be published, if a page can run it."""
    name = _name_of(script, out)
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
    return Game(name, script, sources, {n: data_files.content_of(p) for n, p in data.items()})


def start_of_earlier_page(out: Path) -> bytes:
    """Return the start of the page that is to be replaced, if any. It must be one of ours."""
    start = b""
    if out.is_file():
        with out.open("rb") as file:
            start = file.read(2_000_000)
    if start and assembly.MADE_BY_US.encode() not in start:
        raise problem(
            f"{out} exists, and is not a page that this command made.", "give another name."
        )
    return start


def _name_of(script: Script, out: Path) -> str:
    """Return the name under which a browser keeps the game's saved files. A new export keeps it."""
    start = start_of_earlier_page(out)
    earlier = re.search(rb'<html lang="en" data-game="(\w+)-(\w+)"', start)
    name = f"{zlib.crc32(script.file.name.encode(errors='replace')):08x}"
    if earlier and earlier[1].decode() == name:
        return f"{name}-{earlier[2].decode()}"
    home = f"{platform.node()} {script.file}".encode(errors="replace")
    return f"{name}-{hashlib.sha256(home).hexdigest()[:12]}"


def _refuse_a_solution(files: Iterable[Path]) -> None:
    for file in files:
        for folder in file.resolve().parents:
            if (folder / "assignment.toml").is_file():
                cause = (
                    f"{file} is inside the assignment {folder}. Anyone who has a page can read "
                    "its files, so they could have the solution."
                )
                raise problem(cause, "if you mean to publish it, copy it out of that folder first.")


def _first_frame(game: Game) -> Picture:
    """Draw it with the real py5, from the page's files alone. So a missing file is found now."""
    own, main, script = game.own_files, game.main, game.script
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
            image.convert("RGB").save(small := io.BytesIO(), "WEBP", quality=85)
            return Picture(small.getvalue(), "webp", image.width / image.height)


def _detailed_artwork(game: Game) -> dict[str, Detailed]:
    """Return the detailed version of each supplied image, unless the sketch works with pixels."""
    found: dict[str, Detailed] = {}
    if assembly.habits(game.sources.words, ())["has_pixels"]:
        return found
    for name in sorted(game.data.keys() & game.sources.texts):
        if large := artwork.large_file(Path(name).name, game.data[name]):
            with Image.open(io.BytesIO(game.data[name])) as image:
                found[name] = Detailed(large.read_bytes(), image.size)
    return found
