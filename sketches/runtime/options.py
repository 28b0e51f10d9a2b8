"""The options of a launch, which travel as one object."""

from __future__ import annotations

from typing import NamedTuple


class Options(NamedTuple):
    """What to open along with a sketch. Each field has a command-line flag of the same name."""

    xray: bool = False
    trace: bool = False
    watch: bool = False

    def merged_with(self, other: Options) -> Options:
        """Return the options that are on in either."""
        return Options(*(mine or theirs for mine, theirs in zip(self, other, strict=True)))
