"""The common slips with fields, parents and `super()`. `common_slips.find` applies these rules."""

import ast
import functools
from collections.abc import Iterator

from sketches.runtime import internals
from sketches.source import spelling, syntax
from sketches.source.outline import Function, Outline, class_fields, stores
from sketches.source.slip import Slip


def _misspelt_fields(method: Function, outline: Outline) -> Iterator[Slip]:
    """`self._isDragging = False` makes a new field, which nothing reads."""
    if method.owner is None:
        return
    used = (outline.own_fields(method.owner) | set(class_fields(method.owner))) & outline.read
    # Two fields that are set side by side are meant to be two.
    used -= {other.attr for other in stores(method, "self")}
    for node in stores(method, "self"):
        if node.attr in outline.read or outline.named(node.attr):
            continue
        if meant := spelling.closest(node.attr, used):
            cause = f"This makes a new field {node.attr}, which nothing reads."
            yield Slip(method.file, node.lineno, cause, f"write self.{meant}.")


def _fields_without_self(method: Function, outline: Outline) -> Iterator[Slip]:
    """`age = age`, or `is_dragging = False`, sets a local variable that nothing reads."""
    names = [node for node in method.nodes if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    has_other_scopes = any(isinstance(node, ast.Global | ast.ClassDef) for node in method.nodes)
    if method.owner is None or has_other_scopes:
        return
    fields = _read_through_self(method.owner, outline)
    holder = (
        "self"
        if "self" in (arg.arg for arg in ast.walk(method.node.args) if isinstance(arg, ast.arg))
        else method.owner.name
    )
    for node in method.nodes:
        match node:
            case ast.Assign([ast.Name(name)], value):
                is_idle = name not in read or ast.unparse(value) == name
                if is_idle and name in fields:
                    cause = (
                        f"This sets a local variable {name}, which is gone when the method ends."
                    )
                    yield Slip(
                        method.file, node.lineno, cause, f"write {holder}.{name} for the field."
                    )


@functools.lru_cache(maxsize=8)
def _read_through_self(owner: ast.ClassDef, outline: Outline) -> set[str]:
    lineage = outline.lineage(owner)
    nodes = (
        node for method in outline.functions if method.owner in lineage for node in method.nodes
    )
    return {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Load)
        and syntax.last_name(node.value) == "self"
        and node.attr not in internals.public_names()
    }


def _fields_on_the_class(method: Function, outline: Outline) -> Iterator[Slip]:
    """`Wolf.meals = 0` in a method gives all wolves one count."""
    owner = method.owner
    if owner is None or [parameter.arg for parameter in method.node.args.args[:1]] != ["self"]:
        return
    declared = {name for ancestor in outline.lineage(owner) for name in class_fields(ancestor)}
    if _has_many(owner, outline):
        for node in method.node.body:
            match node:
                case ast.Assign([ast.Attribute(ast.Name(holder), name)], value) if (
                    holder == owner.name
                ):
                    is_shared = name in declared or name in ("processing", "sketch")
                    is_own = method.node.name == "__init__" or name in _read_through_self(
                        owner, outline
                    )
                    if is_own and not is_shared and "load_" not in ast.unparse(value):
                        cause = f"{holder}.{name} is one field that every {holder} shares."
                        fix = f"write self.{name} wherever it is used, so that each has its own."
                        yield Slip(method.file, node.lineno, cause, fix)


def _lists_on_the_class(method: Function, outline: Outline) -> Iterator[Slip]:
    """`spaces = []` in a class's body, with `self.spaces.append(...)` in its constructor."""
    owner = method.owner
    if owner is None or method.node.name != "__init__" or not _has_many(owner, outline):
        return
    for node in method.nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Attribute(ast.Name("self"), name), "append"), [item]):
                field = class_fields(owner).get(name)
                is_register = ast.unparse(item) == "self"
                if (
                    field
                    and field.value
                    and not is_register
                    and name not in outline.own_fields(owner)
                ):
                    cause = f"{name} is made in the class's body, so every {owner.name} shares it."
                    fix = f"begin __init__ with self.{name} = []."
                    yield Slip(method.file, node.lineno, cause, fix)


def _has_many(owner: ast.ClassDef, outline: Outline) -> bool:
    """A program has one sketch, so it does not matter where that keeps its fields."""
    return not any(
        "Sketch" in ast.unparse(b) for ancestor in outline.lineage(owner) for b in ancestor.bases
    )


def _class_fields_on_self(method: Function, outline: Outline) -> Iterator[Slip]:
    """`self.next_id += 1` leaves `Rabbit.next_id` as it was."""
    if method.owner:
        added_to = {node.target for node in method.nodes if isinstance(node, ast.AugAssign)}
        fields = {holder: class_fields(holder) for holder in outline.classes.values()}
        for node in {
            (node.attr, node in added_to): node for node in reversed([*stores(method, "self")])
        }.values():
            assert method.owner is not None
            name = node.attr
            holders = [holder for holder in fields if name in fields[holder]]
            own = [holder for holder in holders if holder in outline.lineage(method.owner)]
            is_added_to = node in added_to
            is_read_here = holders and name in _read_through_self(method.owner, outline)
            if not holders or (own and not is_added_to) or (not own and is_read_here):
                continue
            reads = [
                attribute
                for attribute in outline.attributes
                if attribute.attr == name and not syntax.is_stored(attribute)
            ]
            readers = {ast.unparse(read.value) for read in reads}
            meant = [holder.name for holder in own or holders if holder.name in readers]
            is_set_afresh = (
                own and sum(len(list(_sets(function, name))) for function in outline.functions) > 0
            )
            if meant and not is_set_afresh and (own or readers <= outline.classes.keys()):
                theirs = " and ".join(f"{holder}.{name}" for holder in meant)
                cause = f"This sets a field of this one object, and does not change {theirs}."
                yield Slip(method.file, node.lineno, cause, f"assign to {theirs}.")


def _sets(method: Function, name: str) -> Iterator[ast.Assign]:
    """Yield each plain assignment to `self.name`."""
    for node in method.nodes:
        if isinstance(node, ast.Assign) and f"self.{name}" in map(ast.unparse, node.targets):
            yield node


def _self_for_super(method: Function, outline: Outline) -> Iterator[Slip]:
    """An override that calls itself at once, where it means the parent's method."""
    name = method.node.name
    for node in method.node.body:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("self"), called))) if called == name:
                if method.owner and method.owner.bases:
                    cause = f"self.{name}() is this very method, so it calls itself without end."
                    fix = f"write super().{name}(...) for the parent's."
                    yield Slip(method.file, node.lineno, cause, fix)
            case ast.Expr() | ast.Assign() | ast.AugAssign():
                pass
            case _:  # After an `if`, a call of itself may well come to an end.
                return


def _parents_constructor(method: Function, outline: Outline) -> Iterator[Slip]:
    """`super().__init__(...)` is missing, is given `self`, or has its arguments out of order."""
    parent = outline.inherited(method) if method.node.name == "__init__" else None
    if parent is None or parent.owner is None:
        return
    wanted = [
        parameter.arg for parameter in [*parent.node.args.posonlyargs, *parent.node.args.args][1:]
    ]
    shown = [*wanted, "..."] if parent.node.args.vararg else wanted
    form = f"super().__init__({', '.join(shown)})"
    calls = [
        n
        for n in method.nodes
        if isinstance(n, ast.Call) and syntax.last_name(n.func) == "__init__"
    ]
    set_by_parent = {node.attr for node in stores(parent, "self")}
    if not calls:
        unset = set_by_parent - {node.attr for node in stores(method, "self")}
        uses_super = any(syntax.last_name(node) == "super" for node in method.nodes)
        if unset & outline.read and not uses_super:
            cause = (
                f"This constructor never calls {parent.owner.name}'s, and Python does not do so."
            )
            known = {parameter.arg for parameter in method.node.args.args}
            needed = ", ".join(name for name in wanted if name not in known)
            fix = f"begin it with {form}" + (f", and give a value for {needed}." if needed else ".")
            yield Slip(method.file, method.node.lineno, cause, fix)
        return
    call = calls[0]
    if not ast.unparse(call.func).startswith("super("):
        return
    given = [ast.unparse(argument) for argument in call.args]
    if given[:1] == ["self"]:
        cause = "super() passes self on by itself, so the parent gets it twice."
        yield Slip(method.file, call.lineno, cause, "leave out self.")
    elif len(given) == len(wanted):
        for index, name in enumerate(given):
            if name in wanted and name != wanted[index] and given[wanted.index(name)] != name:
                cause = f"This passes {name} where {parent.owner.name} takes its {wanted[index]}."
                yield Slip(method.file, call.lineno, cause, f"keep to the order {form}.")
                break
    kept = {node.attr for node in stores(method, "self") if node.lineno > call.lineno}
    kept |= {*wanted, *map(str, map(syntax.last_name, ast.walk(call)))}
    kept |= {
        n
        for n in set_by_parent
        for assignment in _sets(method, n)
        if ast.unparse(assignment.value) in given
    }
    for node in stores(method, "self"):
        if node.attr in set_by_parent - kept:
            cause = f"{parent.owner.name}'s constructor runs later, and sets self.{node.attr} anew."
            yield Slip(method.file, node.lineno, cause, "call super().__init__(...) first.")


RULES = (
    _misspelt_fields,
    _fields_without_self,
    _fields_on_the_class,
    _lists_on_the_class,
    _class_fields_on_self,
    _self_for_super,
    _parents_constructor,
)
