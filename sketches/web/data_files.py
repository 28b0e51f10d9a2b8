"""Find the images, fonts and other files that a sketch uses. Whoever has the page can read them."""

import fnmatch
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from sketches.runtime import artwork, paths

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[\d.]*[dis]|[/\\]")
_LISTS_A_FOLDER = {"listdir", "iterdir", "scandir", "walk"}
_DEEPEST = 4


def used(folder: Path, texts: Collection[str], words: Collection[str]) -> dict[str, Path]:
    """Return each file whose path can be spelt from the sketch's texts and from numbers.

    A file also counts if a pattern such as "*.png" fits it, or the sketch lists its folder.
    """
    pieces = {piece.casefold() for text in texts for piece in _PLACEHOLDER.split(text)} - {""}
    patterns = [piece for piece in pieces if re.fullmatch(r"[\w*-]*\*[\w*-]*\.\w+", piece)]
    lists_folders = not _LISTS_A_FOLDER.isdisjoint(words)

    def is_spelt(name: str) -> bool:
        ends = {0}
        for start in range(len(name)):
            if start in ends:
                ends |= {e for e in range(start + 1, len(name) + 1) if name[start:e] in pieces}
                ends |= {start + 1} if name[start].isdigit() else set()
        return len(name) in ends

    def files_in(home: Path, steps: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
        for entry in os.scandir(home):
            name, path = entry.name.casefold(), Path(entry.path)
            if entry.is_dir():
                if len(steps) < _DEEPEST and (is_spelt(name) or (name, steps) == ("data", ())):
                    yield from files_in(path, (*steps, entry.name))
            elif not name.startswith(".") and path.suffix != ".py":
                is_listed = lists_folders and steps and is_spelt(steps[-1].casefold())
                if is_listed or is_spelt(name) or any(fnmatch.fnmatch(name, p) for p in patterns):
                    yield "/".join([*steps, entry.name]), path

    supplied = {
        f"images/{name}": paths.ARTWORK_HOME / "images" / name
        for name in artwork.SUPPLIED
        if "images" in pieces and is_spelt(name)
    }
    is_ours = folder == paths.ARTWORK_HOME
    own = {} if is_ours else dict(files_in(folder, ()))
    above = (text for text in texts if re.fullmatch(r"(\.\./)+[\w /-]{1,200}\.\w{1,9}", text))
    own |= {text: folder / text for text in above if (folder / text).is_file()}
    return {name: path for name, path in supplied.items() if f"data/{name}" not in own} | own
