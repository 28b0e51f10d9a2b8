"""What a teacher gives one student, and how each part of it is written as text."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sketches.errors import SketchError
from sketches.homework.model.assignment import Assignment, Step

# Marks have these fields, and one for each step.
ADJUST, COMMENT, COMMENTS = "adjust", "comment", "comments with points"

LONGEST_TEXT = 30_000  # A spreadsheet's cell holds little more.

_STEP = "step "
_TERM = r"([+-]?)\s*([\d.,]+)\s*(%?)\s*"
_COMMENT_LINE = re.compile(r"\[\s*([^\]]*?)(?:,? ?\bin (.+?), line (\d+))?\s*\]\s*(.*)")
_PLAIN_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


class BadMarkError(SketchError):
    """A text cannot be read as a mark."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}\nFix: {fix}")
        self.cause, self.fix = cause, fix


class Adjustment(NamedTuple):
    """A change to a total: first a share of the points earned, and then some points."""

    percent: float = 0
    points: float = 0

    def __str__(self) -> str:
        parts = ((self.percent, "%"), (self.points, ""))
        return " ".join(f"{amount:+g}{unit}" for amount, unit in parts if amount)

    @property
    def in_words(self) -> str:
        """A sentence for the student, or "" if nothing changes."""
        unit = " point" if abs(self.points) == 1 else " points"
        changes = [
            f"{'took off' if amount < 0 else 'added'} {abs(amount):g}{unit}"
            for amount, unit in ((self.percent, "%"), (self.points, unit))
            if amount
        ]
        return f"Your teacher {', and '.join(changes)}." if changes else ""


class Comment(NamedTuple):
    """A comment that can be given to many students. It may be pinned to a line of their code."""

    points: float
    text: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = f" in {self.file}, line {self.line}" if self.line else ""
        return f"[{self.points:+g}{place}] {self.text}"

    @property
    def unpinned(self) -> "Comment":
        """The part that the students share."""
        return Comment(self.points, self.text)


@dataclass(frozen=True)
class Marks:
    """All that the teacher has written for one student."""

    points: dict[str, float] = field(default_factory=dict)  # By a step's id.
    adjust: Adjustment = field(default_factory=Adjustment)
    comment: str = ""
    comments: tuple[Comment, ...] = ()

    def adjusted(self, points: float) -> float:
        """Return the total that comes of the steps' points. It is never below 0."""
        earned = max(0, points + sum(comment.points for comment in self.comments))
        return round(max(0, earned * (1 + self.adjust.percent / 100) + self.adjust.points), 6)

    def texts(self) -> dict[str, str]:
        """Return each field that is not empty, in the form that `with_text` reads."""
        texts = {f"{_STEP}{step_id}": f"{points:g}" for step_id, points in self.points.items()}
        texts |= {ADJUST: str(self.adjust), COMMENT: self.comment}
        texts[COMMENTS] = "\n".join(map(str, self.comments))
        return {name: text for name, text in texts.items() if text}

    def text(self, name: str) -> str:
        """Return one field."""
        return self.texts().get(name, "")

    def with_text(self, name: str, text: str, assignment: Assignment) -> "Marks":
        """Return these marks with one field as a teacher has typed it."""
        text = re.sub(r"\r\n?", "\n", text).strip()
        if len(text) > LONGEST_TEXT or re.search(r"[\0\ud800-\udfff]", text):
            cause = f"The text is over {LONGEST_TEXT} letters long, or is damaged."
            raise BadMarkError(cause, "write less, or type it again.")
        if name == COMMENT:
            return replace(self, comment=text)
        if name == ADJUST:
            return replace(self, adjust=read_adjustment(text, assignment))
        if name == COMMENTS:
            lines = filter(None, map(str.strip, text.split("\n")))
            return replace(self, comments=tuple(_read_comment(line, assignment) for line in lines))
        [step] = (step for step in assignment.steps if field_of(step) == name)
        points = {step_id: mark for step_id, mark in self.points.items() if step_id != step.id}
        return replace(self, points=points | ({step.id: _read_mark(text, step)} if text else {}))


def field_of(step: Step) -> str:
    """Return the name of the field for a step's points."""
    return f"{_STEP}{step.id}"


def heading(step: Step) -> str:
    """Return the title of a step's column."""
    return f"{step.number}. {step.title}"


def titles(assignment: Assignment) -> dict[str, str]:
    """Return the title of each field's column."""
    steps = {field_of(step): heading(step) for step in assignment.steps}
    return steps | {name: name for name in (ADJUST, COMMENT, COMMENTS)}


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a text as a formula."""
    return f"'{text}" if re.match(r"'*\s*[=+@-]", text) else text


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return re.sub(r"^'(?='*\s*[=+@-])", "", cell)


def as_cell(name: str, text: str) -> str:
    """Return a field for a CSV file. A spreadsheet would work out "-10% +3" as a sum."""
    return text if name == ADJUST and " " not in text else as_text(text)


def read_adjustment(text: str, assignment: Assignment) -> Adjustment:
    """Read "-5", "+3", "-10%", or a share and then points, as in "-10% +3" or "-10% and +3"."""
    plain = text.translate(_PLAIN_SIGNS).lstrip("'=").replace("% and ", "% ").strip()
    terms = re.findall(_TERM, plain)
    amounts = {
        unit: _number(sign, digits, 100 if unit else assignment.points)
        for sign, digits, unit in terms
    }
    is_whole = not re.sub(_TERM, "", plain) and all(sign for sign, _, _ in terms[1:])
    if not is_whole or None in amounts.values() or len(amounts) < len(terms):
        fix = "write it like -5, +3, -10% or -10% and +3, with no more than the full marks."
        raise BadMarkError(f"{text!r} is not an adjustment.", fix)
    return Adjustment(amounts.get("%") or 0, amounts.get("") or 0)


def read_points(text: str, assignment: Assignment) -> float:
    """Read the points of a comment, such as "-2". No text means 0."""
    found = re.fullmatch(_TERM, text.translate(_PLAIN_SIGNS).strip() or "0")
    points = _number(found[1], found[2], assignment.points) if found and not found[3] else None
    if points is None:
        fix = "write them like -2 or +1, and no more than the full marks."
        raise BadMarkError(f"{text!r} is not a comment's points.", fix)
    return points


def _read_mark(text: str, step: Step) -> float:
    points = _number("", text, step.points)
    if points is None:
        fix = f"write a number from 0 to {step.points:g}, or use adjust for extra credit."
        raise BadMarkError(f"{text!r} is not a mark.", fix)
    return points


def _read_comment(line: str, assignment: Assignment) -> Comment:
    found = _COMMENT_LINE.fullmatch(line)
    if found is None:
        fix = "begin each line with its points, as in [-2] or [-2 in fish.py, line 12]."
        raise BadMarkError(f"{line!r} has no points in brackets.", fix)
    points = read_points(found[1], assignment)
    return Comment(points, found[4], found[2] or "", int(found[3] or 0))


def _number(sign: str, digits: str, most: float) -> float | None:
    """Return a number with either decimal mark, unless it is over `most`, or may be thousands."""
    if not re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", digits):
        return None
    number = float(digits.replace(",", "."))
    may_be_thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", digits) and number * 1000 <= most
    if number > most or may_be_thousands:
        return None
    return -number if sign == "-" and number else number
