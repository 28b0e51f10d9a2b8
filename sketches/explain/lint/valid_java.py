"""Find habits from Java and Processing that are valid Python too, but mean something else."""

import ast
from collections.abc import Iterator

from sketches.source import syntax
from sketches.source.outline import Function, Outline, stores
from sketches.source.slip import Slip

_CODED_KEYS = ("UP", "DOWN", "LEFT", "RIGHT", "SHIFT", "CONTROL", "ALT")


def is_meant_as_constructor(method: str, class_name: str) -> bool:
    """Return whether a method's name is `__init__`, or an attempt at it."""
    return method.strip("_").lower() in ("init", "innit", "int", "constructor", class_name.lower())


def _misnamed_constructors(method: Function, outline: Outline) -> Iterator[Slip]:
    """`def _init_(self)`, or `def Ball(self)` as in Java."""
    name, owner = method.node.name, method.owner
    if owner is None or name in outline.read or outline.named("__init__", owner):
        return
    if is_meant_as_constructor(name, owner.name) and any(stores(method, "self")):
        cause = f"Python never calls {name}(), because a constructor is always named __init__."
        fix = "rename it to __init__, with two underscores on each side."
        yield Slip(method.file, method.node.lineno, cause, fix)


def _overloads(method: Function, outline: Outline) -> Iterator[Slip]:
    """Of two methods with one name, Python keeps the last."""
    if method.owner is None or method.node.decorator_list:
        return
    name = method.node.name
    first = next(
        namesake
        for namesake in outline.named(name, method.owner)
        if not namesake.node.decorator_list
    )
    if first is not method:
        cause = f"This replaces the {name}() at line {first.node.lineno}: Python has no overloads."
        fix = "keep one method, and give its optional parameters defaults, as in x=0."
        yield Slip(method.file, method.node.lineno, cause, fix)


def _other_meanings(function: Function, outline: Outline) -> Iterator[Slip]:
    """`x ^ 2`, `key == UP` and `fill(0xFF8800)`."""
    for node in function.nodes:
        match node:
            case ast.BinOp(_, ast.BitXor(), ast.Constant(2)):
                cause, fix = "^ is not a power: it compares bits.", "write ** 2."
            case ast.Compare(key, [ast.Eq()], [code]) if _is_coded_key(key, code):
                cause = f"{ast.unparse(key)} is a character, and {ast.unparse(code)} is a key code."
                fix = f"write {ast.unparse(key)}_code == {ast.unparse(code)}."
            case ast.Call(called, [ast.Constant(int(rgb)) as colour]) if _is_clear(called, colour):
                cause = f"0x{rgb:06X} has an alpha of 0, so nothing is drawn."
                fix = f'write "#{rgb:06X}", in quotes.'
            case _:
                continue
        yield Slip(function.file, node.lineno, cause, fix)


def _is_coded_key(key: ast.expr, code: ast.expr) -> bool:
    """Both must come from the sketch, since a student's own UP may be any character."""
    if not (isinstance(key, ast.Attribute) and isinstance(code, ast.Attribute)):
        return False
    is_same_holder = ast.unparse(code.value) in (ast.unparse(key.value), "py5")
    return is_same_holder and key.attr == "key" and code.attr in _CODED_KEYS


def _is_clear(called: ast.expr, colour: ast.Constant) -> bool:
    has_six_digits = colour.end_col_offset == colour.col_offset + len("0xFF8800")
    is_colour = syntax.last_name(called) in ("fill", "stroke")
    return is_colour and has_six_digits and colour.value in range(256, 1 << 24)


RULES = (_misnamed_constructors, _overloads, _other_meanings)
