"""Read as much as can be read of a file that has syntax errors."""

import ast
import re
from collections.abc import Iterator

from sketches.source.syntax import parse

_MOST_REPAIRS = 20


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
