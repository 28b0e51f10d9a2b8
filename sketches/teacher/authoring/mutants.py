"""Make small wrong changes to the students' methods, one at a time."""

import ast
import copy
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sketches.source import definitions
from sketches.source.definitions import Definition, Function

_FLIPS: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.Is: ast.IsNot,
    ast.In: ast.NotIn,
}
_FLIPS |= {other: original for original, other in _FLIPS.items()}
_COLOUR_CALLS = {"background", "color", "fill", "stroke", "tint"}
_STYLE_CALLS = _COLOUR_CALLS | {"no_fill", "no_stroke", "stroke_weight", "text_size", "text_align"}
_PAINTING_CALLS = {"arc", "background", "circle", "ellipse", "image", "line", "point", "quad"}
_PAINTING_CALLS |= {"rect", "square", "text", "triangle"}

Change = Callable[[], str]  # It changes a tree, and returns what it did.


class Mutant(NamedTuple):
    """The solution with one change."""

    method: Definition
    line: int
    change: str  # In words.
    source: str  # Of the changed file.


def mutants(method: Definition, source: str) -> Iterator[Mutant]:
    """Yield each change to one method: a statement dropped, two swapped, and so on."""
    lines = source.split("\n")
    for name, function in definitions.functions(ast.parse(source)):
        if name != method.name:
            continue
        seen = {ast.dump(function)}
        start = min(node.lineno for node in [function, *function.decorator_list]) - 1
        indent = lines[function.lineno - 1][: function.col_offset]
        for index in range(sum(1 for _ in _changes(function))):
            changed = copy.deepcopy(function)
            line, change = list(_changes(changed))[index]
            words = change()
            if ast.dump(changed) not in seen:
                seen.add(ast.dump(changed))
                new = [indent + text for text in ast.unparse(changed).split("\n")]
                whole = [*lines[:start], *new, *lines[function.end_lineno :]]
                yield Mutant(method, line, words, "\n".join(whole))


def _changes(function: Function) -> Iterator[tuple[int, Change]]:
    yield from _block_changes(
        function.body, first=len(function.body) - len(definitions.statements(function))
    )
    nodes = (node for statement in definitions.statements(function) for node in ast.walk(statement))
    constants = [node for node in nodes if isinstance(node, ast.Constant)]
    constants.sort(key=lambda node: node.col_offset)
    for statement in definitions.statements(function):
        yield from _changes_below(statement, constants, is_colour=False)


def _changes_below(
    node: ast.AST, constants: list[ast.Constant], *, is_colour: bool
) -> Iterator[tuple[int, Change]]:
    match node:
        case ast.Raise():  # A check should not demand the words of a message.
            return
        case ast.Compare(ops=operators):
            for index in range(len(operators)):
                yield node.lineno, _flipping(node, index)
        case ast.Constant(value=int() | float() | str()):
            yield node.lineno, _changing(node, constants, is_colour=is_colour)
        case ast.Call():
            is_colour = _called(node) in _COLOUR_CALLS
    for name, value in ast.iter_fields(node):
        if name in ("annotation", "returns"):
            continue
        children = [
            c for c in (value if isinstance(value, list) else [value]) if isinstance(c, ast.AST)
        ]
        if children and isinstance(children[0], ast.stmt):
            yield from _block_changes(value, first=0)
        for child in children:
            yield from _changes_below(child, constants, is_colour=is_colour)


def _block_changes(block: list[ast.stmt], first: int) -> Iterator[tuple[int, Change]]:
    for index in range(first, len(block)):
        statement = block[index]
        is_empty = isinstance(statement, ast.Pass) or ast.unparse(statement) == "return None"
        if not is_empty:
            yield statement.lineno, _dropping(block, index)
        if index + 1 < len(block) and _order_matters(statement, block[index + 1]):
            yield statement.lineno, _swapping(block, index)


def _dropping(block: list[ast.stmt], index: int) -> Change:
    def change() -> str:
        dropped, block[index] = block[index], ast.Pass()
        return f"drop `{_short(dropped)}`"

    return change


def _swapping(block: list[ast.stmt], index: int) -> Change:
    def change() -> str:
        block[index], block[index + 1] = block[index + 1], block[index]
        return f"swap `{_short(block[index + 1])}` and `{_short(block[index])}`"

    return change


def _flipping(comparison: ast.Compare, index: int) -> Change:
    def change() -> str:
        before = _short(comparison)
        comparison.ops[index] = _FLIPS[type(comparison.ops[index])]()
        return f"change `{before}` to `{_short(comparison)}`"

    return change


def _changing(constant: ast.Constant, constants: list[ast.Constant], *, is_colour: bool) -> Change:
    def change() -> str:
        twins = [
            one
            for one in constants
            if one.lineno == constant.lineno and ast.dump(one) == ast.dump(constant)
        ]
        which = (
            f" (number {twins.index(constant) + 1} of {len(twins)} on the line)"
            if twins[1:]
            else ""
        )
        match before := constant.value:
            case bool():
                constant.value = not before
            case str():
                constant.value = "?"
            case int() | float():  # Nobody could see a colour that is off by one.
                constant.value = (before + 128) % 256 if is_colour else before + 1
        return f"change {before!r} to {constant.value!r}{which}"

    return change


def _order_matters(first: ast.stmt, second: ast.stmt) -> bool:
    """Return whether two statements bear on each other. Swapping any others changes nothing."""
    for statement, other in ((first, second), (second, first)):
        if _names(statement, ast.Store) & _names(other, (ast.Load, ast.Store)):
            return True
        if _paints(statement) and (_paints(other) or _calls(other) & _STYLE_CALLS):
            return True
    leaves = any(isinstance(node, ast.Raise | ast.Return | ast.Break) for node in ast.walk(first))
    is_an_action = isinstance(second, ast.Expr) or any("." in n for n in _names(second, ast.Store))
    return leaves and is_an_action


def _names(statement: ast.stmt, uses: type | tuple[type, ...]) -> set[str]:
    nodes = (node for node in ast.walk(statement) if isinstance(node, ast.Name | ast.Attribute))
    return {ast.unparse(node) for node in nodes if isinstance(node.ctx, uses)}


def _paints(statement: ast.stmt) -> bool:
    return any(name in _PAINTING_CALLS or "draw" in name for name in _calls(statement))


def _calls(statement: ast.stmt) -> set[str]:
    return {_called(node) for node in ast.walk(statement) if isinstance(node, ast.Call)}


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _short(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return text if len(text) <= 70 else f"{text[:67]}..."
