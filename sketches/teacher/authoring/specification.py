"""Describe a class or a function as Javadoc would: signatures and docstrings, with no bodies."""

import ast
import builtins
import copy
import textwrap
from collections.abc import Collection
from typing import TypeVar

from sketches.source import definitions, syntax
from sketches.source.definitions import Function

NodeT = TypeVar("NodeT", bound=ast.AST)


def specification(
    node: ast.stmt, only: Collection[str] | None = None, *, has_fields: bool = True
) -> str:
    """Return Python that shows what is public, or of a class's methods `only` those named."""
    if not isinstance(node, ast.ClassDef | Function):
        return ast.unparse(_with_quoted_hints(node))
    if not isinstance(node, ast.ClassDef):
        shell = _with_quoted_hints(node)
        shell.body = [ast.Expr(ast.Constant(...))]
        return _with_docstring(ast.unparse(shell).removesuffix("\n    ..."), node)
    parents = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
    marks = "".join(f"@{ast.unparse(mark)}\n" for mark in node.decorator_list)
    fields = _fields(node) if has_fields else []
    methods = [
        specification(member)
        for member in node.body
        if isinstance(member, Function)
        and definitions.is_public(member.name)
        and (only is None or member.name in only)
    ]
    members = [textwrap.indent(text, "    ") for text in ["\n".join(fields), *methods] if text]
    text = "\n\n".join([_with_docstring(f"{marks}class {node.name}{parents}:", node), *members])
    return text if syntax.parse(text).body else f"{text}\n    ..."


def imports_for(code: str, source: str, given: str) -> list[str]:
    """Return the imports of a solution's file that some of its stubs need, and a starter lacks."""
    needed = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    for node in ast.parse(given).body:
        needed -= syntax.names_bound_by(node)
    lines = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [n for n in node.names if (n.asname or n.name.split(".")[0]) in needed]
            lines += [ast.unparse(node)] if node.names else []
    return lines


def _with_quoted_hints(original: NodeT) -> NodeT:
    """Return a copy whose type hints need no import, which might make files import each other."""
    quoted = copy.deepcopy(original)
    for node in ast.walk(quoted):
        field = "returns" if isinstance(node, Function) else "annotation"
        hint = getattr(node, field, None)
        if hint is not None and syntax.names_used_by(hint) - vars(builtins).keys():
            setattr(node, field, ast.Constant(ast.unparse(hint)))
    return quoted


def _with_docstring(heading: str, node: ast.ClassDef | Function) -> str:
    words = ast.get_docstring(node)
    if words is None:
        return heading if isinstance(node, ast.ClassDef) else f"{heading} ..."
    ending = "\n" if "\n" in words else ""
    return f"{heading}\n" + textwrap.indent(f'"""{words}{ending}"""', "    ")


def _fields(owner: ast.ClassDef) -> list[str]:
    """Return a line for each public constant, and a comment that names the other fields."""
    lines, own = [], _fields_of_objects(owner)
    shared: list[str] = []
    for node in owner.body:
        if not all(map(definitions.is_public, syntax.names_bound_by(node))):
            continue
        match node:
            case ast.AnnAssign() if owner.decorator_list:  # A dataclass needs its hints.
                lines.append(ast.unparse(_with_quoted_hints(node)))
            case ast.AnnAssign(ast.Name(name), hint, None):
                (shared if "ClassVar" in ast.unparse(hint) else own).append(name)
            case ast.AnnAssign(target, _, ast.expr() as value):
                lines.append(f"{ast.unparse(target)} = {ast.unparse(value)}")
            case ast.Assign():
                lines.append(ast.unparse(node))
    for whose, names in {"the class": shared, "each object": own}.items():
        if names:
            lines.append(f"# Fields that methods set on {whose}: {', '.join(dict.fromkeys(names))}")
    return lines


def _fields_of_objects(owner: ast.ClassDef) -> list[str]:
    """Return the public fields that the constructor sets."""
    inits = (
        member
        for member in owner.body
        if isinstance(member, Function) and member.name == "__init__"
    )
    nodes = (node for init in inits for node in ast.walk(init) if isinstance(node, ast.Attribute))
    names = [
        n.attr for n in nodes if isinstance(n.ctx, ast.Store) and ast.unparse(n.value) == "self"
    ]
    return [name for name in dict.fromkeys(names) if definitions.is_public(name)]
