"""Put a student's code for one step inside the solution, in place of the solution's own."""

import ast
import copy
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sketches.homework.model.assignment import Step
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.student_source import StudentSource
from sketches.homework.running import private_names
from sketches.source import definitions, syntax
from sketches.source.definitions import Definition

Trees = dict[str, ast.Module]
Body = list[ast.stmt]


class Grafter:
    """Makes the programs in which one student's steps are tried."""

    def __init__(self, suite: CheckSuite, source: StudentSource) -> None:
        self._source = private_names.with_classes_renamed(suite, source)
        self._suite = replace(suite, solution=private_names.solution_for(suite, self._source))

    def programs(self, step: Step) -> Iterator[tuple[str, dict[str, str]]]:
        """Yield the solution with the student's methods for a step, and then with their classes."""
        parts = list(step.parts)
        with_methods = self.without(step)
        yield "in the solution, with this step's methods from the student", with_methods
        classes = {part.outermost for part in parts if "." in part.name}
        rest = [part for part in parts if part.outermost not in classes]
        with_classes = _as_source(_Graft(self._suite, self._source).of(rest, sorted(classes)))
        if with_classes != with_methods:
            yield "in the solution, with this step's whole classes from the student", with_classes

    def with_mended_constructors(
        self, step: Step, raised_in: Collection[str]
    ) -> Iterator[tuple[str, dict[str, str]]]:
        """Yield the first of `programs` with the solution's constructors. If an exception was
        `raised_in` one of the student's, also yield it with theirs, going on after any such line.
        """
        constructors = [method for method in step.write if method.name.endswith(".__init__")]
        if len(constructors) == len(step.write) or all(
            map(self._source.is_the_solutions, constructors)
        ):
            return
        yield "with the solution's constructor", self.without(step, *constructors)
        if failing := [method for method in constructors if method.name in raised_in]:
            trees = _Graft(self._suite, self._source).of(list(step.parts))
            for file, name in failing:
                if function := dict(definitions.functions(trees[file])).get(name):
                    skip = ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])
                    function.body = [ast.Try([line], [skip], [], []) for line in function.body]
            yield "with the constructor's failing lines left out", _as_source(trees)

    def without(self, step: Step, *kept: Definition) -> dict[str, str]:
        """Return the solution with a step's methods from the student, but for those `kept`."""
        return _as_source(_Graft(self._suite, self._source, kept).of(list(step.parts)))

    def is_all_that_differs(self, step: Step, method: Definition) -> bool:
        """Return whether the step's code is the solution's, but for this method."""
        ours = {file: ast.parse(text) for file, text in (self._suite.solution or {}).items()}
        return self.without(step, method).items() >= _as_source(ours).items()


def _as_source(trees: Trees) -> dict[str, str]:
    return {file: ast.unparse(tree) for file, tree in trees.items()}


class _Graft:
    """The solution's trees, as the student's definitions move in with whatever they need."""

    def __init__(
        self, suite: CheckSuite, source: StudentSource, kept: Iterable[Definition] = ()
    ) -> None:
        assert suite.solution is not None
        self._suite, self._source = suite, source
        self._trees = {file: ast.parse(text) for file, text in suite.solution.items()}
        self._owned = {method.name for step in suite.assignment.steps for method in step.write}
        self._homes = {
            node.name: file
            for file, tree in self._trees.items()
            for node in tree.body
            if isinstance(node, ast.ClassDef)
        }
        self._moved = set(kept)  # What is in here is not moved again.

    def of(self, parts: list[Definition], whole: Iterable[Definition] = ()) -> Trees:
        """Return the solution with a step's parts, and some `whole` classes, as the student's."""
        self._files = {part.file for part in [*parts, *whole]}
        for part in whole:
            self._move(part)
        for part in parts:
            if part.name in self._homes and self._members(part.name):
                self._move_class(part)
            else:
                self._move(part)
        for owner in {part.outermost for part in parts if "." in part.name}:
            for name in self._members(owner.name):
                if name.endswith("__"):  # Python calls these, so nothing mentions them.
                    self._move_helper(Definition(owner.file, f"{owner.name}.{name}"))
        return self._trees | self.extra_files()

    def extra_files(self) -> Trees:
        """Return the files that the student added. Classes of the solution's are imported there."""
        trees = {}
        for file in self._source.texts.keys() - self._trees.keys():
            body = [
                self._import_of(node.name)
                if isinstance(node, ast.ClassDef) and node.name in self._homes
                else node
                for node in self._source.trees[file].body
            ]
            trees[file] = ast.Module(body, [])
        return trees

    def _move_class(self, created: Definition) -> None:
        """Take a class's parents and all its members from the student, but for other steps' own."""
        origin = self._source.locate(created).file
        ours = definitions.classes(self._trees[created.file])[created.name]
        theirs = definitions.classes(self._source.trees[origin])[created.name]
        ours.bases, ours.decorator_list, ours.keywords = (
            theirs.bases,
            theirs.decorator_list,
            theirs.keywords,
        )
        for node in [*theirs.bases, *theirs.decorator_list, *theirs.keywords]:
            for name in syntax.names_used_by(node):
                self._bring(name, origin, created.file)
        public = {n for member in ours.body for n in syntax.names_bound_by(member) if n[0] != "_"}
        in_order = [name for node in theirs.body for name in sorted(syntax.names_bound_by(node))]
        for name in [*in_order, *sorted(public)]:
            self._move_helper(Definition(created.file, f"{created.name}.{name}"))

    def _import_of(self, name: str) -> ast.stmt:
        module = f"{self._suite.assignment.package}/{self._homes[name].removesuffix('.py')}"
        return ast.parse(f"from {module.replace('/', '.')} import {name}").body[0]

    def _move(self, wanted: Definition, origin: str | None = None) -> None:
        """Replace a definition with the student's, or remove it if the student has none."""
        if wanted in self._moved or wanted.outermost in self._moved:
            return
        self._moved.add(wanted)
        origin = origin or self._source.locate(wanted).file
        *owners, name = wanted.name.split(".")
        theirs = _body_of(self._source.trees.get(origin), owners)
        ours = _body_of(self._trees[wanted.file], owners)
        nodes = [copy.deepcopy(node) for node in theirs if name in syntax.names_bound_by(node)]
        replaced = [node for node in ours if name in syntax.names_bound_by(node)]
        if replaced:
            index = ours.index(replaced[0])
        else:
            index = len(ours) if owners or not nodes else self._place_for(nodes[0], theirs, ours)
        ours[index:] = [*nodes, *(node for node in ours[index:] if node not in replaced)]
        if not ours and owners:
            ours.append(ast.Pass())
        for used in sorted({used for node in nodes for used in syntax.names_used_by(node)}):
            self._bring(used, origin, wanted.file)

    def _bring(self, name: str, origin: str, file: str) -> None:
        """Bring along whatever of the student's a name may stand for."""
        for owner, home in self._homes.items():
            if name in self._members(owner):
                self._move_helper(Definition(home, f"{owner}.{name}"))
        theirs = [n for n in self._source.trees[origin].body if name in syntax.names_bound_by(n)]
        # An import under `if TYPE_CHECKING:` binds nothing.
        body = [node for node in self._trees[file].body if not isinstance(node, ast.If)]
        is_ours = any(name in syntax.names_bound_by(node) for node in body)
        if not theirs or name in self._owned or (is_ours and name in self._homes):
            return
        if isinstance(theirs[0], ast.If) and name in self._homes:
            return
        if name in self._homes:
            self._trees[file].body.insert(
                _after_imports(self._trees[file].body), self._import_of(name)
            )
        elif isinstance(theirs[0], ast.Import | ast.ImportFrom):
            if not is_ours:
                self._trees[file].body.insert(_after_imports(self._trees[file].body), theirs[0])
        elif not _is_main_block(theirs[0]):
            self._move(Definition(file, name), origin)

    def _move_helper(self, helper: Definition) -> None:
        """Move a member that the student added, or that is supplied in one of the step's files."""
        owner, _, name = helper.name.partition(".")
        blank = _body_of(syntax.parse(self._suite.blank.get(helper.file, "")), [owner])
        is_supplied = any(name in syntax.names_bound_by(node) for node in blank)
        if helper.name not in self._owned and (helper.file in self._files or not is_supplied):
            self._move(helper)

    def _members(self, owner: str) -> set[str]:
        """Return the names in the body of one of the student's classes."""
        file = self._source.locate(Definition(self._homes.get(owner, ""), owner)).file
        body = _body_of(self._source.trees.get(file), [owner])
        return {name for node in body for name in syntax.names_bound_by(node)}

    def _place_for(self, node: ast.stmt, theirs: Body, ours: Body) -> int:
        """Return where a new top-level statement goes: before all that it was before."""
        later = {
            n
            for statement in theirs
            if statement.lineno > node.lineno
            for n in syntax.names_bound_by(statement)
        }
        start = _after_imports(ours)
        places = (i for i in range(start, len(ours)) if later & syntax.names_bound_by(ours[i]))
        return next(places, len(ours))


def _body_of(tree: ast.Module | None, owners: list[str]) -> Body:
    """Return the statements of a file, or of a class in it."""
    body = tree.body if tree else []
    for owner in owners:
        found = [node for node in body if isinstance(node, ast.ClassDef) and node.name == owner]
        body = found[-1].body if found else []
    return body


def _after_imports(body: Body) -> int:
    is_opening = [isinstance(node, ast.Import | ast.ImportFrom | ast.Expr) for node in body]
    return [*is_opening, False].index(False)


def _is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in syntax.names_used_by(node.test)
