"""Mark a function as a check, and say what it expects."""

from __future__ import annotations

import contextlib
import functools
import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

if TYPE_CHECKING:
    from PIL.Image import Image

CheckT = TypeVar("CheckT", bound=Callable[..., object])

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 160
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = _SHORT.maxset = 20


class MismatchError(AssertionError):
    """The student's code gave a wrong result."""

    def __init__(self, expected: str, happened: str, hint: str, picture: Image | None = None):
        super().__init__(f"Expected {expected}. {happened}")
        self.expected, self.happened, self.hint, self.picture = expected, happened, hint, picture


class PictureError(MismatchError):
    """The canvas does not look as the solution's did."""


def step(step_id: str) -> Callable[[CheckT], CheckT]:
    """Mark a check of the step with this id. Its docstring tells the student what was done."""
    if not isinstance(step_id, str):
        raise TypeError('@step needs the id of a step, as in @step("swim").')

    def mark(check: CheckT) -> CheckT:
        if hasattr(check, "step_id"):
            raise TypeError(f"{check.__name__} has @step twice, but a check belongs to one step.")
        vars(check).update(step_id=step_id, __test__=True)
        return check

    return mark


def reused(check: CheckT, step_id: str) -> CheckT:
    """Return another assignment's check, as a check of the step with this id."""
    copy = functools.wraps(check)(lambda *args, **kwargs: check(*args, **kwargs))
    vars(copy).update(step_id=step_id)
    return cast(CheckT, copy)


def demo(script: CheckT) -> CheckT:
    """Mark the input after which the handout and the class's gallery show the window."""
    vars(script).update(is_demo=True, __test__=False)
    return script


def fail(expected: str, happened: str, hint: str = "") -> NoReturn:
    """Fail the check, in words of your own."""
    raise MismatchError(expected, happened, hint)


def expect(what: str, got: object, wanted: object, hint: str = "") -> None:
    """Fail the check unless the two are equal."""
    if got != wanted:
        fail(f"{what} to be {_SHORT.repr(wanted)}", f"It was {_SHORT.repr(got)}", hint)


def expect_error(
    kind: type[Exception], what: str, call: Callable[..., object], *args: object, hint: str = ""
) -> None:
    """Fail the check unless `call(*args)` raises this kind of exception."""
    expected = f"{what}({', '.join(map(_SHORT.repr, args))}) to raise {kind.__name__}"
    try:
        call(*args)
    except kind:
        return
    except (NameError, AttributeError):  # A slip, which is better shown at its line.
        raise
    except Exception as error:
        fail(expected, f"It raised {type(error).__name__}: {error}"[:200], hint)
    fail(expected, "It raised nothing", hint)


def expect_noticed(
    test: Callable[[], object],
    owner: object,
    method: str,
    faults: Mapping[str, Callable[..., object]],
    name: str = "",
) -> None:
    """Fail the check unless a student's test passes, and then fails with each fault in a method.

    A fault is called in the method's place, with the real method as its first argument. Its key
    says what it does wrong. A test fails by raising an exception, or by returning False.
    """
    import pytest

    name, real = name or getattr(test, "__name__", "the test"), getattr(owner, method)
    first = test()
    if first is not None and not first:
        fail(f"{name}() to pass for your code", "It did not")
    is_static = isinstance(inspect.getattr_static(owner, method), staticmethod | classmethod)
    for words, fault in faults.items():
        wrong = (
            functools.partialmethod(_call_fault, fault, real)
            if inspect.isclass(owner) and not is_static
            else staticmethod(functools.partial(fault, real))
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(owner, method, wrong)
            try:
                result = test()
            except (Exception, pytest.fail.Exception):
                continue
        if result or (result is None and first is None):
            fail(f"{name}() to fail when {method} {words}", "It passed")


def _call_fault(
    this: object, fault: Callable[..., object], real: object, /, *args: object, **kwargs: object
) -> object:
    return fault(real, this, *args, **kwargs)


@contextlib.contextmanager
def drawing_calls(sketch: Any, *names: str) -> Iterator[list[tuple[Any, ...]]]:
    """Note (name, *arguments) for each call of these drawing methods, which still draw."""
    calls: list[tuple[Any, ...]] = []
    with spying(sketch, names, calls.append):
        yield calls


@contextlib.contextmanager
def spying(
    sketch: Any, names: Iterable[str], note: Callable[[tuple[Any, ...]], object]
) -> Iterator[None]:
    """Pass (name, *arguments) to `note` after each call of some of a sketch's methods."""
    import py5

    def spy(name: str, method: Callable[..., object]) -> Callable[..., object]:
        def call(*args: object, **kwargs: object) -> object:
            result = method(*args, **kwargs)
            note((name, *args, *kwargs.values()))
            return result

        return call

    # A student's own field of that name stays, so that the slip shows.
    spied = [name for name in names if name not in vars(sketch) and hasattr(py5.Sketch, name)]
    vars(sketch).update({name: spy(name, getattr(sketch, name)) for name in spied})
    try:
        yield
    finally:
        for name in spied:
            delattr(sketch, name)


def drawn_texts(stage: Any) -> list[tuple[str, float, float]]:
    """Draw a frame, and return (text, x, y) for each text in it, with its place on the canvas."""
    from sketches.runtime.applet import Applet

    sketch, texts = stage.sketch, []

    def note(call: tuple[Any, ...]) -> None:
        x, y = Applet(sketch).on_the_canvas(*call[2:4])
        texts.append((str(call[1]), _tidy(x), _tidy(y)))

    with spying(sketch, ["text"], note):
        stage.step()
    return texts


def _tidy(number: float) -> float:
    """Drop the rounding errors of a transform, and the .0 of a whole number."""
    return int(rounded) if (rounded := round(float(number), 3)).is_integer() else rounded


@contextlib.contextmanager
def window_titles() -> Iterator[list[str]]:
    """Note each title that a sketch sets in this block, since a stage has no window to ask."""
    import py5
    import pytest

    titles: list[str] = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(py5.Sketch, "window_title", lambda _, title: titles.append(title))
        patch.setattr(py5.Py5Surface, "set_title", lambda _, title: titles.append(title))
        yield titles
