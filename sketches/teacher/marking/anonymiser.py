"""Hide whose work this is, for the projector and for `review --hide-names`."""

import re
from collections.abc import Callable

from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.student_source import StudentSource
from sketches.teacher.lms import names
from sketches.teacher.lms.student import Student

_TEXT_OR_COMMENT = re.compile(
    r"""(?P<long>"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))|\#[^\n]*"""
    r"""|(?P<quote>["'])(?P<text>(?:\\[^\n]|(?!(?P=quote))[^\n])*)(?P<end>(?P=quote)?)""",
    re.DOTALL,
)


class Anonymiser:
    """Takes a student's name, comments and own texts out of their code, and out of messages."""

    def __init__(self, suite: CheckSuite, student: Student, source: StudentSource) -> None:
        checks = [content.decode(errors="replace") for content in suite.checks.values()]
        given = " ".join(
            [*(suite.solution or {}).values(), *suite.blank.values(), *checks]
        ).casefold()
        self._given, self._given_words = given, set(re.findall(r"[^\W_]+", given))
        keys = [*student.keys, *student.gradebook_keys]
        self._name = names.letters(
            " ".join([student.name, student.shown_name, student.group, *keys])
        )
        self._name_parts = {
            names.letters(part) for part in re.findall(r"\w{4,}", student.shown_name)
        }
        self._numbers = set(re.findall(r"\d{3,}", " ".join([student.id, *keys])))
        self._own_words = {
            word
            for code in source.texts.values()
            for found in _TEXT_OR_COMMENT.finditer(code)
            for word in re.findall(r"[^\W_]+", found["text"] or "")
            if word.casefold() not in self._given_words
        }

    def code(self, text: str, *, leaves_traces: bool = False) -> str:
        """Return code with the same lines. `leaves_traces` shows where each comment was."""

        def emptied(found: re.Match[str]) -> str:
            if not found["quote"] and leaves_traces and found[0].casefold() in self._given:
                return found[0]
            if not found["quote"]:
                trace = ('"""…"""' if found["long"] else "# …") if leaves_traces else ""
                return trace + "\n" * found[0].count("\n")
            is_given = found["text"].casefold() in self._given
            return found[0] if is_given else f"{found['quote']}…{found['end']}"

        return self._without_name(_TEXT_OR_COMMENT.sub(emptied, text))

    def message(self, text: str) -> str:
        """Return a message that may quote the student's code, or its values."""
        text = re.sub(r"[^\W_]+", lambda word: "…" if word[0] in self._own_words else word[0], text)
        return self._without_name(re.sub(r"…(?:\W*…)+", "…", text))

    def _without_name(self, text: str) -> str:
        def replaced(word: re.Match[str]) -> str:
            is_own = word[0].casefold() not in self._given_words and len(word[0]) > 1
            letters = names.letters(word[0])
            is_a_name = letters in self._name or any(part in letters for part in self._name_parts)
            return "x" if is_own and is_a_name else word[0]

        text = re.sub(
            r"\d{3,}", lambda n: "0" if n[0] in self._numbers - self._given_words else n[0], text
        )
        return re.sub(r"[^\W\d_][^\W\d_A-Z]*", replaced, text)


def hiding(students: list[Student]) -> Callable[[str], str]:
    """Return a function that takes all of a class's names out of what a marker has written."""
    texts = (f"{student.name} {student.shown_name}" for student in students)
    known = {names.letters(word) for text in texts for word in re.findall(r"[^\W\d_]{2,}", text)}

    def hidden(word: re.Match[str]) -> str:
        return "…" if word[0][0].isupper() and names.letters(word[0]) in known else word[0]

    return lambda text: re.sub(r"[^\W\d_]+", hidden, text)
