"""The Python that an editor's page carries: our own, and a few installed libraries."""

import functools
import importlib.metadata
import re
from pathlib import Path

from sketches.homework.model.files import Files
from sketches.runtime import artwork, paths
from sketches.runtime.audio import sound

HOME = "/py5/site-packages"

# Of `sketches`. No solution and no hidden check is in any of these.
_OURS = (
    *("arguments.py", "checks.py", "errors.py", "headless.py", "lazy.py", "saving.py"),
    *("terminal.py", "cli/__init__.py", "cli/launch.py", "cli/options.py"),
    *("startup/__init__.py", "startup/import_hook.py", "startup/cache.py"),
    *("explain", "homework", "runners", "runtime", "source", "web", "widgets"),
)
_LIBRARIES = (
    *("attrs", "cattrs", "charset-normalizer", "iniconfig", "packaging", "pluggy", "pygments"),
    *("pytest", "typing_extensions"),
)
# pytest imports Pygments, but needs only a few of its hundreds of languages and styles.
_NOT_NEEDED = re.compile(r"pygments/\w+s/(?!(__init__|_mapping|python|diff|terminal)\.py)")


@functools.cache
def source() -> dict[str, str]:
    """Return each file of code, by its path in the page."""
    found = {}
    for place in (paths.PACKAGE / name for name in _OURS):
        for file in sorted([*place.rglob("*.py"), *place.glob("page/*")]) or [place]:
            found[f"sketches/{file.relative_to(paths.PACKAGE).as_posix()}"] = file
    for name in _LIBRARIES:
        for listed in importlib.metadata.files(name) or ():
            if listed.suffix == ".py" and not _NOT_NEEDED.match(listed.as_posix()):
                found[listed.as_posix()] = Path(listed.locate())
    texts = {f"{HOME}/{name}": file.read_text("utf-8") for name, file in found.items()}
    for name in _LIBRARIES:  # Some ask for their own versions.
        version = importlib.metadata.version(name)
        about = f"{HOME}/{name.replace('-', '_')}-{version}.dist-info/METADATA"
        texts[about] = f"Name: {name}\nVersion: {version}\n"
    return texts | {f"{HOME}/sketches/__init__.py": ""}


def media() -> Files:
    """Return our supplied pictures and sounds, by their paths in the page."""
    files = {f"images/{name}": paths.ARTWORK_HOME / "images" / name for name in artwork.SUPPLIED}
    files |= {name: paths.PACKAGE / name for name in sound.SUPPLIED}
    return {f"{HOME}/sketches/{name}": file.read_bytes() for name, file in files.items()}


def has_module(name: str) -> bool:
    """Return whether a module of ours or of those libraries is carried."""
    path = f"{HOME}/{name.replace('.', '/')}"
    return not source().keys().isdisjoint({f"{path}.py", f"{path}/__init__.py"})


def licences() -> list[str]:
    """Return the licence of each library."""
    return [
        f"It also holds {name}.\n\n{listed.read_text('utf-8')}"
        for name in _LIBRARIES
        for listed in importlib.metadata.files(name) or ()
        if listed.name.startswith("LICENSE")
    ]
