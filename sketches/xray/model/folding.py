"""Fold what is alike in a diagram, and find the way from an object to the sketch."""

from collections import defaultdict
from collections.abc import Collection

from sketches.xray.model.object_graph import Field, Kind, ObjectBox

_LEAST_ALIKE = 3


def folded(boxes: list[ObjectBox], opened: Collection[object]) -> list[ObjectBox]:
    """Give one box to objects that are each alone in a bare subclass of one parent, as buttons are.

    Its key is ("folded", the parent's key), and it is not made if that key is `opened`.
    """
    by_key = {box.key: box for box in boxes}
    families = defaultdict(list)
    for box in boxes:
        owner = by_key.get(box.up)
        is_alone = sum(other.up == box.up for other in boxes) == 1
        if box.kind is Kind.OBJECT and owner and owner.up and not owner.fields and is_alone:
            families[owner.up].append(box)
    new_keys: dict[object, object] = {}
    for parent, members in families.items():
        if len(members) >= _LEAST_ALIKE and ("folded", parent) not in opened:
            title = f"{len(members)} kinds of {by_key[parent].title.removeprefix('class ')}"
            is_changed = any(field.is_changed for box in members for field in box.fields)
            boxes = [
                *boxes,
                ObjectBox(("folded", parent), Kind.CROWD, title, (), is_changed, up=parent),
            ]
            new_keys |= {key: boxes[-1].key for box in members for key in (box.key, box.up)}
    kept = [box for box in boxes if box.key not in new_keys]
    return [box._replace(fields=_redirected(box.fields, new_keys)) for box in kept]


def _redirected(fields: tuple[Field, ...], new_keys: dict[object, object]) -> tuple[Field, ...]:
    """Items that follow each other into one folded box share a row."""
    result: list[Field] = []
    for field in fields:
        target = new_keys.get(field.target, field.target)
        is_an_item = field.target in new_keys and field.name.startswith("[")
        if is_an_item and result and result[-1].target == target:
            first = result[-1].name.partition(" to ")[0]
            result[-1] = result[-1]._replace(name=f"{first} to {field.name}")
        else:
            result.append(field._replace(target=target))
    return tuple(result)


def shallow(boxes: list[ObjectBox], opened: Collection[object]) -> list[ObjectBox]:
    """Leave out what is reached only through an object that is not `opened`."""
    by_key = {box.key: box for box in boxes}
    targets = {field.target for box in boxes for field in box.fields}
    shown = [
        box.key for box in boxes if box.key not in targets or box.kind in (Kind.SKETCH, Kind.CLASS)
    ]
    for key in shown:
        if by_key[key].kind is not Kind.OBJECT or key in opened:
            inside = dict.fromkeys(field.target for field in by_key[key].fields)
            shown += [target for target in inside if target in by_key and target not in shown]

    def in_words(field: Field) -> Field:
        is_hidden = field.target in by_key and field.target not in shown
        return field._replace(text=by_key[field.target].title, target=None) if is_hidden else field

    return [
        box._replace(fields=tuple(map(in_words, box.fields))) for box in boxes if box.key in shown
    ]


def way_from(key: object, boxes: list[ObjectBox]) -> list[object]:
    """Return a box's key, its class's and its parents', and the sketch's if one holds that."""
    by_key, way = {box.key: box for box in boxes}, list[object]()
    while key in by_key:
        way.append(key)
        key = by_key[key].up
    holds_it = any(field.target == boxes[0].key for key in way for field in by_key[key].fields)
    return [*way, boxes[0].key] if holds_it else way
