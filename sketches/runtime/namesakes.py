"""Find a user's files that have the name of py5, or of one of Python's own modules."""

import sys
from pathlib import Path

from sketches.startup.import_hook import hides_py5

_LIBRARIES = {"numpy", "PIL", "jpype", "requests"}  # py5 cannot start without them.


def hiding_files(sketch_file: Path) -> list[Path]:
    """Return the files in a sketch's folder that hide a module. One that hides py5 is refused."""
    if (file := sketch_file.with_name("py5.py")).is_file():
        raise hides_py5(file)
    taken = (sys.stdlib_module_names | _LIBRARIES) - set(sys.builtin_module_names)
    return sorted(file for file in sketch_file.parent.glob("*.py") if file.stem in taken)
