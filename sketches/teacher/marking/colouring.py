"""Colour a student's code. That is slow, so `grade` keeps the result for `review`."""

import functools
import itertools
import re
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.student_source import StudentSource
from sketches.teacher.marking.storage.store import Store

Line = list[tuple[str, str]]  # Pieces of text, each after its CSS class or "".

MOST_LINES, _LONGEST_LINE = 3000, 400
_CLASSES = {Token.Comment: "c", Token.String.Doc: "c", Token.String: "s", Token.Number: "n"}
_CLASSES |= {Token.Keyword: "k", Token.Operator.Word: "k", Token.Name.Builtin.Pseudo: "p"}
_CLASSES |= {Token.Name.Function: "f", Token.Name.Class: "f", Token.Name.Decorator: "p"}


@functools.lru_cache(256)
def coloured(text: str) -> list[Line]:
    """Return the lines of some code."""
    whole = re.split(r"\r\n?|\n", text.rstrip())[:MOST_LINES]
    cut = [line[:_LONGEST_LINE] + (" …" if line[_LONGEST_LINE:] else "") for line in whole]
    tokens = PythonLexer().get_tokens_unprocessed("\n".join(cut) + "\n")
    lines: list[Line] = [[]]
    for name, run in itertools.groupby(tokens, lambda token: _class_of(token[1])):
        first, *rest = "".join(piece for _, _, piece in run).split("\n")
        lines[-1].append((name, first))
        lines += [[(name, piece)] for piece in rest]
    return lines[:-1]


def changed_files(source: StudentSource, suite: CheckSuite) -> dict[str, str]:
    """Return the files that are not as the starter has them."""
    return {f: text for f, text in sorted(source.texts.items()) if text != suite.blank.get(f, "")}


def keep(store: Store, work: str, source: StudentSource, suite: CheckSuite) -> None:
    """Store the lines of each file that a student has changed, if they are not there yet."""
    if store.get(f"colours {work}") is None:
        store.put(
            f"colours {work}", {f: coloured(t) for f, t in changed_files(source, suite).items()}
        )


@functools.cache
def _class_of(kind: Any) -> str:
    return next((name for wanted, name in _CLASSES.items() if kind in wanted), "")
