"""No text is cut, covered or off the window."""

import itertools

import pytest

from carrotpatch import CarrotPatch
from checkers import CheckerGame
from sketches.xray.views.graphics import _FAMILIES, PanelGraphics
from sketches.xray.views.rows import Row, wrap
from tests.sketches.xray.rig import xrayed

# What is left of 1280x720, of 1366x768 with a task bar, and of 1920x1080 at 100% and at 200%.
SIZES = [(1264, 680), (1350, 688), (1904, 1040), (944, 460)]


def holds(box, left, right, y):
    return box.x <= left and right <= box.x + box.width and box.y < y < box.y + box.height


def overlap(one, other):
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height


@pytest.fixture
def written(monkeypatch):
    """Each text that the panel writes, with its left, its right and its y."""
    written, write = [], PanelGraphics.write

    def spy(graphics, text, x, y, font, colour):
        written.append((text, x, write(graphics, text, x, y, font, colour), y))
        return written[-1][2]

    monkeypatch.setattr(PanelGraphics, "write", spy)
    return written


def test_a_row_has_no_gaps_on_a_system_with_no_font_of_one_width(monkeypatch, written):
    monkeypatch.setitem(_FAMILIES, "code", "SansSerif")
    with xrayed(CarrotPatch) as rig:
        rig.press("Dispatch")
    index = [text for text, *_ in written].index("CarrotPatch.")
    (_, _, end, _), (method, start, _, _) = written[index : index + 2]
    assert (method, start) == ("settings", pytest.approx(end, abs=1))


@pytest.mark.parametrize(
    ("target", "size", "zoom_keys"),
    [*((CarrotPatch, size, 0) for size in SIZES), (CheckerGame, SIZES[0], 3)],
)
def test_each_text_is_inside_its_part_and_no_parts_overlap(written, target, size, zoom_keys):
    with xrayed(target, size) as rig:
        panel, usual_em = rig.panel, rig.panel.graphics.em
        rig.type(["r", *["ctrl+="] * zoom_keys])
        assert panel.graphics.em == pytest.approx(usual_em * (1.5 if zoom_keys else 1))
        rig.click(220, 200)
        for label in ("Code", "Dispatch", "Inspector", "Classes", "Paint slowly"):
            rig.press(label)
            written.clear()
            panel.graphics.wipe_all()
            rig.step()
            parts = [*panel.lifecycle.boxes, *panel.controls.bar.boxes, *rig.tabs.bar.boxes]
            parts += rig.tabs.steps.boxes
            parts += [
                panel.controls.bench_line.box,
                panel.status_line.box,
                panel.stage,
                *(c.box for c in rig.tabs.open.cards),
            ]
            assert len(written) > 25
            for text, *extent in written:
                assert any(holds(part, *extent) for part in parts), text
            for part in parts:
                assert 0 <= part.x < part.x + part.width <= size[0]
                assert 0 <= part.y < part.y + part.height <= size[1]
            assert not any(itertools.starmap(overlap, itertools.combinations(parts, 2)))


@pytest.mark.parametrize("room", [8, 13, 30])
def test_a_long_row_is_broken_and_loses_nothing(room):
    row = Row((("  Rabbit.", 1), ("hop_towards_carrot", 2), (" → (0, 145, 270)  Rabbit R1", 3)))
    broken = ["".join(text for text, _ in line) for line in wrap(row, room, len)]
    assert len(broken) > 1 and max(map(len, broken)) <= room
    assert "".join(broken).replace(" ", "") == row.text.replace(" ", "")
