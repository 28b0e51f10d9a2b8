"""Choose the files that go into a page. Whoever has the page can read them, so none is a guess."""

import ast
import fnmatch
import glob
import io
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sketches.errors import problem
from sketches.runtime import artwork, paths
from sketches.runtime.audio import sound
from sketches.source.syntax import last_name
from sketches.web.sources import Sources

_PICTURES, _FONTS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"), (".ttf", ".otf")
MEDIA, _ANY = (*_PICTURES, *_FONTS, *sound.SUFFIXES), ("",)
# The calls that read a file or list a folder, and the kinds of file that each can mean.
_LOADERS = {"load_image": _PICTURES, "create_font": _FONTS, "load_sound": sound.SUFFIXES}
_LOADERS |= dict.fromkeys(
    ("open", "load_strings", "load_json", "load_bytes", "read_text", "read_bytes"), _ANY
)
_LISTERS = ("listdir", "scandir", "walk", "iterdir", "glob", "iglob", "rglob")
_CLUTTER = {
    "__pycache__",
    "node_modules",
    "site-packages",
    "check-pictures",
    "Thumbs.db",
    "desktop.ini",
}
_MOST_LISTED, _MOST_SEARCHED = 10, 20_000


class Wishes(NamedTuple):
    """What the author has said on the command line."""

    wanted: Sequence[Path] = ()
    unwanted: Sequence[Path] = ()
    has_no_others: bool = False


def chosen(folder: Path, sources: Sources, wishes: Wishes, page: Path) -> dict[str, Path]:
    """Return the files by their paths from the sketch's folder, or raise a SketchError."""
    # Beside our own programs is our checkout, which is nobody's game.
    own = {} if folder in (paths.ARTWORK_HOME, paths.PACKAGE.parent) else _files_in(folder, folder)
    supplied = {f"images/{name}": paths.ARTWORK_HOME / "images" / name for name in artwork.SUPPLIED}
    supplied |= {name: paths.PACKAGE / name for name in sound.SUPPLIED}
    supplied = {
        name: path for name, path in supplied.items() if not {name, f"data/{name}"} & own.keys()
    }
    files = {
        n: own[n] for n in own if n.startswith(("data/", "images/")) and n.lower().endswith(MEDIA)
    }
    files |= dict(_named_in_whole(folder, sources)) | {
        n: supplied[n] for n in supplied.keys() & sources.texts
    }
    for path in wishes.wanted:
        if not (more := _files_in(path.absolute(), folder)):
            raise problem(f"--with {path} names no file that could go in.", "check that path.")
        files |= more
    loads = list(_worked_out(sources))
    files |= {
        name: path for name, path in supplied.items() if any(load.may_mean(name) for load in loads)
    }
    left_out = {page.resolve()}
    for path in wishes.unwanted:
        inside = {
            p.resolve()
            for p in (own | files).values()
            if p.resolve().is_relative_to(path.resolve())
        }
        if not inside:
            raise problem(f"--without {path} names no file of this sketch's.", "check that path.")
        left_out |= inside
    undecided = {
        name: path
        for name, path in own.items()
        if name not in files and path.resolve() not in left_out
    }
    _ask_about(undecided, loads, has_no_others=wishes.has_no_others)
    return {name: path for name, path in files.items() if path.resolve() not in left_out}


def content_of(path: Path) -> bytes:
    """Return a file as the page holds it. A photo loses its tags, which Java ignores too."""
    if path.suffix.lower() in (".jpg", ".jpeg"):
        artwork.check_image(path)
        with Image.open(path) as photo:
            if photo.getexif():
                photo.save(content := io.BytesIO(), "JPEG", quality=95, subsampling=0)
                return content.getvalue()
    return path.read_bytes()


def _files_in(place: Path, folder: Path) -> dict[str, Path]:
    """Return a file, or those below a folder, but for code, hidden files and clutter."""
    found = [place] if place.is_file() else []
    for home, folders, names in os.walk(place):
        if "pyvenv.cfg" in names or ("assignment.toml" in names and Path(home) != place):
            folders[:], names = [], []
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _CLUTTER)
        wanted = (n for n in sorted(names) if n[0] != "." and n not in _CLUTTER)
        found += [Path(home, name) for name in wanted if not name.endswith((".py", ".html"))]
        if len(found) > _MOST_SEARCHED:
            raise problem(
                f"{place} has over {_MOST_SEARCHED:,} files.",
                "give the sketch a folder of its own.",
            )
    return {Path(os.path.relpath(path, folder)).as_posix(): path for path in found}


def _named_in_whole(folder: Path, sources: Sources) -> Iterator[tuple[str, Path]]:
    homes = {
        folder,
        folder / "data",
        *(f.parent for f in sources.trees if f.is_relative_to(folder)),
    }
    for text in sources.texts:
        relative = posixpath.normpath(text.replace("\\", "/"))
        for home in homes if len(text) < 200 and not os.path.isabs(relative) else ():  # noqa: PTH117
            if os.path.isfile(home / relative) and not relative.endswith(".py"):  # noqa: PTH113
                yield Path(os.path.relpath(home / relative, folder)).as_posix(), home / relative


class _Load(NamedTuple):
    """A call that works out the name of a file."""

    place: str
    pattern: str  # What is known of the name, with a * for each part that is not.
    suffixes: tuple[str, ...]

    def may_mean(self, name: str) -> bool:
        pattern = self.pattern.replace("\\", "/").lower().removeprefix("./").removeprefix("*/")
        fits = any(fnmatch.fnmatchcase(name.lower(), form) for form in (pattern, f"*/{pattern}"))
        return fits and name.lower().endswith(self.suffixes)


def _worked_out(sources: Sources) -> Iterator[_Load]:
    values: dict[str, list[ast.expr | None]] = defaultdict(list)
    for node in (node for tree in sources.trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store):
            values[last_name(node) or getattr(node, "arg", "")].append(None)
        if isinstance(node, ast.Assign) and len(node.targets) == 1:
            values[last_name(node.targets[0]) or ""].append(node.value)
    # A name that is set only once, by a plain assignment, has its value and one None.
    known = {name: given[0] for name, given in values.items() if len(given) == 2 and given[0]}
    whole = {glob.escape(text) for text in sources.texts}
    for file, call in sources.calls():
        name, place = last_name(call.func) or "", f"{file.name}, line {call.lineno}"
        is_a_paths = name.startswith("read_") or (
            name == "open" and isinstance(call.func, ast.Attribute)
        )
        given = call.args[-1:] if name in ("load_image", "load_sound") else call.args[:1]
        argument = getattr(call.func, "value", None) if is_a_paths else next(iter(given), None)
        if name in _LISTERS and name not in sources.own_names:
            yield _Load(place, "*", _ANY)
        elif name in _LOADERS and (pattern := _pattern(argument, known)) not in whole:
            yield _Load(place, pattern, _LOADERS[name])


def _pattern(node: ast.expr | None, known: dict[str, ast.expr]) -> str:
    match node:
        case ast.Constant(str(text)):
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(_pattern(part, known) for part in parts)
        case ast.BinOp(left, ast.Add() | ast.Div() as operator, right):
            return ("/" if isinstance(operator, ast.Div) else "").join(
                _pattern(one, known) for one in (left, right)
            )
        case ast.Name(name) | ast.Attribute(_, name) if name in known:
            return _pattern(known[name], {n: value for n, value in known.items() if n != name})
    return "*"


def _ask_about(files: dict[str, Path], loads: list[_Load], *, has_no_others: bool) -> None:
    """Stop if the sketch may ask for a file that is neither in the page nor left out on purpose."""
    unsure = {name: load for load in loads[::-1] for name in files if load.may_mean(name)}
    if has_no_others and not unsure:
        raise problem("--no-others has nothing to leave out here.", "leave that flag out.")
    shown = [os.path.relpath(files[name]) for name in sorted(unsure)]
    listed = "".join(f"\n  {name}" for name in shown[:_MOST_LISTED])
    listed += f"\n  and {len(shown) - _MOST_LISTED} more" if shown[_MOST_LISTED:] else ""
    if has_no_others:
        print(f"These are left out, so the page stops if the sketch asks for one:{listed}")
    elif unsure:
        cause = (
            f"{unsure[min(unsure)].place} works out a file's name, so it may need these:{listed}"
        )
        fix = (
            "add --with, and after it every file or folder that the game needs. "
            "To leave out the rest of this list, add --no-others."
        )
        raise problem(cause, fix)
