"""What an editor's page can start with: a sketch, the lessons, or a piece of homework."""

import ast
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sketches.errors import problem
from sketches.homework import first_day
from sketches.homework.model import check_suite, files
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.runtime.script import Script
from sketches.source import syntax
from sketches.source.decoding import decode, decode_source
from sketches.web import export, handouts, library, names
from sketches.web.data_files import Wishes
from sketches.web.editor import pillow
from sketches.web.sources import Sources


class Project(NamedTuple):
    """The files that a student first sees."""

    name: str  # A browser keeps the work under this, so a new export must give the same.
    title: str
    files: Files  # In the order of their tabs.
    main: str  # The file to run, unless the one that is open can be run.
    handout: str = ""  # In HTML.
    needs_numpy: bool = False
    suite: CheckSuite | None = None


def of_a_sketch(script: Script, out: Path, wishes: Wishes) -> Project:
    """Return a sketch with the files that its plain page would have."""
    game = export.game_of(script, out, wishes)
    own = game.own_files
    if outside := [name for name in own if name.startswith("../")]:
        cause = f"{outside[0]} is outside the sketch's folder, and the editor has only that folder."
        raise problem(cause, "move the file beside the sketch.")
    if script.class_name:
        raise problem("The editor runs a file as it is.", "leave out --class.")
    in_order = {game.main: own[game.main]} | own
    return Project(game.name, game.title, in_order, game.main, "", game.sources.needs_numpy)


def of_the_lessons(lessons: dict[str, Path]) -> Project:
    """Return the lessons, as the files of one folder."""
    source = {file.name: file.read_text("utf-8") for file in lessons.values()}
    encoded = {name: text.encode() for name, text in source.items()}
    return Project("lessons", "Lessons", encoded, next(iter(source)), handouts.of_lessons(source))


def of_a_starter(folder: Path) -> Project:
    """Return the homework as it was handed out, whatever has been written in the folder since."""
    suite = check_suite.load(folder)
    if suite.solution is not None or suite.has_hidden_checks:
        cause = f"{folder} is an autograder, which has the hidden checks."
        raise problem(cause, "give a starter, as `python -m sketches new` writes it.")
    assignment = suite.assignment
    try:
        handout = decode((folder / "HANDOUT.md").read_bytes()).text.replace("\r\n", "\n")
    except OSError:
        raise problem(f"{folder} has no HANDOUT.md.", "copy it from a fresh starter.") from None
    blank = first_day.runnable(suite.blank, assignment.sketch)
    order = [file for step in assignment.steps for file in step.files if file in blank]
    source = {f"{assignment.package}/{n}": blank[n].encode() for n in [*order, *sorted(blank)]}
    modules = set(_imported(source)) | set(_imported(suite.checks))
    if reasons := list(_what_a_page_lacks(suite, source, handout)):
        fix = "hand out the starter itself. docs/web.md lists what a page has."
        raise problem("\n".join([f"A page cannot run {assignment.title}.", *reasons]), fix)
    return Project(
        name=f"{assignment.package}: {assignment.title}",
        title=assignment.title,
        files=source,
        main=f"{assignment.package}/{first_day.main_file(suite)}",
        handout=handouts.of_homework(handout, suite, folder),
        needs_numpy="numpy" in {module.partition(".")[0] for _, module in modules},
        suite=suite,
    )


def _what_a_page_lacks(suite: CheckSuite, source: Files, handout: str) -> Iterator[str]:
    assignment = suite.assignment
    for needed in assignment.requires:
        if not re.fullmatch(r"numpy\b(?![-_]).*", needed, re.IGNORECASE):
            yield f"It requires {needed}."
    # A starter has no solution, but its handout links to the py5 names that the solution uses.
    linked = re.findall(r"https://py5coding\.org/reference/sketch_(\w+)\.html", handout)
    for name in sorted(names.lacking_in_a_sketch().intersection(linked)):
        yield f"Its steps need py5's {name}."
    own = {assignment.package, "py5", "numpy", *(Path(name).parts[0] for name in suite.checks)}
    for file, module in sorted(set(_imported(suite.checks))):
        top, _, rest = module.partition(".")
        is_there = {top, f"{top}.py"} & own or (top == "PIL" and rest in ("", *pillow.MODULES))
        if not (is_there or names.has_module(module) or library.has_module(module)):
            yield f"{file} imports {module}."
    main = f"{assignment.package}/{first_day.main_file(suite)}"
    with tempfile.TemporaryDirectory() as name:
        to_write = {f"{assignment.package}/{file}": b"" for file in assignment.student_files}
        files.write(to_write | source, folder := Path(name).resolve())
        sources = Sources(folder / main)
        for fault in sources.what_a_page_lacks(has_bare_names=False):
            yield fault.removeprefix(str(folder))[1:]


def _imported(some: Files) -> Iterator[tuple[str, str]]:
    """Yield each file with each module that it imports as soon as it is run."""
    for file in (name for name in some if name.endswith(".py")):
        for node in syntax.parse(decode_source(some[file])).body:
            match node:
                case ast.Import(aliases):
                    yield from ((file, alias.name) for alias in aliases)
                case ast.ImportFrom("PIL", aliases):
                    yield from ((file, f"PIL.{alias.name}") for alias in aliases)
                case ast.ImportFrom(str(module), _, 0):
                    yield file, module
