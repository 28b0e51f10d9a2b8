"""Turn a program's real source into the student's: the same, with TODOs for method bodies."""

import ast
from collections import defaultdict

from sketches.homework import definitions
from sketches.homework.assignment import Assignment
from sketches.homework.definitions import Function

# By return type, an answer that lets the rest of the program run until the method is written.
_PLACEHOLDERS = {
    "bool": "False",
    "int": "0",
    "float": "0.0",
    "str": '""',
    "list": "[]",
    "dict": "{}",
    "Self": "self",
}


def blank(assignment: Assignment, solution: dict[str, str]) -> dict[str, str]:
    """Return the program's files as a student first sees them."""
    todos: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for step in assignment.steps:
        for file, name in step.write:
            todos[file][name].append(f"# TODO {step.number}: {step.title}")
    return solution | {file: _without_bodies(solution[file], todos[file]) for file in todos}


def _without_bodies(source: str, todos: dict[str, list[str]]) -> str:
    lines = source.removesuffix("\n").split("\n")
    for name, function in reversed(list(definitions.functions(ast.parse(source)))):
        if name in todos:
            _replace_body(lines, function, [*todos[name], *_stand_in(function)])
    return "\n".join(lines) + "\n"


def _replace_body(lines: list[str], function: Function, body: list[str]) -> None:
    """Keep the signature and the docstring. Comments go too, since they may give the answer."""
    first = function.body[0]
    before_first = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    margin = len(lines[function.lineno - 1]) - len(lines[function.lineno - 1].lstrip())
    end = function.end_lineno or 0
    for number, line in enumerate(lines[end:], end + 1):
        if line.strip() and not (line[: margin + 1].isspace() and line.strip().startswith("#")):
            break
        end = number if line.strip() else end

    kept = []
    indent, start = before_first, first.lineno - 1
    if before_first.strip():  # The whole function is on one line.
        indent, kept = lines[function.lineno - 1][:margin] + "    ", [before_first.rstrip()]
    else:
        start = min([start, *(mark.lineno - 1 for mark in getattr(first, "decorator_list", []))])
        while lines[start - 1].strip()[:1] in ("", "#"):
            start -= 1
    if ast.get_docstring(function) is not None:
        kept.append(f"{indent}{ast.get_source_segment(chr(10).join(lines), first)}")
    lines[start:end] = [*kept, *(indent + line for line in body)]


def _stand_in(function: Function) -> list[str]:
    returns = ast.unparse(function.returns).strip("'") if function.returns else "None"
    if placeholder := _placeholder(returns):
        return [f"return {placeholder}"]
    if not returns.endswith("None"):
        return [f'raise NotImplementedError("{function.name} is not written yet")']
    return ["pass"] if ast.get_docstring(function) is None else []


def _placeholder(returns: str) -> str | None:
    kind, _, inside = returns.removesuffix("]").partition("[")
    if kind != "tuple":
        return _PLACEHOLDERS.get(kind)
    if inside.endswith("..."):
        return "()"
    parts = [_PLACEHOLDERS.get(part, "") for part in inside.split(", ")]
    return ", ".join(parts) if all(parts) else None
