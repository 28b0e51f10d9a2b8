"""Turn a program's real source into the student's: the same, with TODOs for method bodies."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from sketches.homework.model.assignment import Assignment, Step
from sketches.source import definitions, syntax
from sketches.source.definitions import Definition, Function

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


def blank(
    assignment: Assignment, solution: dict[str, str], left_out: Collection[Definition] = ()
) -> dict[str, str]:
    """Return the program's files as a student first sees them.

    What is `left_out` goes, be it a helper, a class or, with no name, a file.
    """
    todos: dict[Definition, list[str]] = defaultdict(list)
    for step in assignment.steps:
        for part in step.parts:
            todos[part].append(f"# TODO {step.number}: {step.title}")
    return {
        file: _blank_file(file, source, todos, left_out)
        for file, source in solution.items()
        if Definition(file, "") not in left_out
    }


def written_up_to(last: Step, assignment: Assignment, solution: dict[str, str]) -> dict[str, str]:
    """Return the program of a student who has finished the steps up to this one, and no others."""
    done = {part for step in assignment.steps[: last.number] for part in step.parts}
    later = assignment.steps[last.number :]
    created = [part for step in later for part in step.creates]
    blanked = [replace(step, write=tuple(set(step.write) - done)) for step in later]
    files = blank(replace(assignment, steps=tuple(blanked)), solution, created)
    # A method that a later step goes on with has no line yet that names a later class.
    unfinished = done & {method for step in later for method in step.write}
    for file in {method.file for method in unfinished} if created else ():
        tree = ast.parse(files[file])
        for name, function in definitions.functions(tree):
            if Definition(file, name) in unfinished:
                _Without({part.name for part in created}).generic_visit(function)
        files[file] = ast.unparse(tree)
    return files


class _Without(ast.NodeTransformer):
    """Takes out each line that uses one of some names, and each `if` that tests one."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit(self, node: ast.AST) -> ast.AST:
        is_a_line = isinstance(node, ast.Expr | ast.Assign | ast.AugAssign)
        code = node if is_a_line else node.test if isinstance(node, ast.If) else ast.Pass()
        return ast.Pass() if self._names & syntax.names_used_by(code) else self.generic_visit(node)


def _blank_file(
    file: str, source: str, todos: dict[Definition, list[str]], left_out: Collection[Definition]
) -> str:
    if not any(part.file == file for part in [*todos, *left_out]):
        return source
    lines = source.removesuffix("\n").split("\n")
    for name, node in reversed(list(definitions.walk(ast.parse(source)))):
        here = Definition(file, name)
        if here != here.outermost and here.outermost in left_out:
            continue  # It goes with its class.
        if here in left_out:
            notes = [f"{todo}. Create {name} here." for todo in todos.get(here, [])[:1]]
            _remove(lines, node, notes)
        elif (
            here in todos
            and isinstance(node, Function)
            and "overload" not in definitions.decorators(node)
        ):
            _replace_body(lines, node, [*todos[here], *_stand_in(node)])
    source = "\n".join(lines).rstrip("\n") + "\n"
    has_lost_a_class = any(part.file == file and part in todos for part in left_out)
    return _without_unused_imports(source) if has_lost_a_class else source


def _remove(lines: list[str], node: ast.ClassDef | Function, notes: list[str]) -> None:
    """Take out a definition, with the comments above it and at its end."""
    start = min(start_node.lineno for start_node in [node, *node.decorator_list]) - 1
    while start and lines[start - 1].strip().startswith("#"):
        start -= 1
    while start and not notes and not lines[start - 1].strip():
        start -= 1
    lines[start : _end_with_comments(lines, node)] = notes


def _without_unused_imports(source: str) -> str:
    """They would give a class's parents away, and fail while those do not exist."""
    tree, lines = ast.parse(source), source.split("\n")
    used = syntax.names_used_by(tree) | {"annotations"}
    for node in reversed(tree.body):
        if isinstance(node, ast.Import | ast.ImportFrom) and not used & syntax.names_bound_by(node):
            del lines[node.lineno - 1 : node.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).lstrip("\n")


def _end_with_comments(lines: list[str], node: ast.ClassDef | Function) -> int:
    """Return the number of a definition's last line, counting the comments that are inside it."""
    margin = len(lines[node.lineno - 1]) - len(lines[node.lineno - 1].lstrip())
    end = node.end_lineno or 0
    for number, line in enumerate(lines[end:], end + 1):
        if line.strip() and not (line[: margin + 1].isspace() and line.strip().startswith("#")):
            break
        end = number if line.strip() else end
    return end


def _replace_body(lines: list[str], function: Function, body: list[str]) -> None:
    """Keep the signature and the docstring. Comments go too, since they may give the answer."""
    first = function.body[0]
    before_first = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    margin = len(lines[function.lineno - 1]) - len(lines[function.lineno - 1].lstrip())
    end = _end_with_comments(lines, function)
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
    if not all(parts):
        return None
    return ", ".join(parts) if parts[1:] else f"({parts[0]},)"
