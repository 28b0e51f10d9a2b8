"""Play the work beside the solution, to find a fault that no check foresaw. It costs no points.

A sketch may draw by chance. So a fact counts only if the work is outside all that the solution
does under its seeds, and is so under each of its own.
"""

import ast
import json
from dataclasses import asdict, replace
from typing import NamedTuple

import cattrs

from sketches.homework.model import plays
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import Files
from sketches.homework.model.plays import FRAME_RATE, IS_DRAWING, IS_OPEN, Bout, Moment, Play
from sketches.homework.model.results import Difference, Failure
from sketches.homework.running import messages
from sketches.homework.running.run import completed
from sketches.homework.running.supervisor import Worker

_SOLUTIONS_SEEDS, _WORKS_SEEDS = 8, 3
_ARROWS = ("left", "up", "right", "down")


class Finding(NamedTuple):
    """How the work differs."""

    sentence: str
    pictures: Difference = Difference()


class _Played(NamedTuple):
    moments: list[Moment]
    hooks: list[str]
    failure: Failure | None


def record(worker: Worker, solution: Files, seconds: float) -> bytes:
    """Play the solution, from a fresh start and after the demo. Return the file of its plays."""
    bouts, keys = [], _keys_in(solution)
    for is_after_demo in (False, True):
        in_turn = keys[::-1] if is_after_demo else keys
        first = _play(worker, solution, Play(is_after_demo, 1, None, in_turn, True), seconds)
        actions, runs = [moment.action for moment in first.moments], [first.moments]
        for seed in range(2, _SOLUTIONS_SEEDS + 1) if actions else ():
            runs.append(
                _play(worker, solution, Play(is_after_demo, seed, actions), seconds).moments
            )
        ranges = []
        for moments in zip(*runs, strict=False):  # It ends where any run has closed or failed.
            names = {name for moment in moments for name in moment.facts}
            values = {name: [moment.facts.get(name, 0) for moment in moments] for name in names}
            if min(values[IS_OPEN]):
                ranges.append(
                    {name: (min(values[name]), max(values[name])) for name in sorted(names)}
                )
        fingerprints = [moment.fingerprint for moment in first.moments]
        bouts.append(Bout(is_after_demo, actions[: len(ranges)], ranges, fingerprints, first.hooks))
    return json.dumps([asdict(bout) for bout in bouts if bout.actions]).encode()


def bouts_of(suite: CheckSuite) -> list[Bout]:
    """Return what `record` found. A starter of an earlier release has none."""
    return cattrs.structure(json.loads(suite.pictures.get(plays.FILE, b"[]")), list[Bout])


def compare(worker: Worker, work: Files, seconds: float) -> Finding | None:
    """Return the first way in which some work plays unlike the solution, if there is one."""
    found = (_compare(worker, work, bout, seconds) for bout in bouts_of(worker.suite))
    return next(filter(None, found), None)


def _compare(worker: Worker, work: Files, bout: Bout, seconds: float) -> Finding | None:
    play, odd = Play(bout.is_after_demo, 1, bout.actions), None
    for seed in range(1, _WORKS_SEEDS + 1):
        played = _play(worker, work, replace(play, seed=seed), seconds)
        if played.failure and (played.failure.places or played.failure.was_stopped):
            when = _when(bout, min(len(played.moments), len(bout.actions) - 1))
            return Finding(f"{when}, it fails, and the solution does not. {played.failure.summary}")
        odd = _odd_facts(bout, played) if odd is None else odd & _odd_facts(bout, played)
        if not odd:
            return None
    assert odd
    played = _play(worker, work, replace(play, is_drawn=True), seconds)
    # What leaves the picture as it is, is only another way to draw it.
    same = {
        n for n, moment in enumerate(played.moments) if moment.fingerprint == bout.fingerprints[n]
    }
    styles = {name for number, name in odd if number in same} - {IS_DRAWING}
    odd = {
        (number, name)
        for number, name in odd & _odd_facts(bout, played)
        if name == FRAME_RATE or not (number in same or name in styles)
    }
    order = [IS_OPEN, IS_DRAWING, FRAME_RATE]
    if odd and (plain := _with_supplied_files(worker.suite, work)) != work:
        # What the student has changed in a file with no steps is decoration, and not homework.
        without = _play(worker, plain, play, seconds)
        left = odd if without.failure else _odd_facts(bout, without)
        odd = {fact for fact in odd if fact in left or fact[1] in order}
    if not odd:
        return None
    number, name = min(
        odd,
        key=lambda fact: (
            fact[0],
            [*order, fact[1]].index(fact[1]),
            fact[1] in bout.ranges[fact[0]],
            fact[1],
        ),
    )
    what = _in_words(name, played.moments[number].facts, bout.ranges[number])
    sentence = f"{_when(bout, number)}, {what}."
    if extra := [hook for hook in played.hooks if hook not in bout.hooks]:
        sentence += f" Unlike the solution, it has {' and '.join(extra)}."
    if worker.suite.solution is None:
        return Finding(sentence)
    last = Play(bout.is_after_demo, 1, bout.actions[: number + 1], [], True, frozenset([number]))
    both = (
        _play(worker, files, last, seconds).moments for files in (work, _solution(worker.suite))
    )
    return Finding(
        sentence, Difference(*(moments[-1].picture if moments else "" for moments in both))
    )


def _odd_facts(bout: Bout, played: _Played) -> set[tuple[int, str]]:
    """Return the action's number and the name of each fact that is outside the solution's range."""
    return {
        (number, name)
        for number, (moment, ranges) in enumerate(zip(played.moments, bout.ranges, strict=False))
        for name in moment.facts.keys() | ranges.keys()
        if not ranges.get(name, (0, 0))[0]
        <= moment.facts.get(name, 0)
        <= ranges.get(name, (0, 0))[1]
    }


def _when(bout: Bout, number: int) -> str:
    start = "after the demo" if bout.is_after_demo else "from the start"
    action = f"action {number + 1}, which was {bout.actions[number]}"
    return f"It was played beside the solution, {start}. After {action}"


def _in_words(name: str, facts: dict[str, int], ranges: dict[str, tuple[int, int]]) -> str:
    count, (least, most) = facts.get(name, 0), ranges.get(name, (0, 0))
    usual = f"{least} to {most}" if least < most else str(most or "none")
    if name == IS_OPEN:
        return "it has closed, and the solution has not"
    if name == IS_DRAWING:
        return (
            "it goes on drawing, and the solution has stopped"
            if count
            else "it has stopped drawing, and the solution has not"
        )
    if name == FRAME_RATE:
        return f"it draws {count} frames a second, and the solution draws {usual}"
    noun, _, size = name.partition(" ")
    if noun == "text":
        return (
            f"it writes {name}, and the solution does not"
            if count
            else f"it writes no {name}, and the solution does"
        )
    things = f"{count or 'no'} {noun}{'' if count == 1 else 's'} {size}"
    return f"it draws {things}, and the solution draws {usual}"


def _play(worker: Worker, work: Files, play: Play, seconds: float) -> _Played:
    suite = worker.suite
    request = messages.Request(
        suite.assignment, suite.blank, is_grading=suite.solution is not None, play=play
    )
    played = _Played([], [], None)
    for event in worker.run(completed(suite, work), request, seconds, ()):
        match event:
            case messages.Played(moment, hooks):
                played = _Played([*played.moments, moment], hooks, None)
            case messages.DemoFailed(failure):
                played = played._replace(failure=failure)
            case messages.Ended(failure):
                played = played._replace(failure=replace(failure, was_stopped=True))
    return played


def _with_supplied_files(suite: CheckSuite, work: Files) -> Files:
    """Return work with the starter's own version of each file that has no steps in it."""
    supplied = suite.blank.keys() - suite.assignment.student_files
    ours = {f"{suite.assignment.package}/{file}": suite.blank[file].encode() for file in supplied}
    return {name: ours.get(name, content) for name, content in work.items()}


def _solution(suite: CheckSuite) -> Files:
    return {
        f"{suite.assignment.package}/{n}": t.encode() for n, t in (suite.solution or {}).items()
    }


def _keys_in(solution: Files) -> list[str]:
    """Return the keys that the solution's source has as letters or as arrows, and the space bar."""
    nodes = [
        n
        for name in sorted(solution)
        if name.endswith(".py")
        for n in ast.walk(ast.parse(solution[name]))
    ]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    letters = [
        t.lower()
        for t in texts
        if isinstance(t, str) and len(t) == 1 and t.isascii() and t.isalnum()
    ]
    names = {getattr(node, "attr", getattr(node, "id", "")) for node in nodes}
    return list(
        dict.fromkeys([*(key for key in _ARROWS if key.upper() in names), *letters, "space"])
    )
