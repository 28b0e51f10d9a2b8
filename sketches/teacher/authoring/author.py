"""Begin an assignment's folder, from another assignment or from a finished program."""

import ast
import json
import re
from pathlib import Path

from sketches.errors import problem
from sketches.homework.model import assignment as assignments
from sketches.homework.model import check_suite
from sketches.homework.model.files import Files
from sketches.source import definitions, syntax
from sketches.source.decoding import decode_source, read_source
from sketches.source.definitions import Definition
from sketches.teacher.authoring import assignment_folder
from sketches.teacher.authoring.assignment_folder import AssignmentFolder

_TOML = '''\
format = 1
title = {title}
package = {package}
introduction = """
Say here what the students will build.
"""
'''
_STEP = '''
[[step]]
id = {id}
title = {title}
points = {points}
partial = true  # Each check earns a share of the points. With false, all of them must pass.
write = [  # Take out what the students are given. "file.py" has them create the whole file.
{write}]
task = """
Say here what this step must do.
"""
'''
_CHECKS = '''\
"""The checks. `python -m sketches verify` says which steps still need one.

Give each step several small checks, each of one behaviour, since each earns a share of the points.
A check has the id of its step, and a docstring that tells the student what was done:

    @step("swim")
    def test_a_fish_swims(package):
        "Let a fish at x 10 swim once."
        fish = package.fish.Fish(10, 50)
        fish.swim()
        expect("its x", fish.x, 12)

A check must pass before the later steps are written. `stage` starts the whole sketch, so it needs
each method that `setup` calls. For an earlier class that draws, `play` a small sketch of your own.
"""

from sketches.checks import expect, expect_picture, step
'''
_PICTURE_CHECK = '''

@step({id})
def test_the_window(stage):
    """Started the sketch, and drew 30 frames."""
    stage.step(30)
    expect_picture(stage)
'''


def copy_of(folder: AssignmentFolder) -> Files:
    """Return an assignment as a folder that has its solution inside."""
    toml = folder.suite.checks[assignments.FILE].decode()
    toml = re.sub(r"^(solution *= *.*|leave_out *= *\[[^]]*\].*)\n", "", toml, flags=re.MULTILINE)
    files = folder.suite.checks | {assignments.FILE: toml.encode()}
    return files | folder.as_work(folder.solution) | folder.suite.data


def around_program(path: Path) -> Files:
    """Return a folder for a package or a single file, with a step for each class."""
    path = path.resolve()
    package = path.stem if path.is_file() else path.name
    if not package.isidentifier():
        fix = "rename it with letters, digits and _ only, since it becomes the package's name."
        raise problem(f"{path.name} is not a name that Python can import.", fix)
    if path.is_file():
        inside = {path.name: read_source(path).encode()}
    else:
        inside = assignment_folder.files_in(path)
    solution = {name: decode_source(inside[name]) for name in inside if name.endswith(".py")}
    groups = _methods_by_owner(solution, path)
    files = {f"{package}/{name}": content for name, content in inside.items()}
    # Relative paths start beside a package, and in a folder of loose files.
    own_import = re.compile(rf"^\s*(from|import) +(\.|{package}\b)", re.MULTILINE)
    is_package = "__init__.py" in inside or any(map(own_import.search, solution.values()))
    home = path if path.is_dir() and not is_package else path.parent
    for name in ("images", "data"):
        for file, content in assignment_folder.files_in(home / name).items():
            files.pop(f"{package}/{name}/{file}" if home == path else "", None)
            files[f"{name}/{file}"] = content
    files.setdefault(f"{package}/__init__.py", b"")

    toml = _TOML.format(title=_quoted(package.replace("_", " ").title()), package=_quoted(package))
    checks, sketch = _CHECKS, assignment_folder.only_sketch(solution)
    share, rest = divmod(100, len(groups))
    for index, (owner, methods) in enumerate(_in_order(groups, solution, sketch)):
        title = owner.name or Path(owner.file).stem
        is_shared = sum(
            (part.name or Path(part.file).stem).lower() == title.lower() for part in groups
        )
        step_id = _quoted(title.lower() + (f"-{index + 1}" if is_shared > 1 else ""))
        write = "".join(f"    {_quoted(f'{owner.file}:{name}')},\n" for name in methods)
        points = share + 1 if index < rest else share
        toml += _STEP.format(id=step_id, title=_quoted(title), points=points, write=write)
        checks += _PICTURE_CHECK.format(id=step_id) if sketch and index == len(groups) - 1 else ""
    return files | {assignments.FILE: toml.encode(), check_suite.CHECKS: checks.encode()}


def _in_order(
    groups: dict[Definition, dict[str, None]], solution: dict[str, str], sketch: Definition | None
) -> list[tuple[Definition, dict[str, None]]]:
    """Put a class after its parents, and if it can be after what it uses. The sketch is last."""
    nodes = {
        Definition(f, name): node
        for f in solution
        for name, node in definitions.classes(ast.parse(solution[f])).items()
    }
    waiting, ordered = sorted(groups, key=lambda owner: owner == sketch), []

    def waits_for(owner: Definition) -> tuple[bool, bool, bool]:
        others = {other.name for other in waiting if other not in (owner, sketch)}
        node = nodes.get(owner)
        is_an_heir = node and {other.name for other in waiting} & set(definitions.parents(node))
        return bool(is_an_heir), owner == sketch, bool(node and others & syntax.names_used_by(node))

    while waiting:
        ordered.append(min(waiting, key=waits_for))
        waiting.remove(ordered[-1])
    return [(owner, groups[owner]) for owner in ordered]


def _methods_by_owner(solution: dict[str, str], path: Path) -> dict[Definition, dict[str, None]]:
    """Return the methods of each class, and the functions of each file."""
    groups: dict[Definition, dict[str, None]] = {}
    for file, source in solution.items():
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError) as error:
            raise problem(f"{file}: Python cannot read this: {error}.", "mend it.") from None
        for name, _ in definitions.functions(tree):
            if not Path(file).name.startswith("__") and name != "main":
                groups.setdefault(Definition(file, name.rpartition(".")[0]), {})[name] = None
    if not groups:
        ours = ", ".join(assignment_folder.names())
        fix = f"give a finished package, a sketch's file, or one of {ours}."
        raise problem(f"{path} has no methods for students to write.", fix)
    return groups


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
