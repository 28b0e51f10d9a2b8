"""Find the lines that must run in `settings`, in a sketch that has no such hook.

py5 finds them with patterns, which a docstring in single quotes or a call on two lines defeats.
"""

import ast
import itertools

SETTINGS_ONLY = ("size", "full_screen", "smooth", "no_smooth", "pixel_density")


def cutoffs(setup_source: str) -> tuple[int, int]:
    """Return the slice of a `setup` function's lines that holds its opening `size()` calls."""
    [function] = ast.parse(setup_source).body
    if not isinstance(function, ast.FunctionDef) or not setup_source.startswith("def setup"):
        return 1, 1
    rest = itertools.dropwhile(_does_nothing, function.body)
    calls = list(itertools.takewhile(_is_settings_call, rest))
    if not calls or calls[0].lineno == 1:
        return 1, 1
    return calls[0].lineno - 1, calls[-1].end_lineno or 0


def count_static_settings(statements: list[ast.stmt]) -> int:
    """Count a static sketch's statements to the end of its first `size()` calls, or return 0.

    Those before the calls may set the variables that they use.
    """
    before = len(
        list(itertools.takewhile(lambda statement: not _is_settings_call(statement), statements))
    )
    calls = len(list(itertools.takewhile(_is_settings_call, statements[before:])))
    return before + calls if calls else 0


def _does_nothing(statement: ast.stmt) -> bool:
    """Return whether a statement is a docstring or a `global` line."""
    match statement:
        case ast.Global() | ast.Expr(ast.Constant()):
            return True
    return False


def _is_settings_call(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name("py5"), name))):
            return name in SETTINGS_ONLY
    return False
