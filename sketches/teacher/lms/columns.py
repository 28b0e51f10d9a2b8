"""Tell which system a gradebook is from, and what its columns hold."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sketches.errors import problem
from sketches.teacher.lms.layouts import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from sketches.teacher.lms.table import Table

_KEY_TITLES = {"sis user id", "sis login id", "username", "student id", "orgdefinedid", "email"}
_KEY_TITLES |= {"email address", "id number"}
_NAME_TITLES = {"student", "lastname", "firstname", "last name", "first name", "id", "section"}
_NAME_TITLES |= {"integration id", "root account", "end-of-line indicator"}
_BRIGHTSPACE_IMPORTS = {"username", "orgdefinedid", "end-of-line indicator"}
_NO = {"no", "nein", "non", "não", "nee", "nej", "nei", "ne", "nie", "ei", "нет", "いいえ", "否"}


class Column(NamedTuple):
    """A column of grades."""

    position: int
    title: str
    most: str  # Its maximum, as written. This is empty if the export states none.


class Person(NamedTuple):
    """A student's row."""

    row: int
    name: str  # Given names first.
    id: str  # What the system's own download calls them, if the export has that.
    keys: tuple[str, ...]
    is_locked: bool = False  # Whether the system would take no grade for them.
    submitted: str = ""


@dataclass
class Contents:
    """What a gradebook has in it."""

    system: str
    columns: list[Column]
    people: list[Person]
    identifying: list[int]  # The columns that the system's importer needs besides the grades.
    headings: tuple[int, ...] = (0,)  # The rows that it needs besides the students'.


def contents(table: Table) -> Contents | None:
    """Return a gradebook's columns and students, or None if it is from no system that we know."""
    header = table.row(0)
    rows = {number: row for number in range(1, len(table)) if any(row := table.row(number))}
    readers = (_canvas, _blackboard, _brightspace, _moodle)
    return next(filter(None, (reader(header, rows) for reader in readers)), None)


def number(text: str) -> float | None:
    """Return a number that is written with either decimal mark, and perhaps in thousands."""
    if re.fullmatch(r"[1-9][.,]\d{3}", text):  # Either one or a thousand.
        return None
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d+))?", text)
    return float(f"{re.sub('[., ]', '', found[1])}.{found[2] or 0}") if found else None


def _cells(header: list[str], row: list[str]) -> dict[str, str]:
    return {title.casefold(): cell for title, cell in zip(header, row, strict=False)}


def _keys(cells: dict[str, str]) -> tuple[str, ...]:
    """Brightspace puts a # before a key, to keep it text in a spreadsheet."""
    return tuple(
        filter(None, (cells.get(title, "").removeprefix("#") for title in sorted(_KEY_TITLES)))
    )


def _identifying(header: list[str]) -> list[int]:
    return [i for i, title in enumerate(header) if title.casefold() in _KEY_TITLES | _NAME_TITLES]


def _full_name(cells: dict[str, str]) -> str:
    return f"{cells.get('first name', '')} {cells.get('last name', '')}".strip()


def _canvas(header: list[str], rows: dict[int, list[str]]) -> Contents | None:
    titles = [title.casefold() for title in header]
    if "id" not in titles[:3] or not {"student", "lastname"} & set(titles[:1]):
        return None
    id_index = titles.index("id")
    above = [index for index, row in rows.items() if row[0].casefold() == "points possible"][:1]
    points = rows[above[0]] if above else None
    found = {index: re.fullmatch(r"(.+) \(\d+\)", title) for index, title in enumerate(header)}
    columns = [
        Column(i, match[1], points[i] if points else "") for i, match in found.items() if match
    ]
    people = []
    for index, row in rows.items():
        last, _, first = ", ".join(row[:id_index]).partition(", ")
        if row[id_index]:
            keys = _keys(_cells(header, row))
            people.append(Person(index, f"{first} {last}".strip(), row[id_index], keys))
    return Contents(CANVAS, columns, people, _identifying(header), (0, *above))


def _blackboard(header: list[str], rows: dict[int, list[str]]) -> Contents | None:
    if not any("[Total Pts:" in title for title in header):
        return None
    # A calculated column says "up to". A column of letters or text cannot take a score.
    pattern = re.compile(r"(.+) \[Total Pts: ([\d.,]+)(?: Score| (Percentage))?\](?: ?\|\w+)?")
    found = {index: pattern.fullmatch(title) for index, title in enumerate(header)}
    columns = [
        Column(i, match[1], "100" if match[3] else match[2]) for i, match in found.items() if match
    ]
    cells = {index: _cells(header, row) for index, row in rows.items()}
    people = [Person(i, _full_name(c), c.get("username", ""), _keys(c)) for i, c in cells.items()]
    return Contents(BLACKBOARD, columns, people, _identifying(header))


def _brightspace(header: list[str], rows: dict[int, list[str]]) -> Contents | None:
    pattern = re.compile(r"(.+) Points Grade(?: <(?:.*?Max ?Points: ?([\d.,]+))?.*>)?", re.I)
    found = {index: pattern.fullmatch(title) for index, title in enumerate(header)}
    columns = [Column(i, match[1], match[2] or "") for i, match in found.items() if match]
    if not columns and "End-of-Line Indicator" not in header:
        return None
    cells = {index: _cells(header, row) for index, row in rows.items()}
    people = [Person(i, _full_name(c), "", _keys(c)) for i, c in cells.items()]
    imported = [i for i, title in enumerate(header) if title.casefold() in _BRIGHTSPACE_IMPORTS]
    if not {"username", "orgdefinedid"} & {title.casefold() for title in header}:
        cause = "This export has no Username or OrgDefinedId, so Brightspace could not import it."
        raise problem(cause, "export it again, with a key field.")
    return Contents(BRIGHTSPACE, columns, people, imported)


def _moodle(header: list[str], rows: dict[int, list[str]]) -> Contents | None:
    """Its titles are translated, so go by the cells: "Participant 7", and the maximum."""
    ids = {index: re.fullmatch(r"(\D+)(\d+)", row[0]) for index, row in rows.items()}
    if not rows or not all(ids.values()) or len({match[1] for match in ids.values() if match}) > 1:
        return None
    maximums = [
        index
        for index in range(3, len(header))
        if len({row[index] for row in rows.values()}) == 1 and number(rows[min(rows)][index])
    ]
    titles = [title.casefold() for title in header]
    if "maximum grade" in titles:
        maximums = [titles.index("maximum grade")]
    elif "scale" in titles or (not maximums and any("\n" in cell for cell in rows[min(rows)])):
        cause = "This worksheet's assignment is graded on a scale of words, which takes no points."
        raise problem(cause, "set its grade type to Point and export again, or drop --gradebook.")
    if not maximums:
        return None
    most = maximums[-1]  # The grade comes just before it. If all are alike, the list has both.
    # Under blind marking there are no names, and the status comes second.
    is_named = titles[1] != "status" and len({row[1] for row in rows.values()}) > len(rows) / 2
    people = []
    for index, row in rows.items():
        cells = _cells(header, row)
        keys = tuple(dict.fromkeys([*_keys(cells), *(cell for cell in row[:5] if "@" in cell)]))
        # "Grade can be changed" follows the maximum, or the state of the marking workflow.
        is_locked = any(cell.casefold() in _NO for cell in row[most + 1 : most + 3])
        submitted = cells.get("last modified (submission)", "").strip("-")
        name = row[1] if is_named or titles[1] == "full name" else ""
        people.append(Person(index, name, re.sub(r"\D", "", row[0]), keys, is_locked, submitted))
    column = Column(most - 1, header[most - 1], rows[min(rows)][most])
    return Contents(MOODLE, [column], people, list(range(len(header))))
