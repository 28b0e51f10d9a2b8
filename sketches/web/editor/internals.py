"""In a page, this stands in for `sketches.runtime.internals`, which describes each function."""

import ast
import functools
import sys
from collections.abc import Callable
from typing import Any

from sketches.web.browser import bridge
from sketches.web.editor import library_of_py5

Callback = Callable[..., object]
Namespace = dict[str, Any]

_MARKER = "PY5 IMPORTED MODE CODE"


def hook_arguments() -> dict[str, list[int]]:
    return dict(bridge.settings["hooks"])


def signatures(class_name: str, method: str) -> list[str]:
    return list(bridge.settings["signatures"].get(f"{class_name}.{method}", []))


@functools.cache
def public_names() -> frozenset[str]:
    return frozenset(bridge.settings["py5_names"])


def changing_names() -> frozenset[str]:
    return frozenset(bridge.settings["changing_names"])


def is_initialised(sketch: object) -> bool:
    return "_py5_facts" in vars(sketch)


def suit_dense_screen(backdrop: object, sketch: object) -> None:
    """A page draws any image as quickly on a dense screen."""


def set_current_sketch(sketch: Any) -> None:
    library_of_py5.current = sketch


def hooks_of(namespace: Namespace, *, is_imported_mode: bool) -> dict[str, Callback]:
    return {name: namespace[name] for name in hook_arguments() if callable(namespace.get(name))}


def name_split_hooks(hooks: dict[str, Callback]) -> None:
    """A page does not split `setup`."""


def imported_mode_names() -> Namespace:
    py5 = sys.modules["py5"]
    names = {name: value for name, value in vars(py5).items() if not name.startswith("_")}
    return names | {name: functools.partial(getattr, py5, name) for name in _getters()}


def for_imported_mode(tree: ast.Module) -> ast.Module:
    class Calls(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            is_changing = node.id in _getters() and isinstance(node.ctx, ast.Load)
            return ast.copy_location(ast.Call(node, [], []), node) if is_changing else node

    rewritten: ast.Module = Calls().visit(tree)
    return rewritten


def is_marked_as_imported_mode(source: str) -> bool:
    return any(line.lstrip("#").strip().upper() == _MARKER for line in source.split("\n"))


def _getters() -> frozenset[str]:
    return changing_names() | {"pixels"}
