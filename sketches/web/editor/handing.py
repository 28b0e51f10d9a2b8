"""Files that leave the page or come into it: the work's zip, an added file, and a shared game."""

import contextlib
import io
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import TypeVar

from sketches.errors import SketchError, problem
from sketches.explain.exceptions import explanation
from sketches.homework.intake import listing, submission
from sketches.homework.model import check_suite, files, limits
from sketches.homework.model.files import Files
from sketches.runners.play import play
from sketches.runtime.audio import sound
from sketches.runtime.modes import Mode
from sketches.runtime.script import Script
from sketches.source.decoding import decode_source
from sketches.web import assembly, data_files
from sketches.web.browser import bridge
from sketches.web.browser.sketch import FOLDER
from sketches.web.editor import STARTER
from sketches.web.sources import Sources

T = TypeVar("T")

_PICTURES = (".png", ".jpg", ".jpeg", ".gif")


def copy() -> dict[str, object]:
    """Return a zip of all the files."""
    return {"content": files.zipped(_files_in(Path(FOLDER)))}


def hand_in() -> dict[str, object]:
    """Return the zip that `pack` would write."""
    work = submission.in_starter(Path(FOLDER), check_suite.load(STARTER))
    return {"content": files.zipped(work.files), "notes": submission.about_left_out(work)}


def opened(name: str, content: memoryview) -> dict[str, object]:
    """Return the work in a zip, which may have been packed in any way that `grade` takes."""
    entry = listing.Entry(PurePosixPath(name), 0, lambda: io.BytesIO(content))
    if bridge.settings["homework"]:
        suite = check_suite.load(STARTER)
        found = submission.find([entry], suite)
        if not found.candidates:
            raise problem(submission.nothing_found(found, suite), "choose a zip of this homework.")
        work = found.candidates[0]
        return {"files": work.files, "notes": submission.about_left_out(work)}
    with contextlib.ExitStack() as stack:
        unzipper, wanted = listing.Unzipper(stack), bridge.settings["starts_with"]
        entries = [one for one in unzipper.expand([entry]) if one.open]
        if not any(one.path.suffix == ".py" for one in entries):
            cause = " ".join(unzipper.damaged) or f"{name} is not a zip that has a .py file."
            raise problem(cause, "choose a zip that this page has saved.")
        # A copy that was unpacked and zipped again has a folder around it.
        homes = [e.path.parents[wanted.count("/")] for e in entries if e.path.match(wanted)]
        home = min(homes, key=lambda folder: len(folder.parts), default=entry.path)
        inside = [one for one in entries if one.path.is_relative_to(home)]
        if sum(one.size for one in inside) > limits.MOST_BYTES:
            raise problem(f"{name} holds over {limits.MOST_BYTES // 10**6} MB.", "take some out.")
        read = {str(one.path.relative_to(home)): one.read(one.size) for one in inside}
    return {"files": {path: _as_kept(path, content) for path, content in read.items()}}


def added(name: str, given: memoryview) -> dict[str, object]:
    """Return a file of the student's as it is to be kept, and the folder that suits it."""
    content, suffix = bytes(given), PurePosixPath(name).suffix.lower()
    is_a_picture = re.match(rb"\x89PNG|\xff\xd8|GIF8", content) is not None
    if suffix in (*_PICTURES, ".webp", ".heic", ".avif") and not is_a_picture:
        cause = f"{name} is not really a PNG, JPEG or GIF image, so py5 cannot read it."
        raise problem(cause, "open it in an image editor, and export it as a PNG.")
    folder = "images/" if suffix in _PICTURES else "sounds/" if suffix in sound.SUFFIXES else ""
    return {"content": _as_kept(name, content), "folder": folder}


def shared(file: str, parts: dict[str, str]) -> dict[str, object]:
    """Return the page that `web` would write for a file, with the work's pictures and data."""
    script, settings = _attempt(lambda: Script(Path(FOLDER, file))), bridge.settings
    sources = _attempt(lambda: Sources(script.file))
    sources.refuse_what_a_page_lacks(has_bare_names=script.mode is not Mode.PYTHON)
    own = [Path(FOLDER, name) for name in _files_in(Path(FOLDER)) if not name.endswith(".py")]
    data = data_files.chosen(script.folder, sources, data_files.Wishes(own), Path("/page.html"))
    name = f"{settings['game']} {file}"
    game = assembly.Game(name, script, sources, {n: path.read_bytes() for n, path in data.items()})
    kit = assembly.Kit(
        {key: settings[key] for key in ("constants", "colours", "forms", "py5_names", "fonts")},
        {path: Path(path).read_bytes() for path in settings["fonts"]},
        {name: part for name, part in parts.items() if name != "numpy" or sources.needs_numpy},
        settings["licences"],
    )
    content = assembly.play_page(game, kit, _attempt(lambda: _first_frame(script)), {})
    return {"content": content, "files": list(game.own_files)}


def _first_frame(script: Script) -> assembly.Picture:
    with play(script, warns=False) as stage:
        stage.step()
        frame = stage.screenshot()
    frame.save(content := io.BytesIO(), "PNG")
    return assembly.Picture(content.getvalue(), "png", frame.width / frame.height)


def _attempt(action: Callable[[], T]) -> T:
    try:
        return action()
    except (Exception, KeyboardInterrupt) as error:
        bridge.page.stopTheClock()
        words = explanation(error).replace(f"{FOLDER}/", "")
        raise SketchError(f"The program fails, so no page was made.\n{words}") from None


def _files_in(folder: Path) -> Files:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _as_kept(name: str, content: bytes) -> bytes:
    return decode_source(content).encode() if name.endswith(".py") else content
