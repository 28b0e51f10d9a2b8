"""`play` takes a file itself."""

from pathlib import Path


def load_sketch(path: Path) -> Path:
    """Return what `play` needs for a file: the path."""
    return path
