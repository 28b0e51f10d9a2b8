"""Let a sketch's file run by its path, with no import of ours before `import py5`.

An install has this file as the top-level module `_papplet_startup`, which a .pth file imports
whenever Python starts. So it must be quick: it imports only what Python has loaded already, and
leaves the rest until a program asks for py5. SKETCHES_STARTUP=off turns it off.
"""

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would take longer than all the rest.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class _Finder:
    """Python asks this about each import, before it searches sys.path."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if path is not None or name == "sketches" or name in sys.stdlib_module_names:
            return None
        return _py5_on_our_java() if name == "py5" else _package_of_main_file(name)


def _py5_on_our_java() -> "ModuleSpec | None":
    """Import `sketches`, and look for py5 again. The hook that it installs then answers."""
    import importlib.util

    spec = None if "sketches" in sys.modules else importlib.util.find_spec("sketches")
    folders = (spec and spec.submodule_search_locations) or []
    if not any(os.path.isfile(os.path.join(folder, "headless.py")) for folder in folders):
        return None  # It has had its turn, or a user's own `sketches` hides it.
    importlib.import_module("sketches")
    return importlib.util.find_spec("py5")


def _package_of_main_file(name: str) -> "ModuleSpec | None":
    """Find the package that holds the running file, and not an installed one of the same name."""
    file = getattr(sys.modules.get("__main__"), "__file__", None)
    if not isinstance(file, str):
        return None
    folder, package = os.path.dirname(os.path.abspath(file)), None
    while package != "" and os.path.isfile(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
    if package != name:
        return None
    from importlib.machinery import PathFinder

    return PathFinder.find_spec(name, [folder])


if os.environ.get("SKETCHES_STARTUP") != "off":
    sys.meta_path.insert(0, _Finder())
