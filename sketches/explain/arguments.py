"""Diagnose a call of py5's with the wrong arguments, in Python's terms and not Java's."""

import ast
import inspect
import numbers
import re
import reprlib
from types import FrameType

from sketches.explain.crash import Crash, is_from_java, is_sketch, receiver_of
from sketches.runtime import internals
from sketches.source.slip import Slip

Form = list[tuple[str, str]]  # Each parameter's name and type.

_MOST_FORMS = 6
_TAKE_COLOURS = ("background", "fill", "stroke", "tint", "color")
_WANTED = {
    "float": (numbers.Real, "a number"),
    "int": (numbers.Integral, "a whole number"),
    "str": (str, "text"),
    "bool": (bool, "True or False"),
}


def wrong_arguments(crash: Crash) -> Slip | None:
    """A method of py5's was given something that none of its forms takes."""
    name = crash.called_name
    if not isinstance(crash.error, TypeError) or name is None:
        return None
    frame = next((frame for frame in crash.frames_below if frame.f_code.co_name == name), None)
    last = next((f for f in reversed(crash.frames_below) if f.f_code.co_name == name), None)
    is_miscounted = crash.message.startswith((f"{name}() ", f"Sketch.{name}() "))
    if is_miscounted and _is_py5s(crash, name):
        forms = _forms("Sketch", name)
        cause = f"{name}() {crash.message.partition('() ')[2]}."
        if isinstance(crash.node, ast.Call) and crash.node.keywords:
            cause = f"{name}() takes its arguments by position, not by name."
        elif isinstance(crash.node, ast.Call):
            cause = _miscount(name, len(crash.node.args), forms)
    elif frame is not None and last is not None and is_from_java(crash.error):
        written = ", ".join(map(ast.unparse, getattr(crash.node, "args", [])))
        if name in _TAKE_COLOURS and (advice := _colour_advice(name, _arguments(frame), written)):
            return crash.slip(*advice)
        receiver = receiver_of(last)
        forms = _forms("Sketch" if is_sketch(receiver) else type(receiver).__name__, name)
        cause = _mismatch(name, _arguments(frame), forms)
    else:
        return None
    shown = [f"\n    {name}({', '.join(name for name, _ in form)})" for form in forms]
    more = "\n    ..." if len(shown) > _MOST_FORMS else ""
    fix = f"call it in {'one of these ways' if len(forms) > 1 else 'this way'}:"
    return crash.slip(cause, fix + "".join(shown[:_MOST_FORMS]) + more) if forms else None


def _colour_advice(name: str, arguments: list[object], written: str) -> tuple[str, str] | None:
    """Return the cause and the fix for a colour in a form that py5 could not read."""
    example = f'{name}("#FF8C00") or {name}(255, 140, 0)'
    match arguments[:1]:
        case [tuple(parts) | list(parts)] if 1 <= len(parts) <= 4:
            kind = type(arguments[0]).__name__
            cause = f"{name}() takes a colour's numbers one by one, and not as one {kind}."
            return cause, f"put a * before the {kind}, as in {name}(*{written})."
        case [str(text)] if text.startswith("#"):
            return f"{text!r} is not a colour: # takes 3, 4, 6 or 8 digits.", f"write {example}."
        case [str(text)] if digits := re.fullmatch(r"(?i)(?:0x)?([\da-f]{6}|[\da-f]{8})", text):
            return f"{text!r} is not a colour: it has no #.", f'write {name}("#{digits[1]}").'
        case [str(text)] if re.fullmatch(r"[\d, ]+", text):
            return f"{text!r} is text, and not numbers.", f"leave out the quotes: {name}({text})."
        case [str(text)] if text.isalpha():
            return (
                f"{text!r} is not the name of a colour.",
                f"check its spelling, or write {example}.",
            )
    return None


def _forms(class_name: str, method: str) -> list[Form]:
    forms: dict[tuple[str, ...], Form] = {}
    for signature in internals.signatures(class_name, method):
        [function] = ast.parse(f"def f{signature}: ...").body
        assert isinstance(function, ast.FunctionDef)
        parameters = function.args.posonlyargs + function.args.args
        form = [(p.arg, ast.unparse(p.annotation) if p.annotation else "") for p in parameters]
        forms.setdefault(tuple(name for name, _ in form), form)
    return sorted(forms.values(), key=len)


def _miscount(name: str, count: int, forms: list[Form]) -> str:
    *most, last = [str(length) for length in sorted({len(form) for form in forms})] or ["no"]
    counts = f"{', '.join(most)} or {last}" if most else last
    return f"{name}() takes {counts} argument{'' if counts == '1' else 's'}, but was given {count}."


def _mismatch(name: str, arguments: list[object], forms: list[Form]) -> str:
    """Name the first wrong argument, in the form that fits for longest."""
    faults = []
    for form in (form for form in forms if len(form) == len(arguments)):
        for number, (value, (_, kind)) in enumerate(zip(arguments, form, strict=True), 1):
            wanted, words = _WANTED.get(kind, (None, f"a {kind}"))
            fits = isinstance(value, wanted) if wanted else type(value).__name__ in kind
            if not fits:
                faults.append((number, wanted is not None, f"must be {words}, but {_is(value)}"))
                break
    if faults:
        number, _, fault = max(faults, key=lambda fault: fault[:2])
        return f"Argument {number} of {name}() {fault}."
    if all(len(form) != len(arguments) for form in forms):
        return _miscount(name, len(arguments), forms)
    return f"{name}() cannot take ({', '.join(map(reprlib.repr, arguments))})."


def _is(value: object) -> str:
    if callable(value):
        return f"is the method {getattr(value, '__name__', '')} itself. Call it, with ()"
    if value is None:
        return "is None"
    kind = "text" if isinstance(value, str) else type(value).__name__
    return f"is the {kind} {reprlib.repr(value)}"


def _arguments(frame: FrameType) -> list[object]:
    names, rest, _, values = inspect.getargvalues(frame)
    given = [values[name] for name in names if name != "self"] + list(values[rest] if rest else ())
    # py5 has already turned some text into Java's strings.
    return [str(value) if type(value).__name__ == "java.lang.String" else value for value in given]


def _is_py5s(crash: Crash, name: str) -> bool:
    """Return whether the name that was called is py5's own, and not a user's of the same name."""
    assert isinstance(crash.node, ast.Call)
    value = crash.value_of(crash.node.func) or crash.frame.f_builtins.get(name)
    return str(getattr(value, "__module__", "")).partition(".")[0] == "py5"
