"""Describe a class or a function as Javadoc would: signatures and docstrings, with no bodies."""

import ast
import copy
import textwrap

from sketches.homework import definitions
from sketches.homework.definitions import Function


def specification(node: ast.ClassDef | Function) -> str:
    """Return Python that shows only what is public."""
    if not isinstance(node, ast.ClassDef):
        shell = copy.copy(node)
        shell.body = [ast.Expr(ast.Constant(...))]
        return _with_docstring(ast.unparse(shell).removesuffix("\n    ..."), node)
    parents = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
    marks = "".join(f"@{ast.unparse(mark)}\n" for mark in node.decorator_list)
    fields = [ast.unparse(one) for one in node.body if _is_public_field(one)]
    methods = [
        specification(one)
        for one in node.body
        if isinstance(one, Function) and definitions.is_public(one.name)
    ]
    members = [textwrap.indent(one, "    ") for one in ["\n".join(fields), *methods] if one]
    return "\n\n".join([_with_docstring(f"{marks}class {node.name}{parents}:", node), *members])


def _with_docstring(heading: str, node: ast.ClassDef | Function) -> str:
    words = ast.get_docstring(node)
    if words is None:
        return heading if isinstance(node, ast.ClassDef) else f"{heading} ..."
    ending = "\n" if "\n" in words else ""
    return f"{heading}\n" + textwrap.indent(f'"""{words}{ending}"""', "    ")


def _is_public_field(node: ast.stmt) -> bool:
    names = definitions.names_bound_by(node)
    return isinstance(node, ast.Assign | ast.AnnAssign) and all(map(definitions.is_public, names))
