"""Spell out a step whose `write` names a whole class or a whole file."""

import ast
from dataclasses import replace

from sketches.homework.model.assignment import Assignment, ClassSpec, Signature, Step
from sketches.source import definitions, syntax
from sketches.source.definitions import Definition, Function

_KNOWN = ("Sketch", "ABC")  # Parents from outside the package that a student must keep.


def expanded(assignment: Assignment, solution: dict[str, str]) -> Assignment:
    """Return an assignment whose steps write only functions, and say what they create.

    The step that creates a class writes its public methods, but for those that other steps name.
    """
    trees = {file: syntax.parse(text) for file, text in solution.items()}
    named = {part for step in assignment.steps for part in step.write}
    steps = [_with_methods(step, trees, named) for step in assignment.steps]
    created = {part for step in steps for part in step.creates}
    return replace(
        assignment, steps=tuple(_with_class_specs(step, trees, created) for step in steps)
    )


def _with_methods(step: Step, trees: dict[str, ast.Module], named: set[Definition]) -> Step:
    creates, write = [], []
    for part in step.write:
        functions = [
            Definition(part.file, name) for name, _ in definitions.functions(trees[part.file])
        ]
        if part in functions:
            write.append(part)
            continue
        for name in [part.name] if part.name else _public_names(trees[part.file]):
            if part.name or Definition(part.file, name) not in named:
                creates.append(Definition(part.file, name))
                inside = [method for method in functions if method.name.split(".")[0] == name]
                public = [method for method in inside if definitions.is_public(method.name)]
                write += [method for method in public if method not in named]
    return replace(step, write=tuple(dict.fromkeys(write)), creates=tuple(creates))


def _public_names(tree: ast.Module) -> list[str]:
    kinds = ast.ClassDef | Function | ast.Assign | ast.AnnAssign
    nodes = [node for node in tree.body if isinstance(node, kinds)]
    names = [name for node in nodes for name in sorted(syntax.names_bound_by(node))]
    return [name for name in dict.fromkeys(names) if not name.startswith("_") and name != "main"]


def _with_class_specs(step: Step, trees: dict[str, ast.Module], created: set[Definition]) -> Step:
    classes = {
        Definition(file, name): node
        for file, tree in trees.items()
        for name, node in definitions.classes(tree).items()
        if "." not in name
    }
    by_name = {node.name: node for node in classes.values()}
    class_specs = []
    for owner in dict.fromkeys(part.outermost for part in step.parts):
        if owner in created and owner in classes:
            node, is_new = classes[owner], owner in step.creates
            names = [part.name.split(".")[1:] for part in step.write if part.outermost == owner]
            methods = [
                _signature(node, n[0]) for n in names if len(n) == 1 and definitions.is_public(n[0])
            ]
            spec = ClassSpec(*owner, [], [], {}, methods)
            if is_new:
                spec = spec._replace(
                    parents=[
                        name
                        for name in definitions.parents(node)
                        if name in by_name or name in _KNOWN
                    ],
                    not_parents=sorted(
                        by_name.keys()
                        - {ancestor.name for ancestor in definitions.lineage(node, by_name)}
                    ),
                    constants=_constants(node),
                )
            class_specs.append(spec)
    return replace(step, class_specs=tuple(class_specs))


def _constants(owner: ast.ClassDef) -> dict[str, str]:
    """Only a name in capitals keeps its value for good."""
    constants = {}
    for node in owner.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            for name in filter(definitions.is_public, sorted(syntax.names_bound_by(node))):
                is_fixed = name.isupper() and isinstance(node.value, ast.Constant)
                is_member = "Enum" in "".join(definitions.parents(owner))
                constants[name] = ast.unparse(node.value) if is_fixed and not is_member else ""
    return constants


def _signature(owner: ast.ClassDef, name: str) -> Signature:
    forms = [node for node in owner.body if isinstance(node, Function) and node.name == name]
    forms = [form for form in forms if "overload" in definitions.decorators(form)] or forms[:1]
    marks = set(definitions.decorators(forms[0]))
    counts, texts = set(), []
    for form in forms:
        names = [parameter.arg for parameter in form.args.posonlyargs + form.args.args]
        most = len(names) if "staticmethod" in marks else len(names) - 1
        counts |= set(range(most - len(form.args.defaults), most + 1))
        texts.append(f"{name}({', '.join(names)})")
    is_plain = marks <= {"staticmethod", "classmethod", "override", "overload"}
    has_self = marks.isdisjoint({"staticmethod", "classmethod"})
    text = name if "property" in marks else " or ".join(texts)
    return Signature(name, text, sorted(counts) if is_plain else [], has_self)
