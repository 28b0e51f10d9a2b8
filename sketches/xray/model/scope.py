"""Tell a sketch's own code from that of Python, py5 and other libraries."""

import functools
import sys
from types import FrameType, ModuleType
from typing import Any

from sketches.runtime import paths
from sketches.runtime.program import Program


class Scope:
    """The modules whose calls and objects the X-ray shows."""

    def __init__(self, program: Program[Any], only_package: str = "") -> None:
        self._only_package = only_package
        own_classes = type(program.sketch).__mro__
        names = [owner.__module__ for owner in own_classes if not is_py5s(owner)][:-1]
        if program.module is not None:
            names.append(program.module.__name__)
        self._packages = {name.partition(".")[0] for name in names} | {"__main__"}
        self.kept: dict[str, object] = {}  # What the object bench has made, by name.
        self.has_module = functools.cache(self._has_module)
        # These are the files that hold the hooks. The one that was run may be in no `sys.modules`.
        self.hook_modules: list[ModuleType] = []
        for name in dict.fromkeys(names):
            is_script = program.module is not None and name == program.module.__name__
            module = program.module if is_script else sys.modules.get(name)
            self.hook_modules += [module] if module and self.has_module(name) else []

    def has_object(self, value: object) -> bool:
        """Return whether this is one of the sketch's modules or classes, or an instance of one."""
        if isinstance(value, ModuleType):
            return self.has_module(value.__name__)
        return self.has_module((value if isinstance(value, type) else type(value)).__module__)

    def has_frame(self, frame: FrameType) -> bool:
        """Return whether a frame is running the sketch's own code."""
        return self.has_module(frame.f_globals.get("__name__", ""))

    def _has_module(self, name: str) -> bool:
        package = name.partition(".")[0]
        if self._only_package:
            return package == self._only_package
        if package == "sketches":
            is_shown = name.startswith(("sketches.lessons.", "sketches.widgets."))
            return is_shown and name != "sketches.widgets.paint"
        file = getattr(sys.modules.get(name), "__file__", None)
        return package in self._packages or (file is not None and paths.is_users(file))


def is_py5s(owner: type) -> bool:
    """Return whether a class is one of py5's."""
    return owner.__module__.startswith("py5.")
