"""What an assignment's checks are written with. docs/writing-checks.md describes each name.

For example:

    @step("swim")
    def test_a_fish_swims(package):
        "Let a fish at x 10 swim once."
        fish = package.Fish(10, 50)
        fish.swim()
        expect("its x", fish.x, 12)
"""

import functools

from sketches.homework.checking.expectations import (
    demo,
    drawing_calls,
    drawn_texts,
    expect,
    expect_error,
    expect_noticed,
    fail,
    reused,
    step,
    window_titles,
)
from sketches.homework.checking.pictures import expect_picture
from sketches.homework.checking.printing import printed_by
from sketches.runners import play as playing

# A failed check shows the warnings about a sketch, so looking for them at each start is wasted.
play = functools.partial(playing.play, warns=False)

__all__ = [
    "demo",
    "drawing_calls",
    "drawn_texts",
    "expect",
    "expect_error",
    "expect_noticed",
    "expect_picture",
    "fail",
    "play",
    "printed_by",
    "reused",
    "step",
    "window_titles",
]
