"""Let a sketch's file run by its path, with no import of ours before `import py5`.

An install also has this file as the top-level module `_papplet_startup`, and Python calls `install`
whenever it starts. So it must be quick: it imports only what Python has loaded already. A program
that uses neither py5 nor a starter imports just as it would without it.
"""

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would take longer than all the rest.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


def install() -> None:
    """Put the finder ahead of Python's own, once. SKETCHES_STARTUP=off turns it off."""
    if os.environ.get("SKETCHES_STARTUP") != "off" and _Finder not in map(type, sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def _is_homework(folder: "str | os.PathLike[str]") -> bool:
    """Return whether a folder is a starter, or a teacher's assignment."""
    marks = ("checks/assignment.toml", "assignment.toml")
    return any(os.path.isfile(os.path.join(folder, mark)) for mark in marks)


class _Finder:
    """Python asks this about each import, before it searches sys.path."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if path is not None or name == "sketches" or name in sys.stdlib_module_names:
            return None
        if name in ("py5", "py5_tools"):
            return _found_our_way(name)
        if sys.flags.safe_path:  # With -I or -P, the user asks for no imports from beside the file.
            return None
        if sys.argv[0] == "-m" and os.path.isdir(name) and _is_homework("."):
            sys.excepthook = _explain
        return _package_of_main_file(name)


def _found_our_way(name: str) -> "ModuleSpec | None":
    """Import `sketches`, and look for the module again. The hook that it installs then answers."""
    import importlib.util

    spec = None if "sketches" in sys.modules else importlib.util.find_spec("sketches")
    folders = (spec and spec.submodule_search_locations) or []
    if not any(os.path.isfile(os.path.join(folder, "headless.py")) for folder in folders):
        return None  # It has had its turn, or a user's own `sketches` hides it.
    importlib.import_module("sketches")
    return importlib.util.find_spec(name)


def _package_of_main_file(name: str) -> "ModuleSpec | None":
    """Find the homework or the sketch that holds the running file, ahead of an installed one."""
    file = getattr(sys.modules.get("__main__"), "__file__", None)
    if not isinstance(file, str):
        return None
    beside = root = os.path.dirname(os.path.abspath(file))
    package = None
    while package != "" and os.path.isfile(os.path.join(root, "__init__.py")):
        root, package = os.path.split(root)
    if package != name:
        return None
    if _is_homework(root):
        sys.excepthook = _explain
    elif not _is_a_sketchs_package(os.path.join(root, name), beside):
        return None
    from importlib.machinery import PathFinder

    return PathFinder.find_spec(name, [root])


def _is_a_sketchs_package(folder: str, beside: str) -> bool:
    """Return whether a package uses py5, and means itself when it imports its own name."""
    import re
    from pathlib import Path

    package = Path(folder)
    files = [file for file in {*package.glob("*.py"), *Path(beside).glob("*.py")} if file.is_file()]
    source = b"\n".join(file.read_bytes() for file in files).decode("utf-8", "replace")
    imported = re.findall(r"^\W*(?:from|import) +([\w.]+)", source, re.MULTILINE)
    if not any(module.partition(".")[0] in ("py5", "sketches") for module in imported):
        return False
    # In game/main.py, `from game import Game` means the game.py beside it, as in any other venv.
    has_namesake = Path(beside, f"{package.name}.py").is_file()
    return not has_namesake or any(
        module.startswith((f"{package.name}.", ".")) for module in imported
    )


def _explain(kind: type[BaseException], error: BaseException, frames: object) -> None:
    """Report what ended a student's program, as `python -m sketches run` would."""
    from sketches.explain import exceptions

    if exceptions.diagnose(error):
        exceptions.report(error)
    else:
        sys.__excepthook__(kind, error, error.__traceback__)
