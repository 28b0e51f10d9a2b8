"""Read text as editors really save it."""

import codecs
import importlib.util


def decode(content: bytes) -> str:
    """Decode UTF-8, UTF-16, or else Windows-1252. Lines end in "\\n"."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    elif (half := len(start := content[:64]) // 2) and start.count(0) == half:  # With no mark.
        text = content.decode("utf-16-le" if start[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_source(content: bytes) -> str:
    """Decode Python source as Python would, by its `# coding:` line, or else as `decode` does."""
    try:
        return importlib.util.decode_source(content)
    except (SyntaxError, UnicodeError, LookupError):
        return decode(content)
