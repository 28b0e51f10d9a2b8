"""The lesson plans do what they say."""

import shutil

import pytest

from tests.desktop import managed_screen
from tests.lecture import PLANS, Lecturer


@pytest.mark.long
@pytest.mark.parametrize(("number", "size"), [(1, "1280x720"), (2, "1280x720"), (3, "1920x1080")])
def test_a_plan(tmp_path, number, size):
    if shutil.which("openbox") is None:
        pytest.skip("needs openbox")
    sizes = []
    with managed_screen(f"{size}x24") as display:
        lecturer = Lecturer(display, tmp_path)
        try:
            lecturer.give(
                PLANS[number - 1], lambda step: sizes.append(lecturer.watched.state["em"])
            )
        finally:
            lecturer.leave()
    assert len(sizes) >= 4 and round(min(sizes)) >= int(size.partition("x")[2]) / 45
