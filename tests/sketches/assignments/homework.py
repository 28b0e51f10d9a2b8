"""Make submissions, and check them."""

import zipfile

from sketches.homework import blanks
from sketches.homework.assignment import load
from sketches.homework.checker import check


def solution(name, *edits):
    """Give the finished package's files. An edit is (file, old, new)."""
    files = blanks.solution(load(name))
    for file, old, new in edits:
        assert old in files[file], f"{file} no longer has {old!r}"
        files[file] = files[file].replace(old, new, 1)
    return files


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files, prefix=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(prefix + name, content)
    return path


def failures(folder, name, files, **options):
    """Check the files, and give each failed result by its step's number."""
    results = check(write(folder / name, files).parent, load(name), **options)
    return {result.step.number: result for result in results if not result.passed}
