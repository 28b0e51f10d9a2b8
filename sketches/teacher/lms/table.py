"""A CSV file in which one cell can be changed, and every other byte stays as it was."""

import codecs
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import charset_normalizer

from sketches.errors import problem

LARGEST = 20_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_EXPORT_AGAIN = "export or save it again, as CSV."


class Table:
    """Rows of cells, each kept as it was written, quotes and all."""

    def __init__(self, path: Path) -> None:
        self._content = _read(path)
        readings = charset_normalizer.from_bytes(
            self._content, cp_isolation=_ENCODINGS, threshold=3, preemptive_behaviour=False
        )
        # A short UTF-8 text is also valid Windows-1252, and may be ranked second.
        reading = max(readings, key=lambda one: one.encoding == "utf_8", default=None)
        if reading is None or "\0" in str(reading) or self._content.startswith(b"PK\3\4"):
            raise problem(f"{path} is not a CSV file.", _EXPORT_AGAIN)
        self._encoding = reading.encoding
        if self._encoding == "utf_16":  # So that it is written back in the same byte order.
            is_big = self._content.startswith(codecs.BOM_UTF16_BE)
            self._encoding = "utf_16_be" if is_big else "utf_16_le"
        text = self._content.decode(self._encoding)
        opening = re.match(r'\ufeff?(?:"?sep=.?"?[,;\t]*(?:\r\n?|\n))?[\r\n]*', text)
        self._opening = opening[0] if opening else ""
        text = text.removeprefix(self._opening)
        header = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:1] or [""]
        self.separator = max(",;\t", key=header[0].count)
        self._rows, self._ends = _split(text, self.separator, path)

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, number: int) -> list[str]:
        """Return the texts of a row, padded to the header's length."""
        cells = [_unquoted(cell).strip() for cell in self._rows[number]]
        return cells + [""] * (len(self._rows[0]) - len(cells))

    def put(self, number: int, column: int, text: str) -> None:
        """Replace one cell, in quotes if it had them or needs them."""
        row = self._rows[number]
        row += [""] * (column + 1 - len(row))
        is_quoted = row[column].startswith('"') or re.search(f'[{self.separator}"\r\n]', text)
        row[column] = '"{}"'.format(text.replace('"', '""')) if is_quoted else text

    def append(self, cells: Sequence[str]) -> None:
        """Add a row."""
        self._ends[-1] = self._ends[-1] or self._ends[0] or "\r\n"
        self._rows.append([])
        self._ends.append(self._ends[0])
        for column, text in enumerate(cells):
            self.put(len(self) - 1, column, text)

    def keep(self, rows: Iterable[int], columns: Sequence[int]) -> None:
        """Drop all but these rows and columns."""
        kept = sorted(rows)
        padded = (self._rows[number] + [""] * len(self._rows[0]) for number in kept)
        self._rows = [[row[column] for column in columns] for row in padded]
        self._ends = [self._ends[number] for number in kept]

    def use_utf8(self, *, has_mark: bool = False) -> None:
        """Write it as UTF-8 from now on, with commas for tabs and no line of Excel's at the top."""
        has_mark = has_mark or (self._encoding == "utf_8" and "\ufeff" in self._opening)
        self._encoding, self._opening = "utf_8", "\ufeff" if has_mark else ""
        if self.separator == "\t":
            rows = [[_unquoted(cell) for cell in row] for row in self._rows]
            self.separator, self._rows = ",", [[] for _ in rows]
            for number, row in enumerate(rows):
                for column, text in enumerate(row):
                    self.put(number, column, text)

    def content(self) -> bytes:
        """Return the file, in its own encoding."""
        lines = (
            self.separator.join(row) + end for row, end in zip(self._rows, self._ends, strict=True)
        )
        return (self._opening + "".join(lines)).encode(self._encoding)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", "check the path.") from None
    if not content.strip() or len(content) > LARGEST:
        raise problem(f"{path} is empty, or over {LARGEST // 10**6} MB.", _EXPORT_AGAIN)
    return content


def _split(text: str, separator: str, path: Path) -> tuple[list[list[str]], list[str]]:
    """Return each row's cells, and its line ending. The csv module would lose the quotes."""
    cell = re.compile(rf'("(?:[^"]|"")*+" *|(?!")[^{separator}\r\n]*)({separator}|\r*\n|\r|\Z)')
    rows: list[list[str]] = [[]]
    ends: list[str] = []
    position = 0
    while len(ends) < len(rows):
        found = cell.match(text, position)
        if found is None:
            raise problem(f"Row {len(rows)} of {path} has a stray quote.", _EXPORT_AGAIN)
        rows[-1].append(found[1])
        position = found.end()
        if found[2] != separator:
            ends.append(found[2])
            rows += [[]] if position < len(text) else []
    return rows, ends


def _unquoted(cell: str) -> str:
    return cell.rstrip()[1:-1].replace('""', '"') if cell.startswith('"') else cell
