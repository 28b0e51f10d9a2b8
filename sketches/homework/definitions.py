"""Find the methods and functions in a file's source."""

import ast
import re
from collections.abc import Iterator, Sequence

from sketches.homework.assignment import Definition
from sketches.runtime.slips import reading

Function = ast.FunctionDef | ast.AsyncFunctionDef

parse = reading.parse

_MOST_REPAIRS = 20


def functions(tree: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, Function]]:
    """Yield each function with its name, such as "Fish.swim". An @overload form is passed over."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from functions(node, f"{prefix}{node.name}.")
        elif isinstance(node, Function) and "overload" not in decorators(node):
            yield prefix + node.name, node


def decorators(function: Function) -> list[str]:
    """Return the last part of each decorator's name: "step" for `@checks.step("swim")`."""
    marks = (mark.func if isinstance(mark, ast.Call) else mark for mark in function.decorator_list)
    return [ast.unparse(mark).rpartition(".")[2] for mark in marks]


def statements(function: Function) -> list[ast.stmt]:
    """Return a function's body without its docstring."""
    return function.body if ast.get_docstring(function) is None else function.body[1:]


def repaired(source: str, blank: str) -> ast.Module:
    """Return a file's tree, with every line where it was, even if the file has syntax errors.

    A function that has one only raises it. Any other such line is dropped, or taken from `blank`
    if it begins a class.
    """
    if parse(source).body or not source.strip():
        return parse(source)
    lines = source.split("\n")
    for start, end in _function_blocks(lines):
        opening = "if True:" if lines[start][0].isspace() else ""  # So that a method parses alone.
        if not parse("\n".join([opening, *lines[start:end]])).body:
            heading = re.sub(
                r"(def \w+).*", r"\1(*args, **kwargs): raise SyntaxError(", lines[start]
            )
            lines[start:end] = [heading, *[""] * (end - start - 1)]
            lines[end - 1] += ")"
    for _ in range(_MOST_REPAIRS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            begun = re.search(r"\bclass \w+", lines[index])
            given = begun and re.search(rf"^{begun[0]}\b.*", blank, re.MULTILINE)
            lines[index] = given[0] if given and given[0] != lines[index] else ""
        except (ValueError, RecursionError, MemoryError):
            break
    return ast.Module([], [])


def _function_blocks(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the slice of lines of each function, going by their indentation alone."""
    end = 0
    for start, line in enumerate(lines):
        if start >= end and (found := re.match(r"(\s*)def \w", line)):
            end = start + 1
            for index in range(start + 1, len(lines)):
                words = lines[index].lstrip()
                if words and not words.startswith("#"):
                    is_deeper = len(lines[index]) - len(words) > len(found[1])
                    is_next = re.match(r"def |class |@", words) or not lines[index][0].isspace()
                    if is_next and not is_deeper:
                        break
                    end = index + 1
            yield start, end


def is_public(name: str) -> bool:
    """Return whether a name is part of what a class promises. A student may rename the others."""
    return not name.rpartition(".")[2].startswith("_") or name.endswith("__")


def names_bound_by(statement: ast.stmt) -> set[str]:
    """Return the names that a statement of a file or a class defines, assigns or imports."""
    if isinstance(statement, ast.ClassDef | Function):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def names_used_by(node: ast.AST) -> set[str]:
    """Return each name that some code mentions: both `self` and `swim` for `self.swim()`."""
    return set(filter(None, map(reading.last_name, ast.walk(node))))


def called_from(
    methods: Sequence[Definition], among: Sequence[Definition], nodes: dict[Definition, Function]
) -> list[Definition]:
    """Return those of some functions that the methods use, be it through each other."""
    found = list(methods)
    for method in found:
        used = names_used_by(nodes[method])
        found += [one for one in among if one.name.split(".")[-1] in used and one not in found]
    return found[len(methods) :]
