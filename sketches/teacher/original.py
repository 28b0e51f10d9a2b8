"""Read an assignment's own folder, which has the solution in it."""

import ast
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sketches.errors import problem
from sketches.homework import assignment as assignments
from sketches.homework import definitions, limits
from sketches.homework.assignment import Assignment, Definition
from sketches.homework.files import Files
from sketches.homework.kit import CHECKS, HIDDEN_CHECKS, INDEX, Kit
from sketches.homework.listing import listed
from sketches.runtime import artwork, paths
from sketches.runtime.source import decode_source
from sketches.teacher import blanks

OURS = paths.PACKAGE / "assignments"
HELP = "an assignment's folder, or carrotpatch, checkers or rabbits"

_BACKUP = re.compile(r"\.py.|~$|\.(bak|orig|swp)$")  # Such a file may hold the solution.


@dataclass(frozen=True)
class Original:
    """An assignment as its author keeps it."""

    folder: Path
    solution: dict[str, str]  # The package's source, by path inside it.
    kit: Kit  # It has no pictures until it has been proved.

    @property
    def assignment(self) -> Assignment:
        """What its assignment.toml says."""
        return self.kit.assignment

    def as_work(self, source: dict[str, str]) -> Files:
        """Return a version of the package's source as a student would hand it in."""
        return {f"{self.assignment.package}/{name}": text.encode() for name, text in source.items()}


def names() -> list[str]:
    """Return the names of the assignments that come with this package."""
    return sorted(path.parent.name for path in OURS.glob(f"*/{assignments.FILE}"))


def locate(name_or_path: str) -> Path:
    """Return an assignment's folder. A folder of the user's comes before one of ours."""
    path = Path(name_or_path)
    if path.name == assignments.FILE:
        return path.parent
    if name_or_path in names() and not (path / assignments.FILE).exists():
        return OURS / name_or_path
    if not (path / assignments.FILE).exists():
        fix = f"give a folder that has an {assignments.FILE}, or one of {', '.join(names())}."
        raise problem(f"{name_or_path} is not an assignment.", fix)
    return path


def read(folder: Path) -> Original:
    """Return the assignment in a folder. A SketchError names the file at fault, and the fix."""
    assignment = assignments.read(folder)
    package = folder / assignment.solution
    if (folder / INDEX).exists() or not package.is_dir():
        fix = f"put the finished package there, or correct `package` in {assignments.FILE}."
        raise problem(f"There is no solution in {package}.", fix)
    inside = files_in(package, assignment.leave_out)
    solution = {name: _source(package / name) for name in inside if name.endswith(".py")}
    data = {f"{assignment.package}/{n}": inside[n] for n in inside if n not in solution}
    data |= _artwork_named_in(solution)
    for name in ("images", "data"):
        data |= {f"{name}/{file}": content for file, content in files_in(folder / name).items()}
    _require_what_is_named(assignment, solution, folder / assignments.FILE)
    _refuse_spare_copies(assignment, solution, package)

    checks = check_files(folder, CHECKS)
    if HIDDEN_CHECKS in checks:
        fix = "move what both need into checks.py or a third file."
        raise problem(
            f"{folder / CHECKS} imports the hidden checks, so students would get them.", fix
        )
    hidden_count = 0
    if (folder / HIDDEN_CHECKS).exists():
        shown_count = _count_checks(checks)
        checks |= check_files(folder, HIDDEN_CHECKS)
        hidden_count = _count_checks(checks) - shown_count
    checks[assignments.FILE] = decode_source((folder / assignments.FILE).read_bytes()).encode()
    assignment = replace(assignment, sketch=assignment.sketch or only_sketch(solution))
    kit = Kit(assignment, blanks.blank(assignment, solution), data, checks, {}, hidden_count)
    return Original(folder, solution, replace(kit, solution=solution))


def files_in(folder: Path, leave_out: tuple[str, ...] = ()) -> Files:
    """Return the files below a folder, without clutter or an editor's backups."""
    if not folder.is_dir():
        return {}
    with listed(folder) as entries:
        wanted = [
            entry
            for entry in entries
            if entry.open
            and not _BACKUP.search(entry.path.name)
            and not any(map(entry.path.is_relative_to, leave_out))
        ]
        if sum(entry.size for entry in wanted) > limits.MOST_BYTES:
            cause = f"{folder} holds more than {limits.MOST_BYTES // 10**6} MB."
            raise problem(cause, "take out what the program does not need.")
        return {str(entry.path): entry.read(limits.MOST_BYTES) for entry in wanted}


def check_files(folder: Path, name: str) -> Files:
    """Return a file of checks, and the files beside it that it imports."""
    files: Files = {}
    waiting = [name]
    while waiting:
        file = waiting.pop()
        source = _source(folder / file)
        tree = ast.parse(source)
        # The checks are stored as UTF-8, whatever a line at their top may say.
        files[file] = re.sub(r"\A((?:#.*\n)?#.*?)coding[:=]", r"\1", source).encode()
        _refuse_twins(tree, folder / file)
        imported = (f"{module}.py" for module in _imported(tree))
        waiting += [one for one in imported if one not in files and (folder / one).is_file()]
    return files


def only_sketch(solution: dict[str, str]) -> Definition | None:
    """Return the package's sketch, if it has just one: a py5.Sketch class, or setup and draw."""
    classes, files = [], []
    for file, source in solution.items():
        for node in ast.parse(source).body:
            if isinstance(node, ast.ClassDef):
                if any(ast.unparse(base) in ("py5.Sketch", "Sketch") for base in node.bases):
                    classes.append(Definition(file, node.name))
            elif isinstance(node, ast.FunctionDef) and node.name == "setup":
                files.append(Definition(file, ""))
    found = classes or files
    return found[0] if len(found) == 1 else None


def _source(path: Path) -> str:
    try:
        source = decode_source(path.read_bytes())
        ast.parse(source)
    except OSError as error:
        raise problem(f"Cannot read {path}: {error.strerror}.", "put that file there.") from None
    except (SyntaxError, ValueError) as error:
        raise problem(f"{path}: Python cannot read this: {error}.", "mend that line.") from None
    return source


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from (alias.name for alias in node.names)


def _count_checks(files: Files) -> int:
    functions = (one for text in files.values() for one in definitions.functions(ast.parse(text)))
    return sum("step" in definitions.decorators(function) for _, function in functions)


def _refuse_twins(tree: ast.Module, path: Path) -> None:
    seen = set()
    for name, function in definitions.functions(tree):
        if name in seen and "step" in definitions.decorators(function):
            cause = f"{path}:{function.lineno}: A second {name} hides the first, which never runs."
            raise problem(cause, "give each check a name of its own.")
        seen.add(name)


def _refuse_spare_copies(assignment: Assignment, solution: dict[str, str], package: Path) -> None:
    """Only fish.py gets TODOs, so a fish_old.py beside it would hand out the answers."""
    methods = {
        file: {name: ast.dump(node) for name, node in definitions.functions(ast.parse(source))}
        for file, source in solution.items()
    }
    for file, name in (method for step in assignment.steps for method in step.write):
        for other in sorted(solution.keys() - assignment.student_files):
            is_namesake = Path(file).stem in Path(other).stem
            if is_namesake and methods[other].get(name) == methods[file][name]:
                cause = f"{package / other} has the finished {name}, and students would get it."
                raise problem(cause, "move that file out of the package.")


def _artwork_named_in(solution: dict[str, str]) -> Files:
    """Return our images that the solution loads, so that py5's own load_image finds them too."""
    source = "".join(solution.values())
    named = [f"images/{name}" for name in artwork.SUPPLIED if f"images/{name}" in source]
    return {name: (paths.ARTWORK_HOME / name).read_bytes() for name in named}


def _require_what_is_named(assignment: Assignment, solution: dict[str, str], toml: Path) -> None:
    known = set()
    for file, source in solution.items():
        known |= {f"{file}:{name}" for name, _ in definitions.functions(ast.parse(source))}
    for step in assignment.steps:
        for written in (":".join(method) for method in step.write):
            if written not in known:
                close = difflib.get_close_matches(written, sorted(known), n=1, cutoff=0.5)
                fix = f'did you mean "{close[0]}"?' if close else "name a method as Class.method."
                cause = f'{toml}: Step {step.number} names "{written}", which the solution lacks.'
                raise problem(cause, fix)
    if assignment.sketch is not None:
        file, name = assignment.sketch
        if file not in solution or (name and not re.search(rf"\bclass {name}\b", solution[file])):
            fix = 'write it like sketch = "tank.py:Tank".'
            raise problem(f"{toml}: The solution has no sketch {file}:{name}.", fix)
