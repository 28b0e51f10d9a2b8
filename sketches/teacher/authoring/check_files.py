"""Gather a file of checks, and the files that it imports."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sketches.errors import problem
from sketches.homework.model.files import Files
from sketches.source import definitions
from sketches.source.decoding import decode_source

# `from ..other import checks` borrows from the assignment next door. Its files travel in a
# subfolder whose name starts with this.
_BORROWED = "from_"


def check_files(folder: Path, name: str) -> Files:
    """Return the files by their paths in a suite."""
    files: Files = {}
    waiting = [name]
    while waiting:
        file = waiting.pop()
        path = path_of(folder, file)
        source = read_python(path)
        # The checks are stored as UTF-8, whatever a line at their top may say.
        source = re.sub(r"\A((?:#.*\n)?#.*?)coding[:=]", r"\1", source)
        source = re.sub(r"^(\s*from +)\.\.(?=\w)", rf"\1.{_BORROWED}", source, flags=re.MULTILINE)
        files[file] = source.encode()
        _refuse_twins(ast.parse(source), path)
        imported = _imported(ast.parse(source), PurePosixPath(file).parent)
        waiting += [
            file for file in imported if file not in files and path_of(folder, file).is_file()
        ]
    return files


def read_python(path: Path) -> str:
    """Return a file's source, or raise a SketchError if it is missing or is not Python."""
    try:
        source = decode_source(path.read_bytes())
        ast.parse(source)
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", "put that file there.") from None
    except (SyntaxError, ValueError) as error:
        raise problem(f"{path}: Python cannot read this: {error}.", "mend that line.") from None
    return source


def path_of(folder: Path, file: str) -> Path:
    """Return where its author keeps a file of a suite. The name may end in a line's number."""
    is_borrowed = file.startswith(_BORROWED) and "/" in file
    is_borrowed &= not (folder / file).parent.exists()
    return folder / ".." / file.removeprefix(_BORROWED) if is_borrowed else folder / file


def _imported(tree: ast.Module, here: PurePosixPath) -> Iterator[str]:
    """Yield each file that an import may stand for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (f"{alias.name}.py" for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level:
            module = here / (node.module or "").replace(".", "/")
            yield from (f"{file}.py" for file in [module, *(module / a.name for a in node.names)])
        elif isinstance(node, ast.ImportFrom):
            yield f"{node.module}.py"


def _refuse_twins(tree: ast.Module, path: Path) -> None:
    seen = set()
    for name, function in definitions.functions(tree):
        if name in seen and "step" in definitions.decorators(function):
            cause = f"{path}:{function.lineno}: A second {name} hides the first, which never runs."
            raise problem(cause, "give each check a name of its own.")
        seen.add(name)
