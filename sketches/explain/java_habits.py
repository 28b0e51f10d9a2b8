"""Diagnose Java that was written in a Python file."""

import ast
import re

from sketches.explain.crash import Crash
from sketches.source import syntax
from sketches.source.decoding import PORT_IT
from sketches.source.slip import Slip

_NAMES = {
    "true": "True",
    "false": "False",
    "null": "None",
    "this": "self",
    "System": "print(...)",
    "Math": "math, after `import math`",
    "String": "str",
    "ArrayList": "a list, like []",
}
_MEMBERS = {
    ("list", "add"): "append",
    ("list", "size"): "len(the_list)",
    ("list", "length"): "len(the_list)",
    ("list", "get"): "the_list[index]",
    ("list", "isEmpty"): "`not the_list`",
    ("list", "contains"): "`item in the_list`",
    ("str", "length"): "len(the_text)",
    ("str", "equals"): "==",
    ("str", "charAt"): "the_text[index]",
    ("str", "toUpperCase"): "upper",
    ("str", "toLowerCase"): "lower",
}
_JAVA_FILE = re.compile(
    r"\s*((public|private|protected)\s+\w|import processing\.|class .* extends )"
)
_SYNTAX = {
    r"\belse\s+if\b": ("else if", "elif"),
    r"\w\s*\+\+": ("++", "+= 1"),
    r"\w\s*--\s*;?$": ("--", "-= 1"),
    r"&&": ("&&", "and"),
    r"\|\|": ("||", "or"),
    r"!(?!=)": ("!", "not"),
    r"^\s*//|[:;]\s*//|//\s*[A-Za-z]+ (?!if |for |and |or |in )[A-Za-z]": ("// for a comment", "#"),
    r"\bnew\s+[A-Z]": ("new", "the class's name alone, as in Rabbit()"),
    r"^\s*void\s": ("void", "def"),
    r"^\s*(int|float|double|boolean|String)\s+\w": ("type before a name", "the name alone"),
    r"\)\s*\{\s*$": ("{ } around a block", "a colon, and indent the block"),
}


def java_name(crash: Crash) -> Slip | None:
    """`true`, `null`, `rabbits.add(...)` and their like."""
    error = crash.error
    if isinstance(error, NameError) and error.name in _NAMES:
        return crash.slip(f"{error.name} is Java, not Python.", f"write {_NAMES[error.name]}.")
    if isinstance(error, AttributeError):
        kind, name = type(error.obj).__name__, str(error.name)
        if (kind, name) in _MEMBERS:
            return crash.slip(f"A Python {kind} has no {name}.", f"write {_MEMBERS[kind, name]}.")
    return None


def map_for_remap(crash: Crash) -> Slip | None:
    """Processing's map() takes five numbers. Python has a map() of its own, which does not."""
    match crash.node:
        case ast.Call(ast.Name("map"), [_, _, _, _, _]) if isinstance(crash.error, TypeError):
            if "map" not in crash.frame.f_globals and "map" not in crash.frame.f_locals:
                cause = "map() is Python's own function here, and not Processing's."
                return crash.slip(cause, f"write {crash.prefix}remap(...), with the same numbers.")
    return None


def java_super(crash: Crash) -> Slip | None:
    """`super(x, y)` for a parent's constructor, and `super.draw()` for its method."""
    if crash.called_name == "super" and isinstance(crash.error, TypeError):
        cause = "super(...) does not call the parent's constructor, as it does in Java."
        return crash.slip(cause, "write super().__init__(...).")
    if isinstance(crash.error, AttributeError) and crash.error.obj is super:
        return crash.slip("super needs () after it.", f"write super().{crash.error.name}(...).")
    return None


def text_plus_number(crash: Crash) -> Slip | None:
    """Java turns the number in `"Score: " + score` into text. Python does not."""
    if re.match(r"can only concatenate str|unsupported .* \+=?: '\w+' and 'str'", crash.message):
        fix = (
            'to join them, write f"Score: {score}". To count on from a letter, use ord() and chr().'
        )
        return crash.slip("Python's + does not join text and a number, as Java's does.", fix)
    return None


def divided_index(crash: Crash) -> Slip | None:
    """In Java, 7 / 2 is 3. In Python it is 3.5, which cannot be an index or a count."""
    if not re.search(r"indices must be integers.*float|'float' .* as an integer", crash.message):
        return None
    divides = (isinstance(node, ast.Div) for _, node in syntax.nodes_in([crash.file]))
    fix = "divide with //, since Python's / always gives a float. " if any(divides) else ""
    fix += f"{'Or round' if fix else 'round'} the number down with int(...)."
    return crash.slip("This needs a whole number, but was given a float.", fix)


def slashes_for_comment(crash: Crash) -> Slip | None:
    """`speed = 5 // pixels` divides by the word."""
    match crash.parent:
        case ast.BinOp(ast.Constant() | ast.Call(), ast.FloorDiv(), word) if word is crash.node:
            if isinstance(crash.error, NameError):
                cause = f"In Python // divides, and there is no variable {crash.error.name}."
                return crash.slip(cause, "begin a comment with #.")
    return None


def syntax_slip(error: SyntaxError) -> Slip | None:
    """Return the Java on a line that Python cannot read, if there is any."""
    code = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", error.text or "").rstrip()
    if _JAVA_FILE.match(code) and error.filename and error.lineno:
        return Slip(error.filename, error.lineno, "This is Java, not Python.", PORT_IT)
    for pattern, (java, python) in _SYNTAX.items():
        if re.search(pattern, code) and error.filename and error.lineno:
            return Slip(error.filename, error.lineno, f"Python has no {java}.", f"write {python}.")
    return None
