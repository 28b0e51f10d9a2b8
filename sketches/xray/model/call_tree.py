"""A tree of calls, in which repeats are folded, so that its size does not grow with a crowd."""

from __future__ import annotations

import contextlib
import dis
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType

from sketches.xray.model.values import THE_SKETCH

RAISED = "raised an exception"
_MOST_RECEIVERS = 3


@dataclass(eq=False)
class Call:
    """One call, or `count` calls of one method on objects of one class, with a like answer."""

    code: CodeType
    owner: type | None = None  # The class that has the code.
    receiver_class: type | None = None  # The class of the object that the code ran on.
    find_receiver: Callable[[], object] = lambda: None  # A weak reference to the first object.
    receivers: list[str] = field(default_factory=list)  # The first few objects, in words.
    is_super: bool = False
    result: str = "None"
    results_differ: bool = False
    count: int = 1
    children: list[Call] = field(default_factory=list)

    @staticmethod
    def of_frame(frame: FrameType) -> Call:
        """Return the call that a frame is running. A static method's receiver is its class."""
        call, receiver = Call(frame.f_code), receiver_of(frame)
        class_name = call.name.rpartition(".")[0]
        classes = (*type(receiver).__mro__, frame.f_globals.get(class_name))
        owners = (c for c in classes if isinstance(c, type) and c.__name__ == class_name)
        call.owner = next(owners, None)
        call.receiver_class = call.owner if receiver is None else type(receiver)
        with contextlib.suppress(TypeError):  # Not every object can be weakly referred to.
            call.find_receiver = weakref.ref(call.owner if receiver is None else receiver)
        return call

    @property
    def name(self) -> str:
        """`Class.method`, where the class is the one that owns the code that ran."""
        return self.code.co_qualname.rpartition("<locals>.")[2]

    @property
    def answer(self) -> str:
        """What it returned, or "" for None."""
        if self.results_differ:
            return f"{self.result}, ..."
        return "" if self.result == "None" else self.result

    @property
    def receiver(self) -> str:
        """The objects that it ran on, as in "Rabbit R1, R2", or "" for the sketch."""
        if self.receivers in ([], [THE_SKETCH]):
            return ""
        first, *others = self.receivers
        kind = self.receiver_class.__name__ if self.receiver_class else ""
        others = [other.removeprefix(kind).strip() for other in others]
        if len(self.receivers) > _MOST_RECEIVERS:
            others[-1] = "..."
        return ", ".join([first, *others])

    def is_like(self, other: Call) -> bool:
        """Return whether two calls may be folded into one.

        Classes are kept apart, and so are yes and no, because they show why this code ran.
        """
        telling = ("True", "False", RAISED)
        return (
            self.code is other.code
            and self.receiver_class is other.receiver_class
            and self.is_super == other.is_super
            and (self.result == other.result or not {self.result, other.result} & {*telling})
        )


def receiver_of(frame: FrameType) -> object:
    """Return a method's `self`, or None for a function."""
    return frame.f_locals.get("self") if frame.f_code.co_varnames[:1] == ("self",) else None


def has_returned(frame: FrameType) -> bool:
    """Return whether a frame that is ending does so with a value, and not with an exception."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN", "YIELD", "RESUME"))


def fold_into(siblings: list[Call], call: Call) -> None:
    """Add a finished call to a list, as one more of an earlier call if it is like that one."""
    earlier = next((sibling for sibling in siblings if sibling.is_like(call)), None)
    if earlier is None:
        siblings.append(call)
        return
    earlier.count += call.count
    earlier.results_differ |= call.results_differ or call.result != earlier.result
    earlier.receivers = list(dict.fromkeys(earlier.receivers + call.receivers))
    del earlier.receivers[_MOST_RECEIVERS + 1 :]
    for child in call.children:
        fold_into(earlier.children, child)


def walk(
    calls: list[Call],
    is_open: Callable[[Call, int], bool] = lambda call, depth: True,
    depth: int = 0,
) -> Iterator[tuple[int, Call]]:
    """Yield (depth, call) in the order of the calls, going inside those that are open."""
    for call in tuple(calls):
        yield depth, call
        if is_open(call, depth):
            yield from walk(call.children, is_open, depth + 1)


def as_lines(calls: list[Call]) -> list[str]:
    """Write a tree for the terminal, in ASCII apart from the sketch's own text."""
    return [
        "  " * depth
        + call.name
        + (" (super)" if call.is_super else "")
        + (f" -> {call.answer}" if call.answer else "")
        + (f"  x{call.count}" if call.count > 1 else "")
        + (f"  [{call.receiver}]" if call.receiver else "")
        for depth, call in walk(calls)
    ]
