"""Make assignments and submissions, and check them."""

import functools
import io
import re
import sys
import zipfile
from dataclasses import replace

from sketches.homework.intake import listing, submission
from sketches.homework.running import checker
from sketches.homework.running.run import Run, Settings
from sketches.teacher.authoring import assignment_folder, proof
from tests.commands import ROOT

HAS_LANDLOCK = sys.platform == "linux" and __import__("landlockpy").supported()
MANUAL = (ROOT / "docs/your-own-assignment.md").read_text(encoding="utf-8")


def fish_tank():
    """Return the files of the manual's assignment."""
    shown = re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL)
    return {name.removeprefix("homework/"): text for name, text in shown}


@functools.cache
def ours(name):
    return assignment_folder.find(name)


@functools.cache
def suite_of(name):
    return proof.proved(ours(name))


def edited(files, *edits):
    """Return files with each edit made. An edit is (file, old, new)."""
    files = dict(files)
    for file, old, new in edits:
        assert old in files[file], f"{file} no longer has {old!r}"
        files[file] = files[file].replace(old, new, 1)
    return files


def solution(name, *edits):
    """Return the files of one of our finished packages."""
    return edited(ours(name).solution, *edits)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, prefix="", method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(prefix + name, data)
    return content.getvalue()


def write_zip(path, files, prefix=""):
    path.write_bytes(zipped(files, prefix))
    return path


def under(prefix, files):
    return {f"{prefix}{name}": content for name, content in files.items()}


def found_in(folder, suite):
    with listing.listed(folder) as entries:
        return submission.find(entries, suite)


def failures(worker, files, **settings):
    """Check a package's files in a warm worker, and return each failed result by its step."""
    package = worker.suite.assignment.package
    work = {f"{package}/{name}": text.encode() for name, text in files.items()}
    outcome = Run(worker, work, Settings(**{"hidden": True} | settings)).finish().outcome()
    return {result.step.number: result for result in outcome.results if not result.passed}


def graded(worker, files, settings=(), **changes):
    """Mark a package's files as `grade` does, in a warm worker whose suite may have changes."""
    suite = worker.suite
    work = {f"{suite.assignment.package}/{name}": text.encode() for name, text in files.items()}
    worker.suite = replace(suite, **changes)
    try:
        return checker.check_in(
            worker, work, replace(Settings(hidden=True, details=False), **dict(settings))
        )
    finally:
        worker.suite = suite
