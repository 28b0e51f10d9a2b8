"""Three markers do random things to their copies, and a plain model says what must come of it."""

import contextlib
import pathlib
import random
import shutil
from typing import NamedTuple

import pytest

from sketches.teacher.marking.storage.store import Store
from tests.sketches.teacher.classes import RIGHT
from tests.sketches.teacher.desks import (
    CLASS,
    DRAW,
    SWIM,
    Marker,
    grade,
    rows_of,
    totals,
    with_cell,
)

COLUMNS = {
    "step swim": SWIM,
    "step draw": DRAW,
    "comment": "comment",
    "late": "comments with points",
}
LATE = "[-10%] Late"


class Killed(BaseException):
    pass


class Deed(NamedTuple):
    """One mark, or with `undoes` the taking back of one."""

    number: int
    student: str
    field: str
    value: str
    knew: frozenset
    undoes: int = -1


class Copy:
    """One marker's folder, and the deeds that have reached it."""

    def __init__(self, out, name):
        self.out, self.name, self.marker = out, name, Marker(out, name)
        self.deeds, self.own, self.sheets = set(), [], []

    def standing(self, student, field, deeds=None):
        """Return the values that nobody has knowingly replaced."""
        deeds = self.deeds if deeds is None else deeds
        undone = {deed.undoes for deed in deeds}
        live = [d for d in deeds if d[1:3] == (student, field) and d.number not in undone]
        return {d.value for d in live if not any(d.number in other.knew for other in live)}

    def shown(self, student, field):
        marks = self.marker.row(student).marks
        return marks.text("comments with points" if field == "late" else field)

    def verify(self):
        self.marker.poll()
        for student in CLASS:
            row, points = self.marker.row(student), {}
            for field in COLUMNS:
                values, shown = self.standing(student, field), self.shown(student, field)
                assert shown in (values - {""} or {""}), (student, field, values)
                if len(values) > 1:
                    assert row.status == "look"
                    assert all(value in " ".join(row.doubts.values()) for value in values)
                points[field] = shown
            steps = [(points[f"step {r.step.id}"], r.score) for r in row.outcome.results]
            total = sum(float(mark or score) for mark, score in steps) * (
                0.9 if points["late"] else 1
            )
            assert totals(self.out)[student] == pytest.approx(total, abs=0.006)


@contextlib.contextmanager
def killed_after(count):
    """End the block at one of its writes, as a kill would: nothing after that reaches the disk."""
    left = [count]

    def counted(usual):
        def call(*args, **options):
            left[0] -= 1
            if left[0] < 0:
                raise Killed
            return usual(*args, **options)

        return call

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        for owner, name in [(Store, "commit"), (pathlib.Path, "replace"), (pathlib.Path, "unlink")]:
            patch.setattr(owner, name, counted(getattr(owner, name)))
        yield


def numbers(deeds):
    return frozenset(deed.number for deed in deeds)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 14))]
)
def test_no_mark_is_lost_doubled_or_moved(tank_suite, tmp_path, seed):
    dice = random.Random(seed)
    grade(tmp_path / "first", tank_suite)
    copies = [
        Copy(shutil.copytree(tmp_path / "first", tmp_path / n), n) for n in ("Al", "Bea", "Cem")
    ]
    for number in range(70):
        copy, other = dice.sample(copies, 2)
        student, field = dice.choice(list(CLASS)), dice.choice(list(COLUMNS))
        value = dice.choice(["", *[LATE if field == "late" else f"{1 + number / 4:g}"] * 3])
        sheet, kind = copy.out / "marks.csv", dice.choice("mmmmssooullggrk")
        copy.sheets.append((sheet.read_bytes(), numbers(copy.deeds)))
        deed = Deed(number, student, field, value, numbers(copy.deeds))

        if kind in "mk" and value != copy.shown(
            student, field
        ):  # A mark in the browser, or a kill.
            before = set(copy.marker.desk.markbook.ledger.changes)
            name = next(iter(copy.marker.row(student).marks.given), "")
            with killed_after(dice.randrange(14) if kind == "k" else 1000):
                if field != "late":
                    copy.marker.set(student, field, value)
                else:
                    action = "give comment" if value else "remove comment"
                    copy.marker.do(action, student, name=name, text="Late", points="-10%")
            if kind == "k":
                left = totals(copy.out)
                copy.marker = Marker(copy.out, copy.name)
                assert left.items() <= totals(copy.out).items()
            if kind == "m" or before != set(copy.marker.desk.markbook.ledger.changes):
                copy.deeds.add(deed)
                copy.own.append(number)
        elif kind in "so":  # A spreadsheet saves the file, or an old copy under either name.
            content, knew = copy.sheets[-1] if kind == "s" else dice.choice(copy.sheets)
            [row] = (row for row in rows_of(content) if row["student"] == student)
            is_a_repeat = any(d[1:4] == deed[1:4] for d in copy.deeds if d.number not in knew)
            if value != row[COLUMNS[field]] and not is_a_repeat:
                content = with_cell(content, student, COLUMNS[field], value)
                copy.deeds.add(deed._replace(knew=knew))
                copy.own.append(number)
            dice.choice([sheet, sheet.with_stem(f"marks (copy {number})")]).write_bytes(content)
            copy.marker.poll()
        elif kind == "u" and copy.own:
            copy.marker.do("undo", student)
            copy.deeds.add(Deed(number, "", "", "", frozenset(), copy.own.pop()))
        elif kind == "l":  # A lost file, row or half of a file.
            lost = dice.choice(
                [sheet, copy.out / "upload.csv", copy.out / f"feedback/{student}.html"]
            )
            content = sheet.read_bytes()
            damaged = [
                None,
                with_cell(content, student, None, ""),
                content[: dice.randrange(20, len(content))],
            ]
            if damage := dice.choice(damaged):
                sheet.write_bytes(damage)
            else:
                lost.unlink()
            copy.marker = Marker(copy.out, copy.name)
        elif kind == "g":  # A merge, or a sync tool's swap under the running review.
            if dice.random() < 0.5:
                copy.marker.merge(other.out / "class.sqlite")
            else:
                shutil.copy(other.out / "class.sqlite", tmp_path / "swap")
                (tmp_path / "swap").replace(copy.out / "class.sqlite")
            copy.deeds |= other.deeds
        elif kind == "r":
            works = CLASS | {student: (dice.choice(["", "swim", "draw"]), f"# {number}\n{RIGHT}")}
            grade(copy.out, tank_suite, works)
        copy.verify()

    for copy in [*copies, *copies]:
        copy.marker.merge(*(other.out for other in dice.sample(copies, 3)))
        copy.deeds = set().union(*(other.deeds for other in copies))
        copy.verify()
    marks = [
        [copy.shown(student, field) for student in CLASS for field in COLUMNS] for copy in copies
    ]
    assert marks[0] == marks[1] == marks[2] and any(marks[0])
