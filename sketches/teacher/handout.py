"""Write an assignment's handout from its steps."""

import ast
import functools
import re
import textwrap

from sketches.homework import definitions, kit
from sketches.homework.assignment import Step
from sketches.homework.kit import Kit
from sketches.runtime import internals, paths
from sketches.teacher.original import Original
from sketches.teacher.specification import specification

_REFERENCE = "https://py5coding.org/reference/sketch_{name}.html"
_SET_UP = """\
## Set up

You need Python 3.11 or newer, and no Java. Paste these lines in a terminal, in this folder.

On macOS and Linux:

```sh
python3 -m venv .venv
.venv/bin/python -m pip install -q -r requirements.txt
.venv/bin/python -m {run}
.venv/bin/python -m sketches check .
```

On Windows:

```powershell
py -m venv .venv
.\\.venv\\Scripts\\python -m pip install -q -r requirements.txt
.\\.venv\\Scripts\\python -m {run}
.\\.venv\\Scripts\\python -m sketches check .
```

The first two lines are needed once, and take up about 300 MB. The third runs your program: add
`--xray` to see its calls. The fourth checks it: add `--step 3` for that step alone.

{first_run} The first check gives 0 points, and names the step to begin with.

Your code goes in `{package}/`, at each numbered TODO. A method's docstring says what it must do.
Replace any placeholder below the TODO. You may add helpers, and you may drop or rename the ones
that start with `_`. A step earns its points when all of its checks pass.{hidden}
Hand in the `{package}` folder, or a zip of it.

You can ignore `checks/`, `.venv/`, `.vscode/`, `pytest.ini` and `requirements.txt`. Leave them as
they are: running and checking need them.

## In an editor

Do the set-up first. Below, `python` is the one in those lines, inside `.venv`.

| Editor | Once | To run | To debug |
|---|---|---|---|
| VS Code | Install its Python extension, and open this folder. If it asks for an interpreter, choose `.venv` | F5, from any file | Click left of a line's number, and press F5 |
| Thonny | In Run > Configure interpreter, choose that `python` as the Python executable | F5 in `{file}` | Double-click a line's number, and press Shift+F5 in `{file}` |
| IDLE | Start it with `python -m idlelib` | F5 in `{file}` | Choose Debug > Debugger in the Shell. Right-click a line, choose Set Breakpoint, press F5 in `{file}`, and then Go |

While the debugger has stopped your program, its window stands still. `python -m pytest` runs the
same checks as `check`, and stops at a `breakpoint()`. VS Code's Testing panel can run or debug
one check at a time.
"""
_HIDDEN = "\nHidden checks try the same tasks in other ways when your work is graded."
_FIRST_RUN = """\
Until you have written the first steps, expect a small grey window, an unfinished picture, or an error
that names what is missing."""
_FIRST_RUN_WITH_NO_WINDOW = "Until you have written the first steps, it does little or nothing."


def handout(original: Original, proved: Kit) -> str:
    """Return the handout, in Markdown."""
    assignment = proved.assignment
    parts = [f"# {assignment.title}\n", _paragraphs(assignment.introduction)]
    if kit.WINDOW in proved.pictures:
        parts.append(f"![The finished window]({kit.FOLDER}/pictures/{kit.WINDOW})\n")
    set_up = _SET_UP.format(
        run=" ".join(run_command(proved)),
        package=assignment.package,
        file=f"{assignment.package}/{_main_file(proved)}",
        first_run=_FIRST_RUN if assignment.sketch else _FIRST_RUN_WITH_NO_WINDOW,
        hidden=_HIDDEN if proved.hidden_count else "",
    )
    parts += [set_up, *(_section(step, original) for step in assignment.steps)]
    text = "\n".join(filter(None, parts))
    # A task may link to a widget's file, which is inside the wheel.
    text = re.sub(r"\[`(\w+)`\]\(sketches/widgets/\w+\.py\)", lambda m: _widget_link(m[1]), text)
    return text + _widget_sections(text)


def run_command(proved: Kit) -> list[str]:
    """Return the words after `python -m` that run the program."""
    package, file = proved.assignment.package, _main_file(proved)
    if "__main__.py" in proved.blank:
        return [package]
    if proved.assignment.sketch:
        return ["sketches", "run", f"{package}/{file}"]
    return [f"{package}.{file.removesuffix('.py').replace('/', '.')}"]


def _main_file(proved: Kit) -> str:
    """Return the file to press Run in."""
    if proved.assignment.sketch:
        return proved.assignment.sketch.file
    return "__main__.py" if "__main__.py" in proved.blank else min(proved.assignment.student_files)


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


def _section(step: Step, original: Original) -> str:
    lines = []
    for file in step.files:
        names = ", ".join(f"`{method.name}`" for method in step.write if method.file == file)
        lines.append(f"- In `{file}`: {names}\n")
    if step.needs:
        lines.append(f"- Builds on step {', '.join(map(str, step.needs))}\n")
    if links := _links(step, original):
        lines.append(f"- Useful: {', '.join(links)}\n")
    heading = f"## Step {step.number}: {step.title} ({step.points:g} points)\n"
    return "\n".join(filter(None, [heading, _paragraphs(step.task), "".join(lines)]))


def _links(step: Step, original: Original) -> list[str]:
    """Return a link for each of py5's names and each widget that the step's methods use."""
    own = {
        name.rpartition(".")[2] for name in _all_functions(original)
    } - internals.changing_names()
    py5_names = {name for name in internals.public_names() if name.islower()} - own
    links = {}
    for method in step.write:
        source = original.solution[method.file]
        function = dict(definitions.functions(ast.parse(source)))[method.name]
        is_sketchs = (original.assignment.sketch or ("", ""))[0] == method.file
        for node in ast.walk(function):
            if isinstance(node, ast.Attribute) and node.attr in py5_names:
                owner = ast.unparse(node.value).rpartition(".")[2]
                if owner in ("py5", "processing", "sketch") or (owner == "self" and is_sketchs):
                    links[node.attr] = _REFERENCE.format(name=node.attr)
            elif (
                isinstance(node, ast.Name)
                and node.id in _widgets()
                and "sketches.widgets" in source
            ):
                links[node.id] = f"#{node.id.lower()}"
    return [f"[`{name}`]({links[name]})" for name in sorted(links)]


def _all_functions(original: Original) -> list[str]:
    """Return the methods of the sketch's own file, which may have the names of py5's."""
    sketch = original.assignment.sketch
    source = original.solution[sketch.file] if sketch else ""
    return [name for name, _ in definitions.functions(ast.parse(source))]
