"""Give the solution the student's private names, so that the code of the two fits together.

A private name that the student has no match for gets a new one. Then a misspelt name of the
student's cannot work merely because the solution happens to have it.
"""

import ast
import re
from collections import Counter
from typing import TypeGuard

from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.student_source import StudentSource
from sketches.source import definitions, spelling, syntax
from sketches.source.definitions import Definition

Trees = dict[str, ast.Module]

_UNMATCHED = "_of_the_solution"


def solution_for(suite: CheckSuite, source: StudentSource) -> dict[str, str]:
    """Return the solution's source, with the student's names for its fields."""
    trees = {file: ast.parse(text) for file, text in (suite.solution or {}).items()}
    checks = b" ".join(suite.checks.values()).decode(errors="replace")
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    public = {n.attr for n in nodes if isinstance(n, ast.Attribute) and not _is_on_self(n)}
    public |= set(re.findall(r"""[."'](\w+)""", checks))
    public |= {node.name for node in nodes if isinstance(node, ast.alias)}
    classes = {n: node for tree in trees.values() for n, node in definitions.classes(tree).items()}
    for file, name in sorted(suite.assignment.student_classes):
        if name in classes:
            renames = _matches(Definition(file, name), classes[name], source, public)
            heirs = [
                c for c in classes.values() if classes[name] in definitions.lineage(c, classes)
            ]
            for node in (node for heir in heirs for node in ast.walk(heir)):
                if isinstance(node, ast.Attribute) and _is_on_self(node):
                    node.attr = renames.get(node.attr, node.attr)
    _hide_helpers(trees, suite, source, public)
    return {file: ast.unparse(tree) for file, tree in trees.items()}


def with_classes_renamed(suite: CheckSuite, source: StudentSource) -> StudentSource:
    """Return the student's source, with each misspelt class under the name that was asked for."""
    theirs = {name for tree in source.trees.values() for name in definitions.classes(tree)}
    texts = source.texts
    for name in sorted(suite.assignment.creators.keys() - theirs):
        if other := spelling.closest(name, theirs - suite.assignment.creators.keys()):
            texts = {file: re.sub(rf"\b{other}\b", name, text) for file, text in texts.items()}
    if texts is source.texts:
        return source
    package = suite.assignment.package
    return StudentSource(suite, {f"{package}/{n}": text.encode() for n, text in texts.items()})


def _matches(
    owner: Definition, ours: ast.ClassDef, source: StudentSource, public: set[str]
) -> dict[str, str]:
    """Return a new name for each private field that the student's class does not set.

    Two fields match if a method, such as a getter, uses that one alone in both versions.
    """
    home = source.locate(owner).file
    text = source.texts.get(home, "")

    def is_set(field: str) -> bool:
        return bool(re.search(rf"\b{field}\b[\w ,.]*(:.*)?[-+]?=[^=]", text))

    members = {name for statement in ours.body for name in syntax.names_bound_by(statement)}
    stored = {n.attr for n in ast.walk(ours) if _is_on_self(n) and syntax.is_stored(n)}
    private = {field for field in stored - public - members if not is_set(field)}
    votes = Counter[tuple[str, str]]()
    for name, method in definitions.functions(ours):
        theirs = source.functions.get(Definition(home, f"{owner.name}.{name}"))
        own_fields = _fields_in(method) - members
        their_fields = _fields_in(theirs) - members if theirs else set()
        if len(own_fields) == len(their_fields) == 1:
            votes[own_fields.pop(), their_fields.pop()] += 1
    renames: dict[str, str] = {}
    for (field, match), _ in votes.most_common():
        is_free = match not in stored and match not in renames.values()
        if field in private - renames.keys() and is_free and is_set(match):
            renames[field] = match
    has_class = owner.name in definitions.classes(source.trees.get(home, ast.Module([], [])))
    unmatched = {field: field + _UNMATCHED for field in private if field[0] == "_" and has_class}
    return unmatched | renames


def _hide_helpers(trees: Trees, suite: CheckSuite, source: StudentSource, public: set[str]) -> None:
    """Rename the functions that only the solution has, and that no step asks for."""
    known = {part.name for step in suite.assignment.steps for part in step.parts}
    known |= {function.name for function in source.functions}
    for text in suite.blank.values():
        known |= {name for name, _ in definitions.functions(syntax.parse(text))}
    taken = {name.rpartition(".")[2] for name in known} | public
    ours = {node.name for tree in trees.values() for _, node in definitions.functions(tree)}
    hidden = {name for name in ours - taken if not name.endswith("__")}
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute) and node.attr in hidden:
            node.attr += _UNMATCHED
        elif isinstance(node, ast.Name) and node.id in hidden:
            node.id += _UNMATCHED
        elif isinstance(node, ast.FunctionDef) and node.name in hidden:
            node.name += _UNMATCHED


def _fields_in(method: ast.AST) -> set[str]:
    called = {node.func for node in ast.walk(method) if isinstance(node, ast.Call)}
    return {node.attr for node in ast.walk(method) if _is_on_self(node) and node not in called}


def _is_on_self(node: ast.AST) -> TypeGuard[ast.Attribute]:
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
