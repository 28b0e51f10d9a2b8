"""Find a user's files that have the name of py5, or of one of Python's own modules."""

import sys
from collections.abc import Iterator
from pathlib import Path

from sketches.runtime.slips import reading
from sketches.runtime.slips.slip import Slip
from sketches.runtime.source import imported_packages
from sketches.startup.import_hook import hides_py5

_LIBRARIES = {"numpy", "PIL", "jpype", "requests"}  # py5 cannot start without them.


def hiding_files(sketch_file: Path) -> list[Path]:
    """Return the files in a sketch's folder that hide a module. One that hides py5 is refused."""
    if (file := sketch_file.with_name("py5.py")).is_file():
        raise hides_py5(file)
    taken = (sys.stdlib_module_names | _LIBRARIES) - set(sys.builtin_module_names)
    return sorted(file for file in sketch_file.parent.glob("*.py") if file.stem in taken)


def hidden_modules(sketch_file: str) -> Iterator[Slip]:
    """Yield a slip for each of those files that gets in the way of an import."""
    path = Path(sketch_file)
    if path.with_name("__init__.py").exists():
        return  # Within a package, its name keeps the two apart.
    for file in hiding_files(path):
        loaded = getattr(sys.modules.get(file.stem), "__file__", None)
        imports_itself = file.stem in imported_packages(reading.tree_of(str(file)))
        if imports_itself or (loaded is not None and Path(loaded) != file):
            yield Slip(str(file), 1, *advice(file))


def advice(file: Path) -> tuple[str, str]:
    """Return the cause and the fix for such a file."""
    return (
        f"{file.name} has the name of the module {file.stem}, and `import {file.stem}` can find "
        "only one of the two.",
        f"rename the file, for example to my_{file.name}.",
    )
