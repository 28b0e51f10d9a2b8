"""Put back what a check changes in the student's classes and files, such as `Rabbit.next_id`."""

import contextlib
import functools
import random
import sys
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any


@contextlib.contextmanager
def restored_afterwards(package: str) -> Iterator[None]:
    """Run a block, and then make all of a package's variables as they were before it."""

    def is_in_package(name: object) -> bool:
        return str(name).partition(".")[0] == package

    modules = {name: module for name, module in sys.modules.copy().items() if is_in_package(name)}
    undoings: list[Callable[[], object]] = []
    seen: set[int] = set()
    waiting: list[Any] = list(modules.values())
    for value in waiting:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, ModuleType | type):
            home = value.__name__ if isinstance(value, ModuleType) else value.__module__
            has_fields = is_in_package(home)
        else:
            has_fields = is_in_package(type(value).__module__) and hasattr(value, "__dict__")
        if has_fields:
            fields = _fields_of(value)
            undoings.append(functools.partial(_put_back_fields, value, fields))
            waiting += [*fields.values(), vars(value).get("__init__")]
        elif isinstance(value, list | set | dict):
            undoings.append(functools.partial(_put_back_items, value, value.copy()))
            waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, staticmethod | classmethod):
            waiting.append(value.__func__)
        elif isinstance(value, FunctionType):  # A default such as `eaten=[]` is made only once.
            waiting += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        elif type(value) is random.Random:
            undoings.append(functools.partial(value.setstate, value.getstate()))
    try:
        yield
    finally:
        for undo in undoings:
            with contextlib.suppress(Exception):  # An Enum, for one, lets nothing be set.
                undo()
        # A file that was first imported in the block will run anew.
        later = [name for name in sys.modules.copy() if is_in_package(name) and name not in modules]
        for name in later:
            del sys.modules[name]


def _fields_of(holder: object) -> dict[str, object]:
    return {name: value for name, value in vars(holder).items() if not name.startswith("__")}


def _put_back_fields(holder: object, fields: dict[str, object]) -> None:
    now = _fields_of(holder)
    for name in now.keys() - fields.keys():
        delattr(holder, name)
    for name, value in fields.items():
        if name not in now or now[name] is not value:
            setattr(holder, name, value)


def _put_back_items(container: Any, items: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(items)
