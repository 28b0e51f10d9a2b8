"""The programs, the lessons and each drawing name, in Java and in Chromium from file://."""

import ast
import json
import random

import pytest

from checkers.squares import centre_of
from sketches.cli.catalogue import LESSONS
from sketches.web import names
from sketches.web.browser.pictures import Drawing
from tests.commands import ROOT
from tests.sketches.web.twins import act, difference, export, needs_npm, state_of, twins

pytestmark = [pytest.mark.long, needs_npm]

CHANCE = random.Random(36)
ABOUT = [(x, y) for x in range(60, 480, 90) for y in (40, 160, 270)]
VISITS = {
    "carrotpatch/carrot_patch.py": [
        (43, 16), *"rrrrw", (129, 16), (215, 16),
        *((CHANCE.randrange(800), CHANCE.randrange(200, 600), 400, 300) for _ in range(25)), "d",
    ],
    "checkers/checker_game.py": [
        *map(centre_of, (11, 15, 22, 18, 15, 22, 25, 18, 9)),
        (85, 12), (110, 45), "enter", (20, 12),
    ],
    "rabbits/rabbit_finder.py": [*"ann", "tab", "9", "enter", *"abcdef", (85, 430), 90],
}  # fmt: skip
VISITS |= {path: [*ABOUT, (120, 160, 200, 100), " ", "r", "left", 20] for path in LESSONS.values()}


@pytest.mark.parametrize("file", VISITS, ids=lambda file: (ROOT / file).stem)
def test_the_same_input_gives_the_same_state_and_picture(browser, tmp_path, monkeypatch, file):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    name = file.partition("/")[0] if isinstance(file, str) else file.stem
    html = export(name, tmp_path / "page.html")
    assert name != "carrotpatch" or html.stat().st_size < 10_000_000
    with twins(browser, ROOT / file, html) as (java, page):
        java.step()
        page.step()
        first = java.picture()
        for player in (java, page):
            act(player, VISITS[file])
        assert page.python("state_of(sketch)") == json.loads(
            json.dumps(state_of(java.stage.sketch))
        )
        assert page.python("sketch.frame_count") == java.stage.sketch.frame_count
        assert java.picture() != first
        share = difference(java.picture(), page.picture())
        print(f"{name}: {share:.2%} of the pixels differ")
        assert share < 0.01


def test_the_scenes_use_each_drawing_name():
    tree = ast.parse((ROOT / "tests/sketches/web/scenes/scenes.py").read_text("utf-8"))
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert set(names.members_of(Drawing)) <= used


@pytest.mark.parametrize("name", ["scenes", "pixels"])
def test_each_scene(browser, tmp_path, name):
    file = ROOT / f"tests/sketches/web/scenes/{name}.py"
    with twins(browser, file, export(file, tmp_path / "page.html")) as (java, page):
        module, shares, pictures = java.stage.module, {}, set()
        for scene in module.SCENES:
            java.step()
            page.step()
            shares[scene.__name__] = difference(java.picture(), page.picture())
            pictures.add(java.picture().tobytes())
        assert len(pictures) == len(shares)
        assert {scene: share for scene, share in shares.items() if share >= 0.01} == {}
        for kind, numbers in page.python("main.numbers").items():
            assert numbers == pytest.approx(module.numbers[kind], rel=1e-4, abs=1e-4), kind
