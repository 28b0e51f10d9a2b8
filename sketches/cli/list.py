"""python -m sketches list"""

import argparse
import ast
from pathlib import Path

from sketches.cli import catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add nothing: this command has no arguments."""


def main(args: argparse.Namespace) -> int:
    """Print the lessons in order and then the programs, each with its docstring's first line."""
    programs = {name: folder / "__init__.py" for name, folder in catalogue.programs().items()}
    for heading, files in (("Lessons", catalogue.LESSONS), ("Programs", programs)):
        print(f"{heading}:")
        for name, path in files.items():
            print(f"  {name:12} {_summary(path)}")
    print("Run one with: python -m sketches run NAME [--xray] [--trace] [--watch]")
    return 0


def _summary(file: Path) -> str:
    """Return the first line of a file's docstring. A user's file may be missing or broken."""
    try:
        return (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]
    except (OSError, SyntaxError, ValueError):
        return ""
