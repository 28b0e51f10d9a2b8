"""A sketch under the X-ray, and the panel, both with no display."""

import contextlib

from sketches.headless import play
from sketches.xray.call_tree import as_lines
from sketches.xray.panel import XRayPanel
from sketches.xray.probe import Probe


@contextlib.contextmanager
def xrayed(target, **options):
    """Give (stage, probe, the panel's stage)."""
    probe = Probe(**options)
    with play(target, observers=[probe]) as stage, play(lambda: XRayPanel(probe)) as panel:
        yield stage, probe, panel


def tree(probe):
    return as_lines(probe.records[-1].calls)


def press(panel, label):
    panel.click(*panel.sketch.controls[label].centre)


def lines(view):
    return ["".join(text for text, _ in row.pieces).strip() for row in view.rows]


def pick(panel, view, words):
    index = next(i for i, line in enumerate(lines(view)) if words in line)
    panel.click(*view.row_box(index).centre)
