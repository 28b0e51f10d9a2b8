"""Keep the answers out of a starter: the helpers that hold them, and spare copies of them."""

import ast
import re
from pathlib import Path

from sketches.errors import problem
from sketches.homework.model.assignment import Assignment
from sketches.homework.model.check_suite import CheckSuite
from sketches.source import definitions, syntax
from sketches.source.decoding import decode_source
from sketches.source.definitions import Definition, Function

_HOOK = re.compile(r"settings|setup|draw|exiting|(mouse|key|window)_(\w+ed|wheel)")
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".wav", ".mp3", ".ogg", ".ttf", ".otf")


def functions_in(source: dict[str, str]) -> dict[Definition, Function]:
    """Return every function and method of a package."""
    trees = {file: syntax.parse(text) for file, text in source.items()}
    return {Definition(f, name): n for f in trees for name, n in definitions.functions(trees[f])}


def students_helpers(
    assignment: Assignment, solution: dict[str, str], told: str
) -> list[Definition]:
    """Return the functions that only the students' methods call.

    One that the handout or the checks mention, in `told`, is meant to be supplied.
    """
    functions = functions_in(solution)
    written = [method for step in assignment.steps for method in step.write]
    told += " ".join(ast.get_docstring(functions[method]) or "" for method in written)
    words = set(re.findall(r"\w+", told))
    helpers = {
        helper
        for helper in definitions.called_from(written, sorted(functions), functions)
        if helper.name.split(".")[-1] not in words and not helper.name.endswith("__")
    }
    created = {part for step in assignment.steps for part in step.creates}
    while True:
        hidden = {
            functions[function]
            for function in functions
            if function in helpers or function in written or function.outermost in created
        }
        used = set().union(*(_used_outside(syntax.parse(t), hidden) for t in solution.values()))
        kept = {
            helper
            for helper in helpers
            if helper.name.split(".")[-1] in used or _overrides(helper, functions)
        }
        if not kept:
            return sorted(helpers)
        helpers -= kept


def _used_outside(node: ast.AST, hidden: set[Function]) -> set[str]:
    if node in hidden:
        return set()
    own = syntax.names_used_by(node) if isinstance(node, ast.Name) else set()
    own |= {node.attr} if isinstance(node, ast.Attribute) else set()
    own |= {node.name} if isinstance(node, ast.alias) else set()
    return own.union(*(_used_outside(child, hidden) for child in ast.iter_child_nodes(node)))


def _overrides(method: Definition, functions: dict[Definition, Function]) -> bool:
    """Return whether a method may be called under another's name: a hook, or an interface's."""
    name = method.name.split(".")[-1]
    namesakes = [other for other in functions if other.name.split(".")[-1] == name]
    return _HOOK.fullmatch(name) is not None or (len(namesakes) > 1 and definitions.is_public(name))


def refuse_spare_copies(
    suite: CheckSuite, solution: dict[str, str], handed_out: dict[Path, bytes]
) -> None:
    """Raise a SketchError if a file that students get has one of their methods, finished."""
    functions = functions_in(solution)
    written = {part: functions[part] for step in suite.assignment.steps for part in step.write}
    texts = [*solution.values(), *(text.decode() for text in suite.checks.values())]
    used = set().union(*(_used_outside(syntax.parse(text), set()) for text in texts))
    used |= {suite.assignment.sketch.name} if suite.assignment.sketch else set()
    for path, content in handed_out.items():
        if b"def" not in content.replace(b"\0", b"") or path.suffix.lower() in _MEDIA:
            continue
        text = decode_source(content)
        found = list(definitions.functions(syntax.parse(text)))
        for method, answer in written.items():
            if found:
                is_there = any(
                    _is_copy(name, node, method.name, answer, used) for name, node in found
                )
            else:  # Such as notes, or a notebook.
                body = "".join(
                    f"{ast.get_source_segment(solution[method.file], statement)}\n"
                    for statement in definitions.statements(answer)
                )
                is_there = f"def{answer.name}(" in _squashed(text) and _squashed(body) in _squashed(
                    text
                )
            if is_there and _does_something(answer):
                cause = f"{path} has the finished {method.name}, and students would get it."
                raise problem(cause, "move that out of the assignment's package, images and data.")


def _is_copy(
    name: str, function: Function, answers_name: str, answer: Function, used: set[str]
) -> bool:
    """The same body is no copy in another class that the program uses, which may be a model."""
    bodies = [
        [ast.dump(statement) for statement in definitions.statements(f)] for f in (function, answer)
    ]
    is_unused = not set(name.split(".")) <= used | {answer.name}
    return bodies[0] == bodies[1] and (name == answers_name or (is_unused and answer.name in name))


def _does_something(function: Function) -> bool:
    return any(
        ast.unparse(statement) not in ("pass", "...")
        for statement in definitions.statements(function)
    )


def _squashed(text: str) -> str:
    """Return code without its comments, its spacing and its quotes."""
    return re.sub(r"""\\n",?|#.*|[\s"'\\,]""", "", text)
