"""python -m sketches web FILE|NAME OUT.html"""

import argparse
import ast
from pathlib import Path
from typing import Any, cast

from sketches.cli import catalogue
from sketches.cli.windows import errors_explained
from sketches.errors import problem
from sketches.homework.model import check_suite
from sketches.runtime.script import Script
from sketches.saving import check_writable, save
from sketches.source.decoding import read_source
from sketches.source.syntax import last_name
from sketches.web import editor_page, export, projects
from sketches.web.data_files import MEDIA, Wishes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the sketch and the file to write."""
    catalogue.add_sketch_arguments(parser)
    parser.add_argument("out", type=Path, metavar="OUT.html")
    paths = {"action": "extend", "nargs": "+", "default": [], "type": Path, "metavar": "PATH"}
    for flag, name, words in (
        ("--with", "wanted", "put in"),
        ("--without", "unwanted", "leave out"),
    ):
        parser.add_argument(
            flag, dest=name, help=f"{words} these files or folders", **cast(Any, paths)
        )
    parser.add_argument(
        "--no-others",
        action="store_true",
        help="leave out each other file that the code might mean",
    )
    parser.add_argument(
        "--edit",
        action="store_true",
        help="add an editor. Then SKETCH may also be a starter's folder, or the word lessons",
    )
    parser.epilog = "Whoever has the page can read the sketch's source."


def main(args: argparse.Namespace) -> int:
    """Write the page, and list the files that are in it."""
    if args.out.suffix.lower() not in (".html", ".htm"):
        raise problem(f"{args.out} is not the name of a web page.", "end it in .html.")
    check_writable(args.out)
    if Path(args.sketch, "assignment.toml").is_file():
        cause = f"{args.sketch} is an assignment. A page would show everyone its solution."
        fix = "give a starter's folder, as `python -m sketches new` writes it."
        raise problem(cause, fix if args.edit else "give a sketch that is not in that folder.")
    is_a_starter = check_suite.is_stored_in(Path(args.sketch))
    if is_a_starter or (args.sketch == "lessons" and not Path(args.sketch, "__main__.py").exists()):
        return _save_a_course_page(args, is_a_starter=is_a_starter)
    if Path(args.sketch).is_dir() and not Path(args.sketch, "__main__.py").is_file():
        raise problem(
            f"{args.sketch} is a folder with no __main__.py.", "give the sketch's own file."
        )
    with errors_explained():
        script = catalogue.chosen_script(args)
        wishes = Wishes(args.wanted, args.unwanted, args.no_others)
        if args.edit:
            project = projects.of_a_sketch(_plain_sketch(script), args.out, wishes)
            page = export.Page(editor_page.page_of(project), sorted(project.files))
        else:
            page = export.page_of(_plain_sketch(script), args.out, wishes, _hint_of(script))
    save(args.out, page.content)
    print(
        f"Saved {args.out} ({len(page.content) / 10**6:.1f} MB). Anyone who has it can read these:"
    )
    print(*(f"  {name}" for name in page.files), sep="\n")
    if not all(name.lower().endswith((".py", *MEDIA)) for name in page.files):
        print("If the game saves one of them, such as a high score, each visitor gets yours.")
        print("To leave a file out, add --without PATH.")
    return 0


def _save_a_course_page(args: argparse.Namespace, *, is_a_starter: bool) -> int:
    what = "A starter" if is_a_starter else "The word lessons"
    if not args.edit:
        raise problem(f"{what} gives a page with an editor.", "add --edit, or give one sketch.")
    if args.wanted or args.unwanted or args.no_others or args.class_name or args.sketch_arguments:
        raise problem(f"{what} settles which files go in.", "leave out every flag but --edit.")
    export.start_of_earlier_page(args.out)
    folder = Path(args.sketch)
    project = (
        projects.of_a_starter(folder)
        if is_a_starter
        else projects.of_the_lessons(catalogue.LESSONS)
    )
    save(args.out, content := editor_page.page_of(project))
    print(f"Saved {args.out} ({len(content) / 10**6:.1f} MB).")
    if is_a_starter:
        print("It has the handout, the visible checks, and the code as it was first handed out.")
        print("It has nothing that was written in that folder since. Its Open button takes a zip.")
    return 0


def _hint_of(script: Script) -> str:
    """Return the HINT of a package, whose __main__.py gives it to `run` but is not in the page."""
    files = sorted(script.file.parent.glob("*.py")) if script.file.name == "__main__.py" else []
    for node in (node for file in files for node in ast.parse(read_source(file), file).body):
        match node:
            case ast.Assign([ast.Name("HINT")], ast.Constant(str(hint))):
                return hint
    return ""


def _plain_sketch(script: Script) -> Script:
    """For a package, return the file of its one sketch, if that file can be run by itself.

    A page has no command line, which is what a package's __main__.py is for.
    """
    if script.file.name != "__main__.py":
        return script
    files = [file for file in script.file.parent.glob("*.py") if _starts_its_own_sketch(file)]
    return Script(files[0], class_name=script.class_name) if len(files) == 1 else script


def _starts_its_own_sketch(file: Path) -> bool:
    body = ast.parse(read_source(file), file).body
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    has_a_main = any(
        isinstance(node, ast.If) and "__main__" in ast.unparse(node.test) for node in body
    )
    return has_a_main and any(
        last_name(base) == "Sketch" for node in classes for base in node.bases
    )
