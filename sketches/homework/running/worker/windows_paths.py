"""Let a path work as it does on the student's laptop: with any capitals, and either slash."""

import builtins
import functools
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import py5

from sketches.runtime import file_names, paths

_OF_OS = ("stat", "lstat", "listdir", "scandir", "mkdir", "makedirs", "remove", "unlink", "rmdir")
_OF_A_SKETCH = ("load_image", "load_shape", "load_font", "create_font")  # Java opens their files.


def install(homes: Path) -> None:
    """Respell the paths below a folder, in Python's calls and in a sketch's."""

    def respelling(call: Callable[..., Any], count: int = 1) -> Any:
        @functools.wraps(call)
        def respelt_call(*args: Any, **kwargs: Any) -> Any:
            names = args[:count] if kwargs.get("dir_fd") is None else ()
            return call(*(_respelt(name, homes) for name in names), *args[len(names) :], **kwargs)

        return respelt_call

    builtins.open = io.open = respelling(io.open)
    os.rename, os.replace = respelling(os.rename, 2), respelling(os.replace, 2)
    for name in _OF_OS:
        setattr(os, name, respelling(getattr(os, name)))
    for name in _OF_A_SKETCH:
        setattr(py5.Sketch, name, _loading(getattr(py5.Sketch, name)))


def _respelt(name: Any, homes: Path) -> Any:
    """Return a name as its file or its folder is spelt. Any other is returned as it came."""
    text = os.fspath(name) if isinstance(name, str | os.PathLike) else None
    if not isinstance(text, str) or "\0" in text or os.access(text, os.F_OK):
        return name
    path = Path(text.replace("\\", "/"))
    if not Path(os.path.normpath(path.absolute())).is_relative_to(homes):
        return name
    found = file_names.in_any_case(Path(), str(path))
    folder = found or file_names.in_any_case(Path(), str(path.parent))
    respelt = found or (folder and folder / path.name)
    return name if respelt in (None, Path(text)) else str(respelt)


def _loading(load: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(load)
    def respelt_load(sketch: py5.Sketch, *args: Any, **kwargs: Any) -> Any:
        home = paths.folder_of(sketch)
        if args:
            for folder in (home / "data", home):
                found = file_names.in_any_case(folder, str(args[0]))
                if found and found != folder / str(args[0]):
                    return load(sketch, str(found), *args[1:], **kwargs)
        return load(sketch, *args, **kwargs)

    return respelt_load
