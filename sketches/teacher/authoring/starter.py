"""Write a folder that stands alone: a starter, or its finished version."""

import json

from sketches.homework import first_day
from sketches.homework.model import check_suite
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.teacher.authoring import handout, wheel
from sketches.teacher.authoring.assignment_folder import AssignmentFolder

_IGNORED = "venv/\n.venv/\n__pycache__/\n.pytest_cache/\ncheck-pictures/\nhand-in.zip\n"
_PYTEST_SETTINGS = f"""\
# With this file, pytest and an editor's test panel run the checks, and any test_*.py of your own.
[pytest]
addopts = -p sketches.homework.pytest_plugin
python_files = {check_suite.FOLDER}/{check_suite.CHECKS} test_*.py
"""
_EDITOR_SETTINGS = {
    "python.testing.pytestEnabled": True,
    "python.testing.pytestArgs": [],
    "files.exclude": {"**/__pycache__": True, ".pytest_cache": True},
}


def starter_files(folder: AssignmentFolder, proved: CheckSuite, *, solved: bool = False) -> Files:
    """Return every file of a starter, or of its finished version."""
    students_suite = proved.for_students()
    source = first_day.runnable(
        folder.solution if solved else proved.blank, proved.assignment.sketch
    )
    return {
        **folder.as_work(source),
        "HANDOUT.md": handout.handout(folder, proved).encode(),
        ".gitignore": _IGNORED.encode(),
        "pytest.ini": _PYTEST_SETTINGS.encode(),
        ".vscode/launch.json": _as_json(_launch_settings(handout.run_command(proved))),
        ".vscode/settings.json": _as_json(_EDITOR_SETTINGS),
        f"{check_suite.FOLDER}/__init__.py": b"",
        **check_suite.stored(students_suite),
        **wheel.with_requirements(proved),
    }


def _launch_settings(command: list[str]) -> object:
    """Return what makes F5 in VS Code run the program, whichever file is open."""
    module, *arguments = command
    configurations = [
        {
            "name": name,
            "type": "debugpy",
            "request": "launch",
            "module": module,
            "args": [*arguments, *flags],
            "cwd": "${workspaceFolder}",
            "subProcess": False,
        }
        for name, flags in {"Run my program": [], "Run it with the X-ray": ["--xray"]}.items()
    ]
    return {"version": "0.2.0", "configurations": configurations}


def _as_json(settings: object) -> bytes:
    return f"{json.dumps(settings, indent=2)}\n".encode()
