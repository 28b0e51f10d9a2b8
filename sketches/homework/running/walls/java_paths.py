"""Show Python's wall each path that py5 hands to Java, which the wall cannot see into."""

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import py5

from sketches.errors import NOT_FOUND
from sketches.runtime import paths

# The positions of the paths among each method's arguments. py5's other methods use Python's files.
READS = {"load_image": [0], "load_font": [0], "create_font": [0], "load_shape": [0]}
READS |= {"load_shader": [0, 1]}
WRITES = {"create_graphics": [3], "size": [3], "begin_record": [1], "begin_raw": [1]}


def install() -> None:
    """Have each of those methods ask first, as `open` does."""
    for owner in (py5.Sketch, py5.Py5Graphics):
        for name, positions in (READS | WRITES).items():
            if hasattr(owner, name):
                setattr(
                    owner, name, _asking(getattr(owner, name), positions, writes=name in WRITES)
                )


def _asking(method: Callable[..., Any], positions: list[int], *, writes: bool) -> Any:
    @functools.wraps(method)
    def ask_and_call(this: Any, *args: Any, **kwargs: Any) -> Any:
        given = [args[index] for index in positions if index < len(args)] + [
            kwargs.get("image_path")
        ]
        names = [os.fspath(name) for name in given if isinstance(name, str | Path)]
        if method.__name__ == "create_font":  # Any other text is the name of a font.
            names = [name for name in names if name.lower().endswith((".ttf", ".otf"))]
        if not names:
            return method(this, *args, **kwargs)
        home = paths.folder_of(this) if isinstance(this, py5.Sketch) else Path.cwd()
        for name in names:
            address = urlsplit(name)
            if address.scheme in ("http", "https", "ftp", "jar"):
                sys.audit("socket.connect", None, name)
            path = home / (unquote(address.path) if address.scheme == "file" else name)
            sys.audit("open", path, None, os.O_WRONLY if writes else os.O_RDONLY)
        try:
            return method(this, *args, **kwargs)
        except Exception as error:
            if not writes and not any(
                (folder / names[0]).exists() for folder in (home, home / "data")
            ):
                setattr(error, NOT_FOUND, names[0])
            raise

    return ask_and_call
