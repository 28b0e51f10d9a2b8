"""Keep a slip such as `random.seed = 7` from breaking the worker, which uses `random` too."""

import contextlib
import operator
import re
import sys
from collections.abc import Iterator
from types import ModuleType

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "py5"}

Changes = list[tuple[dict[str, object], str, object]]  # A module's names, one of them, its value.


class Overwrites:
    """What the work has assigned over libraries' functions. That holds only while the work runs."""

    def __init__(self, source: str) -> None:
        named = _LIBRARIES.intersection(re.findall(r"\w+", source))  # Watching all would be slow.
        self._theirs: Changes = []
        self._originals = [
            (vars(module), {n: value for n, value in vars(module).items() if _is_fixed(n, value)})
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in named and name[0] != "_" and "._" not in name
        ]

    @contextlib.contextmanager
    def in_force(self) -> Iterator[None]:
        """Run the work in a block, with the libraries as it has left them."""
        _apply(self._theirs)
        try:
            yield
        finally:
            self._theirs = self.undo()

    @contextlib.contextmanager
    def lifted(self) -> Iterator[None]:
        """Run a block of ours with the libraries whole, in the middle of the work."""
        changes = self.undo()
        try:
            yield
        finally:
            _apply(changes)

    def undo(self) -> Changes:
        """Make the libraries whole, and return what that undid."""
        changes: Changes = []
        for names, originals in self._originals:
            if not all(map(operator.is_, map(names.get, originals), originals.values())):
                changed = [name for name in originals if names.get(name) is not originals[name]]
                changes += [(names, name, names.get(name)) for name in changed]
                names.update(originals)
        return changes


def _is_fixed(name: str, value: object) -> bool:
    """Return whether a library never changes this itself: a function, a module, or such as pi."""
    return name[0] != "_" and (callable(value) or isinstance(value, ModuleType | float))


def _apply(changes: Changes) -> None:
    for names, name, value in changes:
        names[name] = value
