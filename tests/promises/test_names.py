"""Every name and flag of a release is still there, but for those that docs/changelog.md lists."""

import importlib
from pathlib import Path

import pytest

from tests.commands import python

LINES = [
    line
    for path in sorted(Path(__file__).parent.glob("*/names.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
COMMANDS = [line for line in LINES if line.startswith("python ")]
NAMES = [line for line in LINES if line not in COMMANDS]


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.split()[0])
def test_a_released_name_imports_with_its_members(line):
    place, *members = line.split()
    module, name = place.split(":")
    value = getattr(importlib.import_module(module), name)
    assert [member for member in members if not hasattr(value, member)] == []


@pytest.mark.parametrize("line", COMMANDS, ids=lambda line: line.partition(" --")[0])
def test_a_released_command_has_its_flags(line):
    words = line.split()[1:]
    flags = {word for word in words if word.startswith("--")}
    result = python(*(word for word in words if word not in flags), "--help")
    assert result.returncode == 0, result.stderr
    assert flags <= set(result.stdout.split())
