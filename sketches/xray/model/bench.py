"""The object bench: one line of Python that knows the sketch, its classes and its objects."""

from __future__ import annotations

import ast
import builtins
import contextlib
import inspect
import io
import keyword
import linecache
import re
import sys
from collections import Counter
from types import ModuleType
from typing import Any, NamedTuple

from sketches.explain import exceptions
from sketches.live.loop_breaker import LoopBreaker
from sketches.runtime.applet import Applet
from sketches.xray.model.journal import Journal
from sketches.xray.model.values import fields_of

__tracebackhide__ = True

MOST_SECONDS = 5

_FILE = "<bench>"
# To Python, the # in Ball#2 would begin a comment. So it gets a letter that nobody types.
_NUMBER_SIGN = "\N{LATIN LETTER ALVEOLAR CLICK}"
_TEXT_OR_NUMBER_SIGN = re.compile(r"""("(?:\\.|[^"])*"|'(?:\\.|[^'])*')|(?<=\w)#(?=\d)""")
_BEING_TYPED = re.compile(r"(?:((?:[\w#]+\.)*[\w#]+)\.)?([\w#]*)$")


class Answer(NamedTuple):
    """What came of a line."""

    line: str
    printed: str
    result: str  # Its value, or why it failed.
    has_failed: bool = False


class Bench:
    """Runs lines between two frames, for one run of a sketch."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._kept = journal, journal.scope.kept
        self._loop_breaker = LoopBreaker(
            MOST_SECONDS, lambda seconds: f"The line was stopped after {MOST_SECONDS} seconds."
        )

    def run(self, line: str) -> Answer:
        """Run a line, as a record of the journal. No exception of the line's gets out."""
        journal, names = self._journal, self._names()
        variables = {"__name__": _FILE} | {_as_python(name): v for name, v in names.items()}
        before, values, errors = dict(variables), list[object](), list[BaseException]()
        printed = io.StringIO()

        def run_it() -> None:
            try:
                with self._loop_breaker.guarding(), contextlib.redirect_stdout(printed):
                    values.append(self._evaluate(line, variables))
            except (Exception, SystemExit) as error:
                errors.append(error)
                Applet(journal.sketch).undo_pushes()
            self._keep(variables, before, values)

        journal.trace_line(line, run_it)
        if errors:
            return Answer(line, printed.getvalue(), self._explained(errors[0]), has_failed=True)
        value = "" if values[0] is None else journal.formatter.describe(values[0])
        return Answer(line, printed.getvalue(), value)

    def name_of(self, subject: object) -> str:
        """Return how to write an object or a class in a line, or "" if it has no name."""
        return next((name for name, value in self._names().items() if value is subject), "")

    def completions(self, text: str) -> tuple[str, list[str]]:
        """Return the word at the end of a text, and the names that begin with it."""
        found = _BEING_TYPED.search(text)
        assert found is not None
        path, word, names = found[1], found[2], self._names()
        if text[: found.start()].endswith("."):  # The owner is the result of a call, or an item.
            return word, []
        if path:
            first, *steps = path.split(".")
            owner = names.get(first)
            for step in steps:  # This runs none of the sketch's code, so a property ends the way.
                owner = inspect.getattr_static(owner, step, None)
            classes = (owner if isinstance(owner, type) else type(owner)).__mro__
            own = [*fields_of(owner), *(name for kind in classes for name in vars(kind))]
            known = [] if owner is None else own
        else:
            known = [*names, *(vars(builtins) if word else ())]
        fitting = (name for name in known if name.startswith(word))
        return word, list(dict.fromkeys(n for n in fitting if word or not n.startswith("_")))

    def _names(self) -> dict[str, object]:
        """Return all that a line can name. An object's best name comes first."""
        journal = self._journal
        census, formatter = journal.take_census(), journal.formatter
        names: dict[str, object] = {"sketch": journal.sketch, **self._kept}
        for module in journal.scope.hook_modules:
            names = _public(module) | names
        for module in list(sys.modules.values()):
            if isinstance(module, ModuleType) and journal.scope.has_object(module):
                classes = {n: v for n, v in _public(module).items() if isinstance(v, type)}
                names = {n: v for n, v in classes.items() if journal.scope.has_object(v)} | names
        names = {formatter.name(module): module for module in census.modules} | names
        names = {"py5": sys.modules["py5"]} | names
        labels = Counter(formatter.name(thing) for thing in census.objects)
        for thing in census.objects[1:]:
            label = formatter.name(thing)
            if label.isidentifier() and not keyword.iskeyword(label) and labels[label] == 1:
                names.setdefault(label, thing)
            if numbered := formatter.numbered_name(thing):
                names[numbered] = thing
        return names

    def _evaluate(self, line: str, variables: dict[str, Any]) -> object:
        source = _TEXT_OR_NUMBER_SIGN.sub(lambda found: found[1] or _NUMBER_SIGN, line.strip())
        # An explanation reads the line from there.
        linecache.cache[_FILE] = (len(source), None, [f"{source}\n"], _FILE)
        tree = ast.parse(source, _FILE)
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr):
            exec(compile(tree, _FILE, "exec"), variables)
            return None
        exec(compile(ast.Module(tree.body[:-1], []), _FILE, "exec"), variables)
        return eval(compile(ast.Expression(last.value), _FILE, "eval"), variables)

    def _keep(
        self, variables: dict[str, object], before: dict[str, object], values: list[object]
    ) -> None:
        """Keep the line's variables and its new object. A file's own global is set in the file."""
        scope = self._journal.scope
        for name, value in variables.items():
            is_ours = name.startswith("__") or _NUMBER_SIGN in name
            if not is_ours and (name not in before or value is not before[name]):
                homes = (vars(module) for module in scope.hook_modules if name in vars(module))
                next(homes, self._kept)[name] = value
        for value in values:
            is_an_object = scope.has_object(value) and not isinstance(value, type | ModuleType)
            if is_an_object and not self.name_of(value):
                self._journal.formatter.meet([value])
                self._kept[self._lasting_name(value)] = value

    def _lasting_name(self, value: object) -> str:
        formatter = self._journal.formatter
        label = formatter.name(value)
        is_free = label.isidentifier() and label not in self._names()
        return label if is_free else formatter.numbered_name(value) or "_"

    def _explained(self, error: BaseException) -> str:
        words = exceptions.explanation(error, self._journal.program)
        words = re.sub(rf'{_FILE}:1: |  File "{_FILE}".*\n(    .*\n)*', "", words)
        words = re.sub(r"^Traceback .*\n(?! )", "", words)  # The line may be its only call.
        return words.replace(_NUMBER_SIGN, "#")


def _as_python(name: str) -> str:
    return name.replace("#", _NUMBER_SIGN)


def _public(module: ModuleType) -> dict[str, object]:
    return {name: value for name, value in fields_of(module).items() if not name.startswith("_")}
