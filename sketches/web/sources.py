"""Find the source files that a sketch imports, and refuse what a page could not run."""

import ast
import collections
import functools
import importlib.util
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sketches.errors import problem
from sketches.runtime import paths
from sketches.runtime.hooks import ONLY_IF_DEFINED
from sketches.source.decoding import read_source
from sketches.source.syntax import last_name
from sketches.web import names

# The page has a stand-in for each of these, or the real one.
_SUPPLIED = {"py5", "typing_extensions", "sketches", "sketches.headless"}
_OURS_THAT_RUN = ("sketches.errors", "sketches.lazy", "sketches.widgets", "sketches.lessons")
_OF_PYTHONS_OWN = {
    name
    for kind in (str, list, dict, set, Path, collections.deque, random.Random)
    for name in dir(kind)
}
_MOST_LISTED = 10


class Sources:
    """A file, and all that it imports of the user's own and of ours."""

    def __init__(self, file: Path) -> None:
        self.root = paths.import_root(file)
        self.trees: dict[Path, ast.Module] = {}
        self._folders = [self.root, file.parent]
        self._imports_numpy = False
        self._faults: list[tuple[Path, int, str]] = []
        self._lazy_names: dict[str, Path] = {}
        for path in (*self._packages_above(file), file):
            self._read(path)

    @property
    def texts(self) -> set[str]:
        """Every text in quotes, in any of the files."""
        nodes = (node for tree in self.trees.values() for node in ast.walk(tree))
        return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}

    @property
    def words(self) -> set[str]:
        """Every name that the files use or define."""
        nodes = (node for tree in self.trees.values() for node in ast.walk(tree))
        return {last_name(node) or getattr(node, "name", None) or "" for node in nodes}

    @property
    def needs_numpy(self) -> bool:
        """Whether the files import NumPy, or use a name of py5's that needs it."""
        return self._imports_numpy or any("np_pixels" in w or "numpy" in w for w in self.words)

    @functools.cached_property
    def own_names(self) -> set[str]:
        """Every name that the files define."""
        return {name for tree in self.trees.values() for name in _defined_in(tree)}

    def calls(self) -> Iterator[tuple[Path, ast.Call]]:
        """Yield each call in the user's files."""
        for file, tree in self.trees.items():
            nodes = () if _is_a_widget(file) else _running(tree)
            yield from ((file, node) for node in nodes if isinstance(node, ast.Call))

    def refuse_what_a_page_lacks(self, *, has_bare_names: bool) -> None:
        """Raise a SketchError with each line at fault."""
        if lines := self.what_a_page_lacks(has_bare_names=has_bare_names):
            raise problem("\n".join(lines), "do without these. docs/web.md lists what a page has.")

    def what_a_page_lacks(self, *, has_bare_names: bool) -> list[str]:
        """Return a sentence on each line at fault. In imported mode, py5's names are bare."""
        users = {file: tree for file, tree in self.trees.items() if not _is_a_widget(file)}
        own, forms = self.own_names, names.lacking_forms()
        anywhere = names.lacking() - own - _OF_PYTHONS_OWN
        of_a_sketch = names.lacking_in_a_sketch()
        bare = of_a_sketch - own if has_bare_names else set()
        for file, tree in users.items():
            libraries = {a.asname or a.name for a in _aliases(tree) if a.name != "py5"}
            for node in _running(tree):
                match node:
                    case ast.Attribute(ast.Name("py5"), name) if name in of_a_sketch:
                        self._fault(file, node, f"py5's {name}")
                    case ast.Attribute(owner, name) if name in anywhere:
                        if ast.unparse(owner).partition(".")[0] not in libraries:
                            self._fault(file, node, f"py5's {name}")
                    case ast.Name(name) if name in bare:
                        self._fault(file, node, f"py5's {name}")
                    case ast.ImportFrom("py5", aliases):
                        for name in of_a_sketch.intersection(alias.name for alias in aliases):
                            self._fault(file, node, f"py5's {name}")
                    case ast.FunctionDef(name) if name in ONLY_IF_DEFINED:
                        self._fault(file, node, f"the hook {name}")
        for file, call in self.calls():
            name, first = last_name(call.func) or "", next(iter(call.args), None)
            is_py5s = name not in own or ast.unparse(call.func) == f"py5.{name}"
            if is_py5s and len(call.args) in forms.get(name, ()):
                self._fault(file, call, f"py5's {name} with {len(call.args)} arguments")
            elif is_py5s and name in ("input", "breakpoint") and isinstance(call.func, ast.Name):
                self._fault(file, call, f"{name}(), since it has no terminal")
            elif (name.startswith("load_") or ast.unparse(call.func) == "open") and _is_far_away(
                first
            ):
                self._fault(file, call, "a file by its address or its full path")
        return [
            f"{file}, line {line}: A web page does not have {what}."
            for file, line, what in sorted(set(self._faults))[:_MOST_LISTED]
        ]

    def _fault(self, file: Path, node: ast.AST, what: str) -> None:
        self._faults.append((file, getattr(node, "lineno", 1), what))

    def _packages_above(self, file: Path) -> list[Path]:
        folders = [folder for folder in file.parents if (folder / "__init__.py").is_file()]
        inside = [f for f in folders if f.is_relative_to(self.root) and f != paths.PACKAGE]
        return [folder / "__init__.py" for folder in inside]

    def _read(self, file: Path) -> None:
        if file in self.trees:
            return
        self.trees[file] = tree = ast.parse(read_source(file), file)
        for node in _running(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    self._follow(file, node, alias.name)
            elif isinstance(node, ast.ImportFrom):
                module = node.module or ""
                if node.level:
                    package = ".".join(file.parent.relative_to(paths.import_root(file)).parts)
                    module = importlib.util.resolve_name("." * node.level + module, package)
                self._follow(file, node, module)
                for alias in node.names:
                    if alias.name in self._lazy_names:
                        self._read(self._lazy_names[alias.name])
                    elif self._file_of(f"{module}.{alias.name}"):
                        self._follow(file, node, f"{module}.{alias.name}")
            elif isinstance(node, ast.Call) and last_name(node.func) == "on_first_use":
                self._lazy(file, node)

    def _lazy(self, file: Path, call: ast.Call) -> None:
        """Note the names of a package that are imported only when they are first used."""
        for keyword in call.keywords:
            self._lazy_names[str(keyword.arg)] = file.with_name(
                f"{ast.literal_eval(keyword.value)}.py"
            )

    def _follow(self, file: Path, node: ast.AST, module: str) -> None:
        top = module.partition(".")[0]
        if module in _SUPPLIED:
            return
        is_refused = top == "sketches" and not module.startswith(_OURS_THAT_RUN)
        found = None if is_refused else self._file_of(module)
        if found is not None:
            parts = module.split(".")
            for end in range(2 if top == "sketches" else 1, len(parts) + 1):
                if (step := self._file_of(".".join(parts[:end]))) and step.is_file():
                    self._read(step)
        elif top == file.parent.name:
            cause = f"{file} imports {module}, but a page cannot tell that {top} is a package."
            raise problem(cause, f"put an empty file named __init__.py in {file.parent}.")
        elif top == "numpy":
            self._imports_numpy = True
        elif not (names.has_module(module) or _is_a_widget(file)):
            self._fault(file, node, f"the module {module}")

    def _file_of(self, module: str) -> Path | None:
        """Return a module's file, or the folder of a package that has no __init__.py."""
        is_ours = module.partition(".")[0] == "sketches"
        for folder in [paths.PACKAGE.parent] if is_ours else self._folders:
            path = folder.joinpath(*module.split("."))
            for candidate in (path / "__init__.py", path.with_name(f"{path.name}.py")):
                if candidate.is_file():
                    return candidate
            if path.is_dir() and any(path.glob("*.py")) and module not in sys.stdlib_module_names:
                return path
        return None


def _is_far_away(node: ast.expr | None) -> bool:
    text = node.value if isinstance(node, ast.Constant) else ""
    return isinstance(text, str) and bool(re.match(r"https?://|/|[A-Z]:", text))


def _is_a_widget(file: Path) -> bool:
    return file.is_relative_to(paths.PACKAGE / "widgets")


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Yield each node, but for those that only a type checker reads."""
    yield node
    is_for_types = isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING"
    for field, value in ast.iter_fields(node):
        if not (is_for_types and field == "body"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _running(child)


def _aliases(tree: ast.Module) -> Iterator[ast.alias]:
    return (
        alias for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names
    )


def _defined_in(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()) | ast.arg(name):
                yield name
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.ImportFrom(module, aliases) if module != "py5":
                yield from (alias.asname or alias.name for alias in aliases)
