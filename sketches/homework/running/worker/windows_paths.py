"""Let a path work as it does on the student's laptop: with any capitals, and either slash."""

import builtins
import functools
import glob
import io
import os
import re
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
    glob.iglob = _globbing(glob.iglob, homes)  # `glob.glob` calls this.
    for name in ("glob", "rglob"):
        setattr(Path, name, _globbing_in_a_folder(getattr(Path, name), homes))


def _respelt(name: Any, homes: Path) -> Any:
    """Return a name as its file or its folder is spelt. Any other is returned as it came."""
    text = os.fspath(name) if isinstance(name, str | os.PathLike) else None
    if not isinstance(text, str) or "\0" in text or os.access(text, os.F_OK):
        return name
    slashed = text.replace("\\", "/")
    if not os.path.abspath(slashed).startswith(f"{homes}/"):  # noqa: PTH100  (It is much faster.)
        return name
    path = Path(slashed)
    found = file_names.in_any_case(Path(), str(path))
    folder = found or file_names.in_any_case(Path(), str(path.parent))
    respelt = found or (folder and folder / path.name)
    return name if respelt in (None, Path(text)) else str(respelt)


def _globbing(search: Callable[..., Any], homes: Path) -> Any:
    @functools.wraps(search)
    def respelt_search(pathname: Any, **kwargs: Any) -> Any:
        if isinstance(pathname, str):
            start = Path(kwargs.get("root_dir") or "").absolute()
            if pathname.startswith(str(homes)):
                pathname = f"{homes}{_caseless_pattern(pathname.removeprefix(str(homes)))}"
            elif start.is_relative_to(homes) and not pathname.startswith("/"):
                pathname = _caseless_pattern(pathname)
        return search(pathname, **kwargs)

    return respelt_search


def _globbing_in_a_folder(search: Callable[..., Any], homes: Path) -> Any:
    @functools.wraps(search)
    def respelt_search(folder: Path, pattern: Any, **kwargs: Any) -> Any:
        if isinstance(pattern, str) and folder.absolute().is_relative_to(homes):
            pattern = _caseless_pattern(pattern)
        return search(folder, pattern, **kwargs)

    return respelt_search


def _caseless_pattern(pattern: str) -> str:
    """Return `[aA]/*.[pP]` for `a\\*.p`. A set in brackets stays as it is."""

    def either(found: re.Match[str]) -> str:
        text = found[0]
        return f"[{text.lower()}{text.upper()}]" if text.isalpha() else text

    return re.sub(r"\[[^]]*\]|\w", either, pattern.replace("\\", "/"))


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
