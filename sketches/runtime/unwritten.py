"""Say which step of a starter creates a file or a class that is not there yet."""

import tomllib
from pathlib import Path

from sketches.runtime import paths


def advice(neighbour: Path, file: str, name: str = "") -> tuple[str, str] | None:
    """Return the cause and the fix. `file` is a path inside the package that holds `neighbour`."""
    try:
        text = (paths.import_root(neighbour) / "checks/assignment.toml").read_text("utf-8-sig")
        steps = tomllib.loads(text)["step"]
    except (OSError, ValueError, KeyError):
        return None
    for number, step in enumerate(steps, 1):
        for entry in step.get("write", []):
            its_file, _, its_name = entry.partition(":")
            if its_file == file and "." not in its_name and (not name or its_name in ("", name)):
                cause = f"{file} has no {name} yet." if name else f"There is no {file} yet."
                return cause, f"create it, as step {number} ({step['title']}) of HANDOUT.md says."
    return None
