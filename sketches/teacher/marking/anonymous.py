"""Show a student's code with nothing in it that could name them."""

import ast
import copy
import re

from sketches.homework import definitions
from sketches.homework.assignment import Definition
from sketches.homework.kit import Kit
from sketches.homework.student_source import StudentSource
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student

_MOST_METHODS = 3


def code(kit: Kit, source: StudentSource, methods: list[Definition], student: Student) -> str:
    """Return some methods without comments, docstrings, or any text that is the student's own."""
    given = " ".join([*(kit.solution or {}).values(), *kit.blank.values()]).casefold()
    words, name = set(re.findall(r"[^\W_]+", given)), names.letters(student.name)

    def is_personal(word: str) -> bool:
        return len(word) > 2 and word.casefold() not in words and names.letters(word) in name

    shown = []
    for method in source.with_helpers(methods)[:_MOST_METHODS]:
        function = copy.deepcopy(source.functions[method])
        function.body = definitions.statements(function) or [ast.Pass()]
        for node in ast.walk(function):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                node.value = node.value if node.value.casefold() in given else "…"
        shown.append(ast.unparse(function))
    return re.sub(
        r"[^\W\d_][a-z]*", lambda w: "x" if is_personal(w[0]) else w[0], "\n\n".join(shown)
    )
