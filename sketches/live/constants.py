"""Give a constant its new value, in its own file and in each that has imported it."""

from __future__ import annotations

import ast
import importlib.util
from collections.abc import Iterator
from types import ModuleType

from sketches.live import patching
from sketches.live.edits import NeedsRestartError
from sketches.live.start_up import definitions_in, run_at_once
from sketches.source.syntax import last_name

Trees = dict[ModuleType, ast.Module]


def copies_of(module: ModuleType, name: str, trees: Trees) -> Iterator[tuple[ModuleType, str]]:
    """Yield each module that has a name through `from ... import`, and what it is called there."""
    for importer, tree in trees.items():
        for node in run_at_once(tree.body):
            if not isinstance(node, ast.ImportFrom) or importer is module:
                continue
            source = "." * node.level + (node.module or "")
            if node.level and importer.__package__:
                source = importlib.util.resolve_name(source, importer.__package__)
            if source == module.__name__:
                for alias in node.names:
                    if alias.name in (name, "*"):
                        others = {other: trees[other] for other in trees if other is not module}
                        yield importer, alias.asname or name
                        yield from copies_of(importer, alias.asname or name, others)


def replace(module: ModuleType, name: str, literal: ast.expr, trees: Trees) -> None:
    """Set a constant, having made sure that its one line is all that ever gives it a value."""
    holder, (*classes, own_name) = patching.holder_of(module, name), name.split(".")
    places = [(holder, own_name), *copies_of(module, name, trees)]
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    is_set_elsewhere = any(
        (isinstance(node, ast.Global) and own_name in node.names and not classes)
        or (isinstance(node, ast.Attribute) and _is_given_a_value(node, own_name))
        or (isinstance(node, ast.ClassDef) and node.name in classes and node.decorator_list)
        for node in nodes
    )
    for place, called in places:
        owners = [n for n in definitions_in(trees[module].body) if n.name in classes[-1:]]
        body = [line for owner in owners for line in owner.body] if classes else trees[place].body
        count = sum(_is_given_a_value(node, called) for node in _own_scope(body))
        is_same = called in vars(place) and vars(place)[called] is vars(holder).get(own_name)
        is_set_elsewhere |= count != (place is holder) or not is_same or called != own_name
    if is_set_elsewhere or own_name.startswith("__"):
        raise NeedsRestartError(f"{name} changed, and it is not a plain constant")
    value = patching.value_of(literal)
    for place, called in places:
        setattr(place, called, value)


def _is_given_a_value(node: ast.AST, name: str) -> bool:
    return last_name(node) == name and isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _own_scope(body: list[ast.stmt]) -> Iterator[ast.AST]:
    return run_at_once(line for line in body if not isinstance(line, ast.ClassDef))
