"""Warn of a user's file that gets in the way of a module with the same name."""

import sys
from collections.abc import Iterator
from pathlib import Path

from sketches.runtime.namesakes import hiding_files
from sketches.source import syntax
from sketches.source.slip import Slip
from sketches.source.syntax import imported_packages


def hidden_modules(sketch_file: str) -> Iterator[Slip]:
    """Yield a slip for each of those files that gets in the way of an import."""
    path = Path(sketch_file)
    if path.with_name("__init__.py").exists():
        return  # Within a package, its name keeps the two apart.
    for file in hiding_files(path):
        loaded = getattr(sys.modules.get(file.stem), "__file__", None)
        imports_itself = file.stem in imported_packages(syntax.tree_of(str(file)))
        if imports_itself or (loaded is not None and Path(loaded) != file):
            yield Slip(str(file), 1, *advice(file))


def advice(file: Path) -> tuple[str, str]:
    """Return the cause and the fix for such a file."""
    return (
        f"{file.name} has the name of the module {file.stem}, and `import {file.stem}` can find "
        "only one of the two.",
        f"rename the file, for example to my_{file.name}.",
    )
