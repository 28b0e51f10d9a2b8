"""Imports point one way."""

import ast
import collections
import graphlib

import pytest

from tests.commands import ROOT

PROGRAMS = {"carrotpatch", "checkers", "rabbits"}
SHARED = {"errors", "saving", "terminal", "lazy", "source"}
RUNNING = {"runners", "explain", "runtime", "startup"}
# What each part of `sketches` may import of the others.
BELOW = {
    "startup": set(),
    "widgets": set(),
    "runtime": {"startup"},
    "explain": {"runtime", "startup"},
    "runners": {"explain", "runtime", "startup"},
    "live": {"widgets", *RUNNING},
    "xray": {"live", "widgets", *RUNNING},
    "web": {"homework", *RUNNING},
    "homework": RUNNING,
    "teacher": {"homework", *RUNNING},
    "cli": {"web", "teacher", "homework", "xray", "live", *RUNNING},
    **{name: set() for name in sorted(SHARED)},
}


def imports(path):
    """Give the full name of everything that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            # An assignment's folder is copied elsewhere, so its files find each other that way.
            assert not node.level or "assignments" in path.parts, f"{path} has a relative import"
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", sorted(PROGRAMS | {"sketches"}))
def test_nothing_imports_another_program(package):
    names = {
        name.split(".")[0] for path in (ROOT / package).rglob("*.py") for name in imports(path)
    }
    assert "sketches" in names and not names & (PROGRAMS - {package})


@pytest.mark.parametrize("package", sorted(PROGRAMS))
def test_a_plain_program_never_imports_its_extras(package):
    extras = tuple(f"{package}.{p.parent.name}." for p in (ROOT / package).glob("*/__init__.py"))
    for path in (ROOT / package).glob("*.py"):
        assert not [name for name in imports(path) if f"{name}.".startswith(extras)], path


@pytest.mark.parametrize("part", BELOW)
def test_a_part_of_sketches_imports_only_what_is_below_it(part):
    files = [*ROOT.glob(f"sketches/{part}/**/*.py"), *ROOT.glob(f"sketches/{part}.py")]
    assert files
    # These stand above everything: Python itself calls the first, and a page the second.
    entries = {ROOT / "sketches/startup/python_start.py", ROOT / "sketches/web/editor/start.py"}
    for path in set(files) - entries:
        used = {name.split(".")[1] for name in imports(path) if name.startswith("sketches.")}
        assert used <= BELOW[part] | SHARED | {part}, path


def test_no_modules_import_each_other_in_a_circle():
    files = [path for path in ROOT.glob("sketches/**/*.py") if "assignments" not in path.parts]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in files}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(path)}
        for module, path in modules.items()
    }
    assert "sketches.runtime.paths" in graph["sketches.runtime.program"]
    graphlib.TopologicalSorter(graph).prepare()


def test_no_folder_is_crowded():
    counts = collections.Counter(path.parent for path in ROOT.glob("sketches/**/*.py"))
    assert max(counts.values()) <= 20, counts.most_common(1)


def test_only_the_adapter_reaches_into_processings_applet():
    files = [path for name in PROGRAMS | {"sketches"} for path in (ROOT / name).rglob("*.py")]
    reaching = {
        path.relative_to(ROOT).as_posix()
        for path in files
        for node in ast.walk(ast.parse(path.read_bytes()))
        if getattr(node, "attr", "") == "_instance"
        or (isinstance(node, ast.Call) and ast.unparse(node.func).endswith((".applet", "applet")))
    }
    assert reaching == {
        "carrotpatch/crowd/java2d.py",
        "sketches/runtime/applet.py",
        "sketches/runtime/internals.py",
    }


def test_the_tools_code_names_none_of_our_programs():
    for path in (ROOT / "sketches").rglob("*.py"):
        if "assignments" not in path.relative_to(ROOT).parts:
            nodes = ast.walk(ast.parse(path.read_bytes()))
            texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
            assert not texts & PROGRAMS, path
