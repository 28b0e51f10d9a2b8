"""A CSV file as a spreadsheet or a course site saves it, which can be changed and written again."""

import copy
import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from sketches.errors import problem
from sketches.source.decoding import ENCODINGS, decode

LARGEST = 20_000_000

_EXPORT_AGAIN = "export or save it again, as CSV UTF-8."
_EXCELS_FIRST_LINE = re.compile(r'\A\ufeff?(?:"?sep=.?"?[,;\t]*(?:\r\n?|\n))?[\r\n]*')

csv.field_size_limit(LARGEST)  # Moodle's worksheet has each student's online text in a cell.


class Table:
    """Rows of cells. It is written with the separator and the encoding that it was read with."""

    def __init__(
        self, path: Path, encodings: Sequence[str] = ENCODINGS, content: bytes | None = None
    ) -> None:
        """Read a file, unless its `content` is given."""
        self.as_read = content = content or _read(path)
        text, self.encoding = decode(content, encodings)
        if "\0" in text or content.startswith(b"PK\3\4"):
            raise problem(f"{path} is not a CSV file in an encoding that we read.", _EXPORT_AGAIN)
        if content.startswith("\ufeff".encode()):
            self.encoding = "utf_8_sig"
        text = _EXCELS_FIRST_LINE.sub("", text).replace("\r\r\n", "\r\n")
        start = "".join(re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:5])
        self.separator = max(",;\t", key=start.count)
        self.is_ended = text.endswith(("\r", "\n"))  # Whether its last row has a line ending.
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=self.separator, strict=True)
        self._rows: list[list[str]] = []
        try:
            self._rows.extend(reader)
        except csv.Error:
            cause = f"Row {len(self._rows) + 1} of {path} has a stray quote."
            raise problem(cause, _EXPORT_AGAIN) from None
        self._rows = self._rows or [[]]

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, number: int) -> list[str]:
        """Return the texts of a row, padded to the header's length."""
        cells = [cell.strip() for cell in self._rows[number]]
        return cells + [""] * (len(self._rows[0]) - len(cells))

    def length(self, number: int) -> int:
        """Return how many cells a row has in the file."""
        return len(self._rows[number])

    def put(self, number: int, column: int, text: str) -> None:
        """Replace one cell."""
        row = self._rows[number]
        row += [""] * (column + 1 - len(row))
        row[column] = text

    def append(self, cells: Sequence[str]) -> None:
        """Add a row."""
        self._rows.append(list(cells))

    def pop(self) -> None:
        """Drop the last row."""
        self._rows.pop()

    def copy(self) -> "Table":
        """Return a table that can be changed without changing this one."""
        other = copy.copy(self)
        other._rows = [list(row) for row in self._rows]
        return other

    def keep(self, rows: Iterable[int], columns: Sequence[int]) -> None:
        """Drop all but these rows and columns."""
        padded = [self._rows[number] + [""] * len(self._rows[0]) for number in sorted(rows)]
        self._rows = [[row[column] for column in columns] for row in padded]

    def use_utf8(self, *, has_mark: bool = False) -> None:
        """Write it as UTF-8 from now on, with commas in place of tabs."""
        self.encoding = "utf_8_sig" if has_mark or self.encoding == "utf_8_sig" else "utf_8"
        self.separator = self.separator.replace("\t", ",")

    def content(self) -> bytes:
        """Return the file."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self._rows)
        return text.getvalue().encode(self.encoding)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", "check the path.") from None
    if not content.strip() or len(content) > LARGEST:
        raise problem(f"{path} is empty, or over {LARGEST // 10**6} MB.", _EXPORT_AGAIN)
    return content
