"""Write an assignment's handout from its steps."""

import textwrap

from sketches.homework.assignment import Assignment, Step

_SET_UP = """\
## Set up

You need Python 3.11 or newer, and no Java. In this folder:

```sh
python3 -m venv .venv && .venv/bin/pip install -q -e .
.venv/bin/python -m {name}
.venv/bin/python -m sketches check .
```

The second line runs your program: add `--xray` to see its calls. The third checks it. In the
Windows command prompt, write `py` for `python3` and `.venv\\Scripts\\` for `.venv/bin/`.

Your code goes in `{name}/`, at each numbered TODO. A method's docstring says what it must do.
Replace any placeholder `return` below the TODO. You may add helpers, and you may drop or rename
the ones that start with `_`. A step earns its points when all of its checks pass. Hand in the
`{name}` folder, or a zip of it.
"""


def handout(assignment: Assignment) -> str:
    """Give the handout, in Markdown."""
    parts = [
        f"# {assignment.title}\n",
        f"{textwrap.dedent(assignment.introduction).strip()}\n",
        _SET_UP.format(name=assignment.name),
        *map(_section, assignment.steps),
    ]
    return "\n".join(parts)


def _section(step: Step) -> str:
    text = f"## Step {step.number}: {step.title} ({step.points} points)\n\n"
    text += f"{textwrap.dedent(step.task).strip()}\n\n"
    for file, names in step.todos.items():
        methods = ", ".join(f"`{name}`" for name in names.split())
        text += f"- In `{file}`: {methods or 'add to what you wrote in earlier steps'}\n"
    if step.needs:
        text += f"- Builds on step {', '.join(map(str, step.needs))}\n"
    return text
