"""Find image files, and load each one once."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sketches.errors import NOT_FOUND, SketchError, problem
from sketches.runtime import file_names, internals
from sketches.runtime.paths import ARTWORK_HOME, folder_of

if TYPE_CHECKING:
    import py5
    from PIL import Image

SUPPLIED = (
    "background.png",
    "bird.png",
    "burrow.png",
    "burrow-front.png",
    "carrot.png",
    "lid.png",
    "meadow.png",
    "rabbit.png",
    "rabbit-large.png",
    "snail.png",
    "wild-rabbit.png",
    "wild-wolf.png",
    "wolf.png",
)

# For each loaded image, a function that gives its most detailed version, for --full-screen.
large_versions: WeakKeyDictionary[py5.Py5Image, Callable[[], Image.Image]] = WeakKeyDictionary()

_whole: set[int] = set()  # The hashes of files that have been checked. Checks load each many times.
_loaded: WeakKeyDictionary[py5.Sketch, dict[str, py5.Py5Image]] = WeakKeyDictionary()


def load_image(processing: py5.Sketch, name: str, *, is_backdrop: bool = False) -> py5.Py5Image:
    """Load an image such as "images/rabbit.png". A sketch gets the same image each time it asks.

    A relative name is looked for in the sketch's folder and its data/, then among the supplied
    artwork, and last in the working directory. In module mode, `processing` may be `py5` itself.

    On a dense screen, Java scales an image anew in each frame, and one that fills the window then
    allows 8 frames a second. So a backdrop is scaled once, which also gives it more `pixels`. The
    supplied images that have no transparency count as backdrops.
    """
    if isinstance(processing, ModuleType):
        processing = processing.get_current_sketch()
    images = _loaded.setdefault(processing, {})
    if name not in images:
        home = folder_of(processing)
        folders = [home, home / "data", ARTWORK_HOME, Path.cwd()]
        paths = [folder / name for folder in folders]
        path = next((path for path in paths if path.exists()), paths[0])
        if not path.exists() and (fix := file_names.advice(name, folders)):
            raise _missing(name, fix)
        check_image(path)
        images[name] = processing.load_image(path)
        is_backdrop = is_backdrop or _is_supplied_and_opaque(path)
        large_versions[images[name]] = functools.partial(_large_version, path)
    if is_backdrop:
        internals.suit_dense_screen(images[name], processing)
    return images[name]


def _is_supplied(name: str, content: bytes) -> bool:
    supplied = ARTWORK_HOME / "images" / name
    return supplied.is_file() and supplied.read_bytes() == content


def large_file(name: str, content: bytes) -> Path | None:
    """Return the detailed version of an image, if it is a supplied one."""
    large = ARTWORK_HOME / "images" / "large" / name  # A starter has none of these.
    return large if large.is_file() and _is_supplied(name, content) else None


def _large_version(path: Path) -> Image.Image:
    from PIL import Image  # Not at the top: the console programs have no use for it.

    with Image.open(large_file(path.name, path.read_bytes()) or path) as image:
        return image.convert("RGBA")


def _is_supplied_and_opaque(path: Path) -> bool:
    from PIL import Image  # Not at the top: the console programs have no use for it.

    if path.name.lower() not in SUPPLIED or not _is_supplied(path.name, path.read_bytes()):
        return False
    with Image.open(path) as image:
        return not image.has_transparency_data


def check_image(path: Path) -> None:
    """Raise a SketchError unless the file is a whole image. Java would draw half a broken one."""
    from PIL import Image  # Not at the top: the console programs have no use for it.

    restore = "If it came with papplet-classroom, reinstall that."
    try:
        content = path.read_bytes()
        if hash(content) not in _whole:
            with Image.open(path) as image:
                image.load()
            _whole.add(hash(content))
    except FileNotFoundError:
        raise _missing(path, f"check its name, or put it there. {restore}") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise problem(
            f"The image {path} is broken ({error}).", f"save it again as a PNG file. {restore}"
        ) from None


def _missing(name: str | Path, fix: str) -> SketchError:
    error = problem(f"The image {name} is missing.", fix)
    setattr(error, NOT_FOUND, str(name))
    return error
