"""Compare names and ids, as different systems and spreadsheets write them."""

import re
import unicodedata


def plain(text: str) -> str:
    """Return text without its differences of case, spacing, apostrophe and Unicode form."""
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def key(text: str) -> str:
    """A spreadsheet drops the zeros at the start of a number, and a script may add .0 to it."""
    digits = re.fullmatch(r"0*(\d+)(\.0)?", text)
    return digits[1] if digits else plain(text)


def letters(text: str) -> str:
    """Return a name's letters and digits. That much of it gets into a download's file names."""
    return "".join(c for c in unicodedata.normalize("NFKD", plain(text)) if c.isalnum())


def agree(in_download: str, in_table: str) -> bool:
    """Return whether two names can be one person's: the same words, in any order.

    Canvas runs the words together, and may drop accented letters. Excel writes ? for a letter
    that its encoding lacks. Either name may lack a middle name.
    """
    if not letters(in_download) or not letters(in_table):
        return True
    return _is_made_of(in_download, in_table) or _is_made_of(in_table, in_download)


def _is_made_of(name: str, other: str) -> bool:
    words = re.findall(r"[^\s,]+", plain(other))
    patterns = [pattern for word in words if (pattern := "".join(map(_pattern, word)))][:8]

    def takes(rest: str, unused: list[str]) -> bool:
        if not rest:
            return len(patterns) - len(unused) >= min(2, len(patterns))
        return any(
            takes(rest[found.end() :], unused[:index] + unused[index + 1 :])
            for index, pattern in enumerate(unused)
            if (found := re.match(pattern, rest)) and found.end()
        )

    return takes(letters(name), patterns)


def _pattern(letter: str) -> str:
    if letter == "?":
        return "."
    return letters(letter) if letter.isascii() or not letters(letter) else f"(?:{letters(letter)})?"
