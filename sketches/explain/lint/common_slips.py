"""Find the common slips of a beginner's Python. Each rule names a slip only where it is sure.

Those in statements are here, and those in classes are in `class_slips.py`.
"""

import ast
import functools
from collections.abc import Iterator, Mapping

from sketches.explain import user_files
from sketches.explain.lint import class_slips, no_effect, valid_java
from sketches.runtime import internals
from sketches.source import syntax
from sketches.source.outline import Function, Outline
from sketches.source.slip import Slip

_PLAIN_TYPES = ("bool", "int", "float", "str")
_PLAIN_MARKS = {"override", "staticmethod", "classmethod", "abstractmethod"}
_PY5S_ACTIONS = ("exit_sketch", "loop", "no_loop", "redraw")


def find(trees: Mapping[str, ast.Module]) -> list[Slip]:
    """Return the slips in a program's files, which are given by name."""
    idle = [slip for file, tree in trees.items() for slip in no_effect.slips_in(file, tree)]
    return idle + that_may_raise(trees)


def that_may_raise(trees: Mapping[str, ast.Module]) -> list[Slip]:
    """Return those of the slips that can be the cause of an exception."""
    return list(_find(tuple(trees.items())))


@functools.lru_cache(maxsize=16)
def _find(trees: tuple[tuple[str, ast.Module], ...]) -> tuple[Slip, ...]:
    outline = Outline(dict(trees))
    rules = (_or_chains, _missing_calls, _early_calls, _shared_rows)
    others = (_single_round_loops, *class_slips.RULES, *valid_java.RULES)
    slips = [
        slip
        for function in outline.functions
        for rule in (*rules, *others)
        for slip in rule(function, outline)
    ]
    return tuple(sorted(set(slips)))


def _or_chains(function: Function, outline: Outline) -> Iterator[Slip]:
    """`key == "d" or "D"`, and `status != "r" or status != "b"`."""
    for node in function.nodes:
        if not isinstance(node, ast.BoolOp):
            continue
        for first, second in zip(node.values, node.values[1:], strict=False):
            match first, second:
                case (
                    ast.Compare(name, [ast.Eq() | ast.NotEq() as sign], [ast.Constant() as value]),
                    ast.Constant(str() | int()) as other,
                ) if type(value.value) is type(other.value):
                    cause = f"{ast.unparse(other)} by itself is compared with nothing."
                case (
                    ast.Compare(name, [ast.NotEq() as sign], [ast.Constant() as value]),
                    ast.Compare(again, [ast.NotEq()], [ast.Constant() as other]),
                ) if isinstance(node.op, ast.Or) and ast.dump(name) == ast.dump(again):
                    cause = f"This is always true: {ast.unparse(name)} cannot equal both."
                case _:
                    continue
            test = "in" if isinstance(sign, ast.Eq) else "not in"
            more = ", ..." if len(node.values) > 2 else ""
            values = f"({ast.unparse(value)}, {ast.unparse(other)}{more})"
            fix = f"write {ast.unparse(name)} {test} {values}."
            yield Slip(function.file, second.lineno, cause, fix)
            break


def _missing_calls(function: Function, outline: Outline) -> Iterator[Slip]:
    """`if self.is_over:` tests the method itself, which is never false."""
    returns = ast.unparse(function.node.returns) if function.node.returns else ""
    for node in function.nodes:
        used = list(syntax.truth_tests(node))
        match node:
            case ast.BinOp(left, _, right):
                used += [left, right]
            case ast.Compare(left, _, [ast.Constant(int() | float() | str())]):
                used.append(left)
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                used += [left, right]
            case ast.Return(ast.expr() as value) if returns in _PLAIN_TYPES:
                used.append(value)
        for value in used:
            if isinstance(value, ast.Attribute) and _is_only_a_method(value, function, outline):
                written = ast.unparse(value)
                cause = f"{written} is the method itself, and not its answer."
                yield Slip(function.file, value.lineno, cause, f"write {written}().")


def _is_only_a_method(value: ast.Attribute, function: Function, outline: Outline) -> bool:
    name, lineage = value.attr, outline.lineage(function.owner) if function.owner else []
    is_own = ast.unparse(value.value) == "self" and any(outline.named(name, c) for c in lineage)
    # Any other object may be a library's, so its name has to read like a method's.
    is_likely = is_own or name.startswith(("is_", "has_", "can_", "get_", "check_"))
    if not is_likely or name in outline.fields or name in internals.public_names():
        return False
    methods = [namesake.node for namesake in outline.named(name) if namesake.owner]
    marks = {ast.unparse(mark) for method in methods for mark in method.decorator_list}
    is_hook = name in user_files.FLAGS  # `likely_slips` has better advice for these.
    return bool(methods) and not is_hook and marks <= _PLAIN_MARKS


def _early_calls(function: Function, outline: Outline) -> Iterator[Slip]:
    """`MenuItem("New", self.new_game())` calls the method at once, and passes on None."""
    calls = (node for node in function.nodes if isinstance(node, ast.Call))
    for call in calls:
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            match argument:
                case ast.Call(ast.Attribute(ast.Name("self"), name) as method, [], []):
                    found = [namesake.node for namesake in outline.named(name)]
                    is_action = (
                        all(map(_returns_nothing, found)) if found else name in _PY5S_ACTIONS
                    )
                    if is_action and syntax.last_name(call.func) not in ("print", "str", "text"):
                        written = ast.unparse(method)
                        cause = f"{written}() runs at once, and passes on None."
                        fix = f"to pass the method itself, leave out the (): {written}."
                        yield Slip(function.file, argument.lineno, cause, fix)


def _returns_nothing(method: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    if method.returns is not None:
        return ast.unparse(method.returns) == "None"
    nodes = list(ast.walk(method))
    gives = any(
        isinstance(node, ast.Yield | ast.YieldFrom | ast.Raise)
        or (isinstance(node, ast.Return) and node.value)
        for node in nodes
    )
    return not gives and any(isinstance(node, ast.Call | ast.Assign) for node in nodes)


def _shared_rows(function: Function, outline: Outline) -> Iterator[Slip]:
    """`[[None] * 8] * 8` holds one row eight times. That matters once a cell is set."""
    for node in function.nodes:
        match node:
            case ast.Assign([target], grid) | ast.AnnAssign(target, _, ast.expr() as grid):
                pass
            case _:
                continue
        match grid:
            case ast.BinOp(ast.List([row]), ast.Mult(), count) if _is_list(row):
                if _has_cell_set(syntax.last_name(target), outline):
                    cause = "* repeats the one row, so setting a cell sets it in every row."
                    fix = f"write [{ast.unparse(row)} for _ in range({ast.unparse(count)})]."
                    yield Slip(function.file, grid.lineno, cause, fix)


def _has_cell_set(grid: str | None, outline: Outline) -> bool:
    for node in (node for function in outline.functions for node in function.nodes):
        match node:
            case ast.Subscript(ast.Subscript(holder), _, ast.Store()) | ast.Attribute(
                ast.Subscript(holder), "append"
            ) if syntax.last_name(holder) == grid:
                return True
    return False


def _is_list(node: ast.expr) -> bool:
    return isinstance(node.left if isinstance(node, ast.BinOp) else node, ast.List | ast.ListComp)


def _single_round_loops(function: Function, outline: Outline) -> Iterator[Slip]:
    """A `break` or a `return` that is meant for an `if`, or for after the loop."""
    for loop in function.nodes:
        match loop:
            case ast.For(body=[*_, ast.If(), ast.Break() | ast.Return() as last]):
                if not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
                    word = type(last).__name__.lower()
                    cause = f"This {word} ends the loop in its first round, whatever the if found."
                    place = "under the if" if word == "break" else "as the for is, after the loop"
                    yield Slip(function.file, last.lineno, cause, f"indent it {place}.")
