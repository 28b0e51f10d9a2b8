"""Arrange a sketch's classes as a family tree."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import py5

from sketches.xray.model.census import Census
from sketches.xray.model.inspector import class_chain, is_the_sketch
from sketches.xray.model.values import fields_of


class Node(NamedTuple):
    """One class in the tree."""

    owner: type
    parent: type | None
    depth: int
    instances: int
    has_processing: bool  # Whether it, or an instance of it, holds the sketch as `processing`.


def class_tree(census: Census, also: type | None = None) -> list[Node]:
    """Return each class after its parent, starting with py5.Sketch and the sketch's own.

    Classes of plain values, such as NamedTuples, are left out, unless one is given as `also`.
    """
    sketch = census.objects[0]
    assert isinstance(sketch, py5.Sketch)
    instances = Counter(type(value) for value in census.objects)
    holders = {
        holder if isinstance(holder, type) else type(holder)
        for holder in (*census.classes, *census.objects[1:])
        if is_the_sketch(fields_of(holder).get("processing"), sketch)
    }
    wanted = [
        owner
        for owner in (*instances, *census.classes)
        if not issubclass(owner, tuple | enum.Enum)
        and (owner in instances or not holders.isdisjoint(owner.__mro__))
    ]
    classes = [c for owner in (*wanted, *filter(None, [also])) for c in class_chain(owner)]
    parents = {owner: next(iter(class_chain(owner)[1:]), None) for owner in classes}

    def family(parent: type | None, depth: int) -> Iterator[Node]:
        children = [owner for owner in parents if parents[owner] is parent]
        # Sorted by name, the rows hold still while objects come and go.
        for owner in sorted(children, key=lambda c: (not isinstance(sketch, c), c.__name__)):
            yield Node(owner, parent, depth, instances[owner], owner in holders)
            yield from family(owner, depth + 1)

    return list(family(None, 0))
