"""Turn a program's real source into the student's: the same, with TODOs for method bodies."""

import ast
import json
from pathlib import Path

from sketches.errors import problem
from sketches.homework.assignment import Assignment

# A handed-out copy of `sketches` has no solution to work from, and has this file instead.
HANDED_OUT = Path(__file__).with_name("handed_out.json")

# By return type, an answer that lets the rest of the program run until the method is written.
_PLACEHOLDERS = {
    "bool": "False",
    "int": "0",
    "str": '""',
    "list": "[]",
    "dict": "{}",
    "Self": "self",
}


def solution(assignment: Assignment) -> dict[str, str]:
    """Give the plain program's files by name. Its subpackages hold extras, and are left out."""
    folder = Path(__file__).parents[2] / assignment.name
    if HANDED_OUT.exists() or not folder.is_dir():
        raise problem(
            f"This copy does not have the finished {assignment.name} program.",
            "use the full papplet-classroom package, from outside any starter's folder.",
        )
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.py"))}


def blank(assignment: Assignment) -> dict[str, str]:
    """Give the program's files as a student first sees them."""
    if HANDED_OUT.exists():
        stored = json.loads(HANDED_OUT.read_text(encoding="utf-8"))
        if stored["assignment"] == assignment.name:
            return dict(stored["files"])
    files = solution(assignment)
    for step in assignment.steps:
        for file, names in step.todos.items():
            for name in names.split():
                files[file] = _without_body(files[file], name, f"TODO {step.number}: {step.title}")
    return files


def handed_out_json(assignment: Assignment) -> str:
    """Give the content of the HANDED_OUT file."""
    stored = {"format": 1, "assignment": assignment.name, "files": blank(assignment)}
    return json.dumps(stored, indent=1)


def _placeholder(returns: str) -> str | None:
    kind, _, inside = returns.removesuffix("]").partition("[")
    if kind != "tuple":
        return _PLACEHOLDERS.get(kind)
    if inside.endswith("..."):
        return "()"
    parts = [_PLACEHOLDERS.get(part, "") for part in inside.split(", ")]
    return ", ".join(parts) if all(parts) else None


def implementation(source: str, name: str) -> ast.FunctionDef:
    """Return the method with this name. Its @overload forms have no body, and are passed over."""
    [method] = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef)
        and node.name == name
        and not any(ast.unparse(mark).split(".")[-1] == "overload" for mark in node.decorator_list)
    ]
    return method


def _without_body(source: str, name: str, todo: str) -> str:
    method = implementation(source, name)
    assert ast.get_docstring(method), f"{name} needs a docstring: it is all that a student gets."
    docstring, indent = method.body[0], " " * method.body[0].col_offset
    body = [f"# {todo}"]
    returns = ast.unparse(method.returns) if method.returns else "None"
    if placeholder := _placeholder(returns):
        body.append(f"return {placeholder}")
    elif not returns.endswith("None"):
        body.append(f'raise NotImplementedError("{name} is not written yet")')
    lines = source.splitlines(keepends=True)
    lines[docstring.end_lineno : method.end_lineno] = [f"{indent}{line}\n" for line in body]
    return "".join(lines)
