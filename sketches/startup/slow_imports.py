"""Put off the libraries that py5 imports for features that few sketches use."""

import contextlib
import importlib
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

# For downloads, for its code translators, and for its own tracebacks.
_LIBRARIES = ("requests", "autopep8", "stackprinter")


class _StandIn(ModuleType):
    """Imports the real module when it is first asked for a name."""

    def __getattr__(self, name: str) -> Any:
        _withdraw(self)
        return getattr(importlib.import_module(self.__name__), name)


@contextlib.contextmanager
def put_off() -> Iterator[None]:
    """Give a stand-in to whatever imports one of them in this block. Later imports are real."""
    stand_ins = [_StandIn(name) for name in _LIBRARIES if name not in sys.modules]
    sys.modules.update({stand_in.__name__: stand_in for stand_in in stand_ins})
    try:
        yield
    finally:
        for stand_in in stand_ins:
            _withdraw(stand_in)


def _withdraw(stand_in: ModuleType) -> None:
    if sys.modules.get(stand_in.__name__) is stand_in:
        del sys.modules[stand_in.__name__]
