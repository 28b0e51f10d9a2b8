"""Read an assignment's own folder, which has the solution in it."""

import ast
import re
from dataclasses import dataclass, replace
from pathlib import Path

from sketches.errors import problem
from sketches.homework.intake.listing import listed
from sketches.homework.model import assignment as assignments
from sketches.homework.model import limits
from sketches.homework.model.assignment import Assignment, Step
from sketches.homework.model.check_suite import CHECKS, HIDDEN_CHECKS, INDEX, CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.running.walls import room
from sketches.runtime import artwork, paths
from sketches.source import definitions, spelling
from sketches.source.decoding import decode_source
from sketches.source.definitions import Definition
from sketches.teacher.authoring import answers, blanks, whole_classes
from sketches.teacher.authoring.check_files import check_files, read_python

OURS = paths.PACKAGE / "assignments"

_BACKUP = re.compile(r"\.py.|~$|\.(bak|orig|swp)$")  # Such a file may hold the solution.


@dataclass(frozen=True)
class AssignmentFolder:
    """An assignment as its author keeps it."""

    path: Path
    solution: dict[str, str]  # The package's source, by path inside it.
    suite: CheckSuite  # It has no pictures, and counts no hidden checks, until it has been proved.
    helpers: tuple[Definition, ...]  # The functions that only the students' methods call.

    @property
    def assignment(self) -> Assignment:
        """What its assignment.toml says."""
        return self.suite.assignment

    def code_of(self, step: Step) -> list[Definition]:
        """Return a step's functions, and then their helpers that the starter lacks."""
        written = {method for step in self.assignment.steps for method in step.write}
        functions = answers.functions_in(self.solution)
        lacking = functions.keys() - answers.functions_in(self.suite.blank).keys() - written
        return [*step.write, *definitions.called_from(step.write, sorted(lacking), functions)]

    def as_work(self, source: dict[str, str]) -> Files:
        """Return a version of the package's source as a student would hand it in."""
        return {f"{self.assignment.package}/{name}": text.encode() for name, text in source.items()}


def names() -> list[str]:
    """Return the names of the assignments that come with this package."""
    return sorted(path.parent.name.replace("_", "-") for path in OURS.glob(f"*/{assignments.FILE}"))


HELP = f"an assignment's folder, or one of {', '.join(names())}"


def locate(name_or_path: str) -> Path:
    """Return an assignment's folder. A folder of the user's comes before one of ours."""
    path = Path(name_or_path)
    if path.name == assignments.FILE:
        return path.parent
    if name_or_path in names() and not (path / assignments.FILE).exists():
        return OURS / name_or_path.replace("-", "_")
    if not (path / assignments.FILE).exists():
        fix = f"give a folder that has an {assignments.FILE}, or one of {', '.join(names())}."
        raise problem(f"{name_or_path} is not an assignment.", fix)
    return path


def find(name_or_path: str) -> AssignmentFolder:
    """Return the assignment that a command's argument names."""
    return read(locate(name_or_path))


def read(folder: Path) -> AssignmentFolder:
    """Return the assignment in a folder. A SketchError names the file at fault, and the fix."""
    assignment = assignments.read(folder)
    package = folder / assignment.solution
    room.keep_private(folder, package)
    if (folder / INDEX).exists() or not package.is_dir():
        fix = f"put the finished package there, or correct `package` in {assignments.FILE}."
        raise problem(f"There is no solution in {package}.", fix)
    inside = files_in(package, assignment.leave_out)
    solution = {name: read_python(package / name) for name in inside if name.endswith(".py")}
    data = {f"{assignment.package}/{n}": inside[n] for n in inside if n not in solution}
    data |= _artwork_named_in(solution)
    for name in ("images", "data"):
        data |= {f"{name}/{file}": content for file, content in files_in(folder / name).items()}
    _require_what_is_named(assignment, solution, folder / assignments.FILE)

    checks = check_files(folder, CHECKS)
    if any(Path(name).name == HIDDEN_CHECKS for name in checks):
        fix = "move what both need into checks.py or a third file."
        raise problem(
            f"{folder / CHECKS} imports the hidden checks, so students would get them.", fix
        )
    checks[assignments.FILE] = decode_source((folder / assignments.FILE).read_bytes()).encode()
    assignment = replace(assignment, sketch=assignment.sketch or only_sketch(solution))
    whole_files = [part for step in assignment.steps for part in step.write if not part.name]
    assignment = whole_classes.expanded(assignment, solution)
    helpers = answers.students_helpers(assignment, solution, b" ".join(checks.values()).decode())
    # A file with no steps is supplied whole: students need not hand it in.
    left_out = [helper for helper in helpers if helper.file in assignment.student_files]
    created = [part for step in assignment.steps for part in step.creates]
    blank = blanks.blank(assignment, solution, [*whole_files, *created, *left_out])
    handed_out = {package / name: text.encode() for name, text in blank.items()}
    handed_out |= {folder / name: content for name, content in (data | checks).items()}
    hidden = check_files(folder, HIDDEN_CHECKS) if (folder / HIDDEN_CHECKS).exists() else {}
    suite = CheckSuite(
        assignment,
        blank,
        data,
        checks | hidden,
        pictures={},
        hidden_count=0,
        solution=solution,
        hidden_files=frozenset(hidden.keys() - checks.keys()),
    )
    del handed_out[folder / assignments.FILE]  # A task may quote an answer on purpose.
    answers.refuse_spare_copies(suite, solution, handed_out)
    return AssignmentFolder(folder, solution, suite, tuple(helpers))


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


def _artwork_named_in(solution: dict[str, str]) -> Files:
    """Return our images that the solution loads, so that py5's own load_image finds them too."""
    source = "".join(solution.values())
    named = [f"images/{name}" for name in artwork.SUPPLIED if f"images/{name}" in source]
    return {name: (paths.ARTWORK_HOME / name).read_bytes() for name in named}


def _require_what_is_named(assignment: Assignment, solution: dict[str, str], toml: Path) -> None:
    known = {file: file for file in solution}  # Each with the last part of its name.
    for file, source in solution.items():
        for name, _ in definitions.walk(ast.parse(source)):
            known[f"{file}:{name}"] = name.rpartition(".")[2]
    for step in assignment.steps:
        for written in (":".join(filter(None, method)) for method in step.write):
            if written not in known:
                own_name = re.split(r"[:.]", written)[-1] if ":" in written else written
                meant = spelling.closest(own_name, known.values())
                close = [name for name in known if known[name] == meant]
                fix = f'did you mean "{close[0]}"?' if close else "name a method as Class.method."
                cause = f'{toml}: Step {step.number} names "{written}", which the solution lacks.'
                raise problem(cause, fix)
    if assignment.sketch is not None:
        file, name = assignment.sketch
        if file not in solution or (name and not re.search(rf"\bclass {name}\b", solution[file])):
            fix = 'write it like sketch = "tank.py:Tank".'
            raise problem(f"{toml}: The solution has no sketch {file}:{name}.", fix)
