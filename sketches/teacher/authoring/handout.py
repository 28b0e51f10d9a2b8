"""Write an assignment's handout from its steps."""

import ast
import functools
import re
import textwrap

from sketches.homework import first_day
from sketches.homework.model import check_suite
from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.runtime import internals, paths
from sketches.source import syntax
from sketches.source.definitions import Definition
from sketches.teacher.authoring import answers
from sketches.teacher.authoring.assignment_folder import AssignmentFolder
from sketches.teacher.authoring.specification import imports_for, specification

_REFERENCE = "https://py5coding.org/reference/sketch_{name}.html"
# The venv has no dot in its name: iCloud hides all that is in such a folder, and Python then skips
# the .pth file that finds `sketches` (python/cpython#148121).
_SET_UP = """\
## Set up

You need Python 3.11 or newer, and no Java. Paste these lines in a terminal, in this folder.

On macOS and Linux:

```sh
python3 -m venv venv
venv/bin/python -m pip install -q -r requirements.txt
venv/bin/python -m {run}
venv/bin/python -m sketches check .
```

On Windows:

```powershell
py -m venv venv
.\\venv\\Scripts\\python -m pip install -q -r requirements.txt
.\\venv\\Scripts\\python -m {run}
.\\venv\\Scripts\\python -m sketches check .
```

The first two lines are needed once, and take up about 300 MB. The third runs your program: add
`--xray` to see its calls. The fourth checks it: add `--step 3` for that step alone, and
`--xray` as well to watch its failed check.

{first_run} The first check gives 0 points, and names the step to begin with.

{where}

{earning}

To hand in, run the fourth line with `pack` in place of `check .`, and upload the `hand-in.zip` that
it writes. That has your code, and any pictures and data that you have added.

You can ignore `checks/`, `venv/`, `.vscode/`, `pytest.ini` and `requirements.txt`. Leave them as
they are: running and checking need them.

## In an editor

Do the set-up first. Below, `python` is the one in those lines, inside `venv`.

| Editor | Once | To run | To debug |
|---|---|---|---|
| VS Code | Install its Python extension, and open this folder. If it asks for an interpreter, choose `venv` | F5, from any file | Click left of a line's number, and press F5 |
| Thonny | In Run > Configure interpreter, choose that `python` as the Python executable | F5 in `{file}` | Double-click a line's number, and press Shift+F5 in `{file}` |
| IDLE | Start it with `python -m idlelib` | F5 in `{file}` | Choose Debug > Debugger in the Shell. Right-click a line, choose Set Breakpoint, press F5 in `{file}`, and then Go |

While the debugger has stopped your program, its window stands still. `python -m pytest` runs the
same checks as `check`, and stops at a `breakpoint()`. VS Code's Testing panel can run or debug
one check at a time.
"""
_FIRST_RUN = """\
Until you have written the first steps, expect a small grey window, an unfinished picture, or an error
that names a file or a class which you have yet to write."""
_FIRST_RUN_WITH_NO_WINDOW = "Until you have written the first steps, it does little or nothing."


def handout(folder: AssignmentFolder, proved: CheckSuite) -> str:
    """Return the handout, in Markdown."""
    assignment = proved.assignment
    parts = [f"# {assignment.title}\n", _paragraphs(assignment.introduction)]
    if check_suite.WINDOW in proved.pictures:
        parts.append(
            f"![The finished window]({check_suite.FOLDER}/pictures/{check_suite.WINDOW})\n"
        )
    set_up = _SET_UP.format(
        where=first_day.where_code_goes(proved),
        run=" ".join(run_command(proved)),
        package=assignment.package,
        file=f"{assignment.package}/{first_day.main_file(proved)}",
        first_run=_FIRST_RUN if assignment.sketch else _FIRST_RUN_WITH_NO_WINDOW,
        earning=first_day.how_points_are_earned(proved),
    )
    parts += [set_up, *(_section(step, folder, proved) for step in assignment.steps)]
    text = "\n".join(filter(None, parts))
    # A task may link to a widget's file, which is inside the wheel.
    text = re.sub(r"\[`(\w+)`\]\(sketches/widgets/\w+\.py\)", lambda m: _widget_link(m[1]), text)
    return text + _widget_sections(text)


def run_command(proved: CheckSuite) -> list[str]:
    """Return the words after `python -m` that run the program."""
    package, file = proved.assignment.package, first_day.main_file(proved)
    if "__main__.py" in proved.blank:
        return [package]
    if proved.assignment.sketch:
        return ["sketches", "run", f"{package}/{file}"]
    return [f"{package}.{file.removesuffix('.py').replace('/', '.')}"]


@functools.cache
def _widgets() -> dict[str, ast.ClassDef]:
    files = sorted((paths.PACKAGE / "widgets").glob("*.py"))
    nodes = (node for file in files for node in ast.parse(file.read_bytes()).body)
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def _widget_link(name: str) -> str:
    return f"[`{name}`](#{name.lower()})"


def _widget_sections(text: str) -> str:
    """Return a description of each widget that the handout links to."""
    sections = [
        f"\n### {name}\n\n```python\n{specification(node)}\n```\n"
        for name, node in _widgets().items()
        if _widget_link(name) in text
    ]
    heading = "\n## Widgets\n\nThese are supplied, in `sketches.widgets`.\n"
    return heading + "".join(sections) if sections else ""


def _paragraphs(text: str) -> str:
    return f"{textwrap.dedent(text).strip()}\n".lstrip()


def _section(step: Step, folder: AssignmentFolder, proved: CheckSuite) -> str:
    lines, specifications = [], []
    creators = folder.assignment.creators
    for file in step.files:
        parts = [part for part in step.parts if part.file == file]
        if given := [f"`{part.name}`" for part in parts if part.outermost.name not in creators]:
            lines.append(f"- In `{file}`: {', '.join(given)}\n")
        for name in dict.fromkeys(part.outermost.name for part in parts):
            if name in creators:
                given_file = proved.blank.get(file, "")
                specifications.append(_specified(Definition(file, name), step, folder, given_file))
    if step.needs:
        lines.append(f"- Builds on step {', '.join(map(str, step.needs))}\n")
    if links := _links(step, folder):
        lines.append(f"- Useful: {', '.join(links)}\n")
    by_hand = ", marked by hand" if step.manual else ""
    heading = f"## Step {step.number}: {step.title} ({step.points:g} points{by_hand})\n"
    return "\n".join(
        filter(None, [heading, _paragraphs(step.task), *specifications, "".join(lines)])
    )


def _specified(owner: Definition, step: Step, folder: AssignmentFolder, given: str) -> str:
    """Return what a step creates under a name, or adds to a class that an earlier step created."""
    body = syntax.parse(folder.solution[owner.file]).body
    methods = [part.name.partition(".")[2] for part in step.write if part.outermost == owner]
    is_new = owner in step.creates
    code = "\n\n".join(
        specification(node, methods, has_fields=is_new)
        for node in body
        if owner.name in syntax.names_bound_by(node) and not isinstance(node, ast.If)
    )
    if imports := imports_for(code, folder.solution[owner.file], given):
        code = "\n".join([*imports, "", "", code])
    path = f"`{folder.assignment.package}/{owner.file}`"
    words = f"Create this in {path}:" if is_new else f"Add or change these methods, in {path}:"
    return f"{words}\n\n```python\n{code}\n```\n"


def _links(step: Step, folder: AssignmentFolder) -> list[str]:
    """Return a link for each of py5's names and each widget that the step's methods use."""
    functions, links = answers.functions_in(folder.solution), {}
    sketch_file = folder.assignment.sketch.file if folder.assignment.sketch else ""
    own = {method.name.rpartition(".")[2] for method in functions if method.file == sketch_file}
    own -= internals.changing_names()
    py5_names = {name for name in internals.public_names() if name.islower()} - own
    for method in folder.code_of(step):
        nodes = list(ast.walk(functions[method]))
        holders = {"py5", "processing", "sketch"}
        if method.file == sketch_file:
            holders.add("self")
        for node in nodes:  # After `p = self.processing`, p holds the sketch too.
            match node:
                case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                    if syntax.last_name(value) in holders and isinstance(target, ast.Name):
                        holders.add(target.id)
        for node in nodes:
            match node:
                case ast.Attribute(owner, name) if name in py5_names:
                    if syntax.last_name(owner) in holders:
                        links[name] = _REFERENCE.format(name=name)
                case ast.Name(name) if name in _widgets():
                    if "sketches.widgets" in folder.solution[method.file]:
                        links[name] = f"#{name.lower()}"
    return [f"[`{name}`]({links[name]})" for name in sorted(links)]
