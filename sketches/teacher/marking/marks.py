"""What a teacher gives one student, and how each part of it is written as text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from sketches.errors import SketchError
from sketches.homework.model.assignment import Assignment, Step

# A student has these fields, one for each step, and one for each comment with points.
ADJUST, COMMENT, LOOKED = "adjust", "comment", "looked"
STEP, GIVEN = "step ", "given "  # A step's id comes next, or a comment's.
COMMENTS = "comments with points"  # The one column for all of those.

LONGEST_TEXT = 30_000  # A spreadsheet's cell holds little more.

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


class Pin(NamedTuple):
    """A line of a student's code."""

    file: str
    line: int


class Comment(NamedTuple):
    """A comment that can be given to many students. It may be pinned to lines of their code."""

    worth: Adjustment  # Points or a percentage, and never both.
    text: str
    pins: tuple[Pin, ...] = ()

    def __str__(self) -> str:
        places = [f" in {pin.file}, line {pin.line}" for pin in self.pins] or [""]
        return "\n".join(f"[{str(self.worth) or '+0'}{place}] {self.text}" for place in places)

    @property
    def unpinned(self) -> "Comment":
        """The part that the students share."""
        return Comment(self.worth, self.text)

    @property
    def gist(self) -> str:
        """What two comments must share to be one. Capitals and a full stop make no difference."""
        return str(Comment(self.worth, " ".join(self.text.casefold().rstrip(".!").split())))


@dataclass(frozen=True)
class Marks:
    """All that the markers have written for one student."""

    points: dict[str, float] = field(default_factory=dict)  # By a step's id.
    adjust: Adjustment = field(default_factory=Adjustment)
    comment: str = ""
    given: dict[str, Comment] = field(default_factory=dict)  # By field.

    @property
    def comments(self) -> list[Comment]:
        """The comments with points. Two with the same words and points count as one."""
        return joined(list(self.given.values()))

    def adjusted(self, points: float) -> float:
        """Return the total that comes of the steps' points. It is never below 0."""
        worths = [comment.worth for comment in self.comments]
        earned = max(0, points + sum(worth.points for worth in worths))
        share = 1 + (self.adjust.percent + sum(worth.percent for worth in worths)) / 100
        return round(max(0, earned * max(0, share) + self.adjust.points), 6)

    def texts(self) -> dict[str, str]:
        """Return each field that is not empty, as a teacher would type it."""
        texts = {f"{STEP}{step_id}": f"{points:g}" for step_id, points in self.points.items()}
        texts |= {ADJUST: str(self.adjust), COMMENT: self.comment}
        texts |= {name: str(comment) for name, comment in self.given.items()}
        texts[COMMENTS] = "\n".join(map(str, self.comments))
        return {name: text for name, text in texts.items() if text}

    def text(self, name: str) -> str:
        """Return one field."""
        return self.texts().get(name, "")


def joined(comments: list[Comment]) -> list[Comment]:
    """Return each different comment once, with all of its pins."""
    firsts: dict[str, Comment] = {}
    for comment in comments:
        first = firsts.setdefault(comment.gist, comment)
        firsts[comment.gist] = first._replace(pins=tuple(sorted({*first.pins, *comment.pins})))
    return list(firsts.values())


def checked(name: str, text: str, assignment: Assignment) -> str:
    """Return what a teacher has typed in a field, in the standard spelling."""
    text = re.sub(r"\r\n?", "\n", text).strip()
    if len(text) > LONGEST_TEXT or re.search(r"[\0\ud800-\udfff]", text):
        cause = f"The text is over {LONGEST_TEXT} letters long, or is damaged."
        raise BadMarkError(cause, "write less, or type it again.")
    if name == COMMENT or not text:
        return text
    if name == ADJUST:
        return str(read_adjustment(text, assignment.points))
    if name == COMMENTS:
        return "\n".join(map(str, joined(read_comments(text, assignment.points))))
    [step] = (step for step in assignment.steps if field_of(step) == name)
    if (points := _number("", text, step.points)) is None:
        fix = f"write a number from 0 to {step.points:g}, or use adjust for extra credit."
        raise BadMarkError(f"{text!r} is not a mark.", fix)
    return f"{points:g}"


def field_of(step: Step) -> str:
    """Return the name of the field for a step's points."""
    return f"{STEP}{step.id}"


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


def read_adjustment(text: str, most: float | None = None) -> Adjustment:
    """Read "-5", "+3", "-10%", or a share and then points, as in "-10% +3" or "-10% and +3".

    `most` is the full marks. Without it, the text is one that has been checked before.
    """
    plain = text.translate(_PLAIN_SIGNS).lstrip("'=").replace("% and ", "% ").strip()
    terms = re.findall(_TERM, plain)
    amounts = {
        unit: _number(sign, digits, most and (100 if unit else most))
        for sign, digits, unit in terms
    }
    is_whole = not re.sub(_TERM, "", plain) and all(sign for sign, _, _ in terms[1:])
    if not is_whole or None in amounts.values() or len(amounts) < len(terms):
        fix = "write it like -5, +3, -10% or -10% and +3, with no more than the full marks."
        raise BadMarkError(f"{text!r} is not an adjustment.", fix)
    return Adjustment(amounts.get("%") or 0, amounts.get("") or 0)


def read_comments(text: str, most: float | None = None) -> list[Comment]:
    """Read lines such as "[-2] Use a constant" or "[-10% in fish.py, line 12] Late"."""
    comments = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        found = _COMMENT_LINE.fullmatch(line)
        if found is None or all(worth := read_adjustment(found[1], most)):
            fix = "begin each line with its points, as in [-2], [-10%] or [-2 in fish.py, line 12]."
            raise BadMarkError(f"{line!r} needs either points or a percentage, in brackets.", fix)
        pins = (Pin(found[2], int(found[3])),) if found[2] else ()
        comments.append(Comment(worth, found[4], pins))
    return comments


def _number(sign: str, digits: str, most: float | None) -> float | None:
    """Return a number with either decimal mark, unless it is over `most`, or may be thousands."""
    if not re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", digits):
        return None
    number = float(digits.replace(",", "."))
    may_be_thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", digits)
    if most is not None and (number > most or (may_be_thousands and number * 1000 <= most)):
        return None
    return round(-number if sign == "-" else number, 4) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
