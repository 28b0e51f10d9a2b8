"""What a check, as pytest has collected it, says of itself."""

import inspect

import pytest


def step_of(item: pytest.Item) -> str:
    """Return the id of a check's step, or "" for a test that is no check."""
    return getattr(getattr(item, "obj", None), "step_id", "")


def did(item: pytest.Function) -> str:
    """Return what a check tells the student that it did."""
    return " ".join((inspect.getdoc(item.obj) or "").split())
