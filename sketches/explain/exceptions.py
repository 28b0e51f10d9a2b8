"""Put an exception from a user's code into words, with none of our frames and no Java."""

import ast
import contextlib
import sys
import traceback
from pathlib import Path
from typing import Any

from sketches.errors import SketchError
from sketches.explain import (
    arguments,
    calls,
    files,
    hiding,
    imports,
    java_habits,
    names,
    user_files,
)
from sketches.explain.crash import Crash, file_of, is_from_java, is_sketch, users_steps
from sketches.explain.lint import common_slips
from sketches.explain.lint.valid_java import is_meant_as_constructor
from sketches.runtime.program import Program, own_methods
from sketches.source.slip import Slip


def _common_slip(crash: Crash) -> Slip | None:
    """One of the common slips is on the way to the exception, or left a field unset."""
    lines = [(file_of(step), step.tb_lineno) for step in reversed(crash.steps)]
    owner = crash.error.obj if isinstance(crash.error, AttributeError) else None
    # A class that is given arguments which it does not take may have no proper constructor.
    called = None
    if isinstance(crash.error, TypeError) and isinstance(crash.node, ast.Call):
        called = crash.value_of(crash.node.func)
    kind = called if isinstance(called, type) else type(owner)
    involved = [*(file for file, _ in lines), *user_files.files_of_class(kind)]
    slips = common_slips.that_may_raise(user_files.trees_around(involved))
    for name, method in own_methods(kind):
        if is_meant_as_constructor(name, kind.__name__) and not is_sketch(owner):
            lines.append((method.__code__.co_filename, method.__code__.co_firstlineno))
    return next((slip for line in lines for slip in slips if slip[:2] == line), None)


# The first to give an answer is believed.
_DIAGNOSES = (
    calls.no_super_init,
    _common_slip,
    calls.settings_call_elsewhere,
    calls.no_canvas_yet,
    files.missing_file,
    files.unloaded_file,
    calls.unbalanced_push,
    arguments.wrong_arguments,
    hiding.hidden_method,
    hiding.read_only_field,
    hiding.wrong_method_form,
    java_habits.java_name,
    java_habits.map_for_remap,
    java_habits.java_super,
    java_habits.text_plus_number,
    java_habits.divided_index,
    java_habits.slashes_for_comment,
    names.newer_typing_name,
    imports.circular_import,
    imports.unwritten_homework,
    imports.missing_import,
    names.unknown_attribute,
    names.unmarked_helper,
    names.unknown_name,
)
_MOST_FRAMES = 4
_SLIP = "slip"  # The attribute in which `explained` keeps what it found.


def diagnose(error: BaseException, program: Program[Any] | None = None) -> Slip | None:
    """Return the slip behind an exception, if it is of a kind that we know."""
    if isinstance(known := getattr(error, _SLIP, None), Slip):
        return known
    if isinstance(error, SyntaxError):
        return java_habits.syntax_slip(error)
    if isinstance(error, SketchError) or not isinstance(error, Exception) or not users_steps(error):
        return None
    with contextlib.suppress(Exception):  # A fault in explaining must not hide the user's error.
        crash = Crash(error, program)
        return next(filter(None, (diagnosis(crash) for diagnosis in _DIAGNOSES)), None)
    return None


def summary(error: BaseException) -> str:
    """Return an exception's kind and message, as the last line of a traceback has them."""
    if is_from_java(error):
        first_line = str(error).strip().partition("\n")[0].removeprefix(f"{type(error).__name__}")
        return f"Processing stopped with {type(error).__name__.rpartition('.')[2]}{first_line}"
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def explanation(error: BaseException, program: Program[Any] | None = None) -> str:
    """Return the slip behind an exception or, failing that, the user's part of its traceback."""
    if isinstance(error, SketchError) and not hasattr(error, _SLIP):
        return str(error)
    steps = users_steps(error)
    if slip := diagnose(error, program):
        callers = [f"{Path(file_of(step)).name}:{step.tb_lineno}" for step in steps[-2::-1]]
        is_elsewhere = steps and (slip.file, slip.line) != (file_of(steps[-1]), steps[-1].tb_lineno)
        called_from = f"\nCalled from {', '.join(callers[:_MOST_FRAMES])}."
        return str(slip) + (called_from if callers and not is_elsewhere else "")
    if not steps and not isinstance(error, SyntaxError):  # Then the fault is ours.
        return "".join(traceback.format_exception(error)).rstrip()
    frames = [traceback.extract_tb(step, 1)[0] for step in steps[-_MOST_FRAMES:]]
    lines = ["Traceback (most recent call last):\n"] if frames else []
    lines += traceback.format_list(frames)
    lines += [summary(error)] if is_from_java(error) else traceback.format_exception_only(error)
    return "".join(lines).rstrip()


def report(error: BaseException, program: Program[Any] | None = None) -> None:
    """Print the explanation of an exception."""
    sys.stdout.flush()
    print(explanation(error, program), file=sys.stderr)


def explained(error: BaseException, program: Program[Any] | None = None) -> BaseException:
    """Return an exception for a test to raise: the same one, with its slip as a note.

    One that is worded in Java's terms is replaced.
    """
    slip = diagnose(error, program)
    if slip is None or hasattr(error, _SLIP):
        return error
    if is_from_java(error):
        kind = TypeError if isinstance(error, TypeError) else SketchError
        error = kind(str(slip)).with_traceback(error.__traceback__)
    else:
        error.add_note(str(slip))
    setattr(error, _SLIP, slip)
    return error
