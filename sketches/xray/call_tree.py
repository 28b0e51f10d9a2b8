"""A tree of calls, in which repeats are folded, so that its size does not grow with a crowd."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType

RAISED = "raised an exception"


@dataclass(eq=False)
class Call:
    """One call, or `count` calls of the same method from the same caller with a like answer."""

    code: CodeType
    is_super: bool = False
    receiver: str = ""  # The object that the method ran on, or "" if there were several.
    find_receiver: Callable[[], object] = lambda: None  # A weak reference to the first.
    result: str = "None"
    results_differ: bool = False
    count: int = 1
    children: list[Call] = field(default_factory=list)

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

    def _likeness(self) -> tuple[CodeType, bool, str]:
        """Yes and no are kept apart, because they are why one object was chosen over the rest."""
        is_telling = self.result in ("True", "False", RAISED)
        return self.code, self.is_super, self.result if is_telling else ""


def fold_into(siblings: list[Call], call: Call) -> None:
    """Add a finished call to a list, as one more of an earlier call if it is like that one."""
    likeness = call._likeness()
    for earlier in siblings:
        if earlier.code is call.code and earlier._likeness() == likeness:
            earlier.count += call.count
            earlier.results_differ |= call.results_differ or call.result != earlier.result
            if earlier.receiver != call.receiver:
                earlier.receiver = ""
            for child in call.children:
                fold_into(earlier.children, child)
            return
    siblings.append(call)


def walk(
    calls: list[Call],
    is_open: Callable[[Call, int], bool] = lambda call, depth: True,
    depth: int = 0,
) -> Iterator[tuple[int, Call]]:
    """Give (depth, call) in the order of the calls, going inside those that are open."""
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
