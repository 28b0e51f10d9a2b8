"""Write an assignment's handout from its steps."""

import ast
import textwrap

from sketches.homework import definitions, kit
from sketches.homework.assignment import Step
from sketches.homework.kit import Kit
from sketches.runtime import internals, paths
from sketches.teacher.original import Original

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

The first two lines are needed once. The third runs your program: add `--xray` to see its calls.
The fourth checks it: add `--step 3` for that step alone.

Your code goes in `{package}/`, at each numbered TODO. A method's docstring says what it must do.
Replace any placeholder below the TODO. You may add helpers, and you may drop or rename the ones
that start with `_`. A step earns its points when all of its checks pass.{hidden}
Hand in the `{package}` folder, or a zip of it.
"""
_HIDDEN = "\nHidden checks try the same tasks in other ways when your work is graded."


def handout(original: Original, proved: Kit) -> str:
    """Return the handout, in Markdown."""
    assignment = proved.assignment
    parts = [f"# {assignment.title}\n", _paragraphs(assignment.introduction)]
    if kit.WINDOW in proved.pictures:
        parts.append(f"![The finished window]({kit.FOLDER}/pictures/{kit.WINDOW})\n")
    run = assignment.package
    if "__main__.py" not in proved.blank:
        file = assignment.sketch.file if assignment.sketch else min(assignment.student_files)
        module = file.removesuffix(".py").replace("/", ".")
        run = f"sketches run {run}/{file}" if assignment.sketch else f"{run}.{module}"
    hidden = _HIDDEN if proved.hidden_count else ""
    parts.append(_SET_UP.format(run=run, package=assignment.package, hidden=hidden))
    parts += (_section(step, original) for step in assignment.steps)
    return "\n".join(filter(None, parts))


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
    widgets = {
        node.name: path.relative_to(paths.PACKAGE.parent).as_posix()
        for path in sorted((paths.PACKAGE / "widgets").glob("*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    }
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
            elif isinstance(node, ast.Name) and node.id in widgets and "sketches.widgets" in source:
                links[node.id] = widgets[node.id]
    return [f"[`{name}`]({links[name]})" for name in sorted(links)]


def _all_functions(original: Original) -> list[str]:
    """Return the methods of the sketch's own file, which may have the names of py5's."""
    sketch = original.assignment.sketch
    source = original.solution[sketch.file] if sketch else ""
    return [name for name, _ in definitions.functions(ast.parse(source))]
