import re

import pytest

from sketches.cli.catalogue import LESSONS
from sketches.headless import play
from tests.commands import module_code, python, starts_java
from tests.spies import calls_in_frame, texts


def lesson(name):
    return play(LESSONS[name])


def places(stage):
    return [call[2:] for call in calls_in_frame(stage, "image")]


@pytest.mark.parametrize("path", LESSONS.values(), ids=LESSONS)
def test_a_lesson_is_short_and_opens_with_what_to_notice_and_try(path):
    text = path.read_text(encoding="utf-8")
    opening = text.split('"""')[1]
    assert "Notice:" in opening and re.findall(r"^(\d)\. ", opening, re.MULTILINE) == [*"123"]
    assert f'window_title("{path.stem.title()}")' in text
    assert len([line for line in text.splitlines() if line]) <= (87 if path.stem == "game" else 60)


def test_list_names_every_lesson_and_program_without_java():
    listed = re.findall(r"^  (\w+)", python("-m", "sketches", "list").stdout, re.MULTILINE)
    assert listed == [*LESSONS, "carrotpatch", "checkers", "rabbits"]
    assert set(LESSONS.values()) == set(LESSONS["state"].parent.glob("[a-z]*.py"))
    assert not starts_java(module_code("sketches", "list"))


def test_list_names_the_users_own_programs_even_a_broken_one(tmp_path):
    for name, text in (("pond", '"""Frogs on a pond."""'), ("tank", "def (")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text(text)
        (tmp_path / name / "__main__.py").touch()
    listed = python("-m", "sketches", "list", cwd=tmp_path).stdout
    programs = listed.partition("Programs:")[2]
    assert re.findall(r"(?m)^  (\w+)", programs) == [
        *("carrotpatch", "checkers", "rabbits"),
        *("pond", "tank"),
    ]
    assert re.search(r"pond +Frogs on a pond\.", programs)


def test_lifecycle():
    with lesson("lifecycle") as stage:
        assert texts(stage) + texts(stage) == ["draw() number 1", "draw() number 2"]


def test_state():
    with lesson("state") as stage:
        xs = [places(stage)[0][0] for _ in range(201)]
    assert (xs[0], xs[99], xs[100], xs[199], xs[200]) == (44, 440, 436, 40, 44)


def test_classes_draws_the_same_as_functions_and_as_a_class(tmp_path):
    functions = tmp_path / "functions.py"
    functions.write_text(LESSONS["classes"].read_text().replace("Hop().run", "py5.run"))
    with lesson("classes") as after, play(functions) as before:
        after.step(50)
        before.step(50)
        assert after.sketch.x == before.module.x == 100
        assert after.screenshot() == before.screenshot()


def test_events():
    with lesson("events") as stage:
        stage.click(10, 20)
        stage.key("x")
        assert places(stage) == [(10, 20)]
        stage.key("C")
        assert places(stage) == []


def test_objects():
    with lesson("objects") as stage:
        stage.step(199)
        assert places(stage) == [(200, 60), (400, 160), (120, 260)]


def test_listeners():
    with lesson("listeners") as stage:
        stage.click(100, 200)
        assert texts(stage) == ["Clicks: 1"]
        assert stage.screenshot().getpixel((100, 200)) == (255, 226, 122)


def test_dragging():
    with lesson("dragging") as stage:
        stage.drag(130, 170, 30, 70)
        stage.drag(340, 160, 400, 200)
        stage.move(0, 0)
        assert places(stage) == [(20, 60), (400, 200)]


def test_overriding():
    with lesson("overriding") as stage:
        stage.click(0, 0)
        plain, rabbit, wolf = places(stage)
    assert (plain[:2], rabbit[:2], wolf[:3]) == ((70, 128), (190, 128), (380, 220, 132))


def test_testing(tmp_path):
    arguments = ("-m", "pytest", "--pyargs", "sketches.lessons.testing")
    assert "2 passed" in python(*arguments, cwd=tmp_path, env={"PYTEST_ADDOPTS": None}).stdout
