"""Find code that raises no error, and does not do what it seems to."""

import ast
import re
from collections.abc import Iterator

from sketches.source.slip import Slip


def slips_in(file: str, tree: ast.Module) -> Iterator[Slip]:
    """Yield a file's slips. A function that says that it returns an error is passed over."""
    waiting: list[ast.AST] = [tree]
    for node in waiting:
        if slip := _slip_at(file, node):
            yield slip
        returns = getattr(node, "returns", None)
        if not (returns and re.search("Error|Exception", ast.unparse(returns))):
            waiting += ast.iter_child_nodes(node)


def _slip_at(file: str, node: ast.AST) -> Slip | None:
    """Return the slip, if this node is one."""
    match node:
        case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub() as sign, ast.UnaryOp(_, name))):
            mark = "+" if isinstance(sign, ast.UAdd) else "-"
            cause = f"{mark * 2} changes nothing in Python."
            fix = f"write {ast.unparse(name)} {mark}= 1."
        case ast.Expr(ast.Compare(left, [ast.Eq()])):
            cause, fix = "== only compares.", f"to set {ast.unparse(left)}, write one =."
        case ast.Expr(ast.Attribute() as name):
            cause, fix = f"{ast.unparse(name)} alone does nothing.", "to call it, add ()."
        case ast.Return(ast.Call(ast.Name(name))) if name.endswith("Error") and name[0].isupper():
            cause, fix = f"This returns the {name}, and does not raise it.", "write raise."
        case ast.Return(text) | ast.Assign(_, text) | ast.Call(_, [text, *_]) if _lacks_f(text):
            cause, fix = "Python does not fill in these { }.", "put an f before the quotes."
        case _:
            return None
    return Slip(file, node.lineno, cause, fix)


def _lacks_f(text: ast.expr | None) -> bool:
    return isinstance(text, ast.Constant) and bool(re.search(r"\{self\.\w+.*\}", str(text.value)))
