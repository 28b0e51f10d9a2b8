"""Prove that an assignment gives right grades, and take the solution's pictures on the way."""

import contextlib
import functools
import importlib.metadata
import json
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sketches.errors import SketchError, problem
from sketches.homework.intake.listing import ZIP_ERRORS
from sketches.homework.model import check_suite, files, plays
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.files import digest
from sketches.homework.running import side_by_side
from sketches.homework.running.run import Run, Settings
from sketches.homework.running.supervisor import Worker
from sketches.runtime.paths import PACKAGE
from sketches.saving import save
from sketches.startup import cache
from sketches.teacher.authoring import blanks, check_files
from sketches.teacher.authoring.assignment_folder import AssignmentFolder

_MOST_KEPT = 50  # Proofs in the cache.
_FINDINGS = "findings.json"  # In a proof, beside the pictures.


def proved(folder: AssignmentFolder, seconds: float = Settings.seconds) -> CheckSuite:
    """Return the suite of an assignment that has been proved, now or since it last changed."""
    path = _cache_path(folder)
    with contextlib.suppress(OSError, KeyError, *ZIP_ERRORS), zipfile.ZipFile(path or "") as kept:
        return _with_proof(folder.suite, {name: kept.read(name) for name in kept.namelist()})
    return prove(folder, seconds)


def prove(folder: AssignmentFolder, seconds: float = Settings.seconds) -> CheckSuite:
    """Return an assignment's suite, or raise a SketchError if its grades would be wrong."""
    settings = Settings(max(seconds, Settings.seconds), hidden=True, details=False)
    solution = folder.as_work(folder.solution)
    with contextlib.closing(Worker(folder.suite)) as worker:
        run = Run(worker, solution, replace(settings, record=True, demo=True)).finish()
        _require_a_check_for_each_step(folder, run)
        _require_full_marks(folder, run, "")
        pictures, has_a_main = run.pictures, run.has_a_main
        hidden = [
            name for name in run.collected or () if name.startswith(check_suite.HIDDEN_CHECKS)
        ]
        worker.use_pictures(pictures)
        # A student's check --step N runs a step alone, so the order must not matter.
        backwards = replace(settings, steps=folder.assignment.checked_steps[::-1])
        run = Run(worker, solution, backwards).finish()
        _require_full_marks(folder, run, " when they are run again, in another order")
        starter = folder.as_work(folder.suite.blank)
        run = Run(
            worker, starter, replace(settings, steps=folder.assignment.checked_steps)
        ).finish()
        _require_no_marks(folder, run)
        if folder.assignment.sketch is not None:
            pictures[plays.FILE] = side_by_side.record(worker, solution, settings.seconds)
        findings = {
            "passed_by_constructors": sorted(_passed_by_constructors(folder, run)),
            "out_of_order": list(_out_of_order(folder, run)),
            "hidden_count": len(hidden),
            "passed_when_blank": sorted(_passed_when_blank(folder, run)),
            # With a __main__.py, a program opens even if its sketch's file has no main.
            "needs_a_main": has_a_main and "__main__.py" not in folder.suite.blank,
        }
    proof = pictures | {_FINDINGS: json.dumps(findings).encode()}
    _keep(proof, _cache_path(folder))
    return _with_proof(folder.suite, proof)


def _passed_when_blank(folder: AssignmentFolder, starters: Run) -> set[str]:
    """Return the checks that pass in the starter, or in the solution with their step blank."""
    passed = {name for name, has_passed in starters.passed.items() if has_passed}
    for step in folder.assignment.checked_steps:
        if step.write and (step.partial or folder.assignment.follow_through):
            alone = replace(folder.assignment, steps=(replace(step, creates=()),))
            trial = starters.again(blanks.blank(alone, folder.solution), [step])
            passed |= {name for name, has_passed in trial.passed.items() if has_passed}
    return passed


def _passed_by_constructors(folder: AssignmentFolder, starters: Run) -> set[str]:
    """Return the checks that pass in the solution, with all but their step's constructors blank."""
    passed = set()
    for step in folder.assignment.checked_steps:
        others = tuple(method for method in step.write if not method.name.endswith(".__init__"))
        if step.partial and others and others != step.write:
            alone = replace(folder.assignment, steps=(replace(step, creates=(), write=others),))
            trial = starters.again(blanks.blank(alone, folder.solution), [step])
            passed |= {name for name, has_passed in trial.passed.items() if has_passed}
    return passed


def _out_of_order(folder: AssignmentFolder, starters: Run) -> Iterator[str]:
    """Yield a sentence for each step that a student cannot pass until a later one is written."""
    for step in folder.assignment.checked_steps[:-1]:
        work = folder.as_work(blanks.written_up_to(step, folder.assignment, folder.solution))
        settings = replace(starters.settings, steps=[step], hidden=False)
        run = Run(starters.worker, work, settings).finish()
        if failure := run.failures.get(step.id):
            at = f"{run.failed_at[step.id]}: " if step.id in run.failed_at else ""
            yield f"{at}Step {step.number} fails until a later step is written. {failure.in_a_line}"


def _with_proof(unproved: CheckSuite, proof: files.Files) -> CheckSuite:
    findings = json.loads(proof[_FINDINGS])
    return replace(
        unproved,
        pictures={name: content for name, content in proof.items() if name != _FINDINGS},
        passed_by_constructors=frozenset(findings["passed_by_constructors"]),
        out_of_order=tuple(findings["out_of_order"]),
        hidden_count=findings["hidden_count"],
        passed_when_blank=frozenset(findings["passed_when_blank"]),
        needs_a_main=findings["needs_a_main"],
    )


def cannot_be_done_in_order(suite: CheckSuite) -> SketchError:
    """Return the error for an assignment with `out_of_order` steps. Its grades are still right."""
    fix = (
        "put the steps in another order, or give those checks a small sketch of their own in "
        "place of `stage`. Until then `check` misleads a student, but `grade` works."
    )
    return problem("\n".join(["Students cannot do the steps in order.", *suite.out_of_order]), fix)


def fingerprint(folder: AssignmentFolder) -> str:
    """Return a text that changes with anything that could change a grade."""
    content = folder.as_work(folder.solution) | folder.suite.data | folder.suite.checks
    return digest(content, _tools_fingerprint())


@functools.cache
def _tools_fingerprint() -> str:
    source = {str(path.relative_to(PACKAGE)): path.read_bytes() for path in PACKAGE.rglob("*.py")}
    return digest(source, f"{sys.version} {importlib.metadata.version('py5')}")


def _cache_path(folder: AssignmentFolder) -> Path | None:
    root = cache.folder()
    return root and root / "proofs" / f"{fingerprint(folder)}.zip"


def _keep(proof: files.Files, path: Path | None) -> None:
    if path is None:  # With no cache, it is only proved again.
        return
    with contextlib.suppress(OSError, SketchError):
        path.parent.mkdir(exist_ok=True)
        save(path, files.zipped(proof))
        for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[
            _MOST_KEPT:
        ]:
            old.unlink()


def _require_a_check_for_each_step(folder: AssignmentFolder, run: Run) -> None:
    if run.collected is None:  # The solution itself cannot be imported, which is reported next.
        return
    ids = [step.id for step in folder.assignment.checked_steps]
    collected = [(*check.split("::", 1), step_id) for check, step_id in run.collected.items()]
    for file, name, step_id in collected:
        if step_id not in ids:
            fault = f"is for {step_id!r}, which is no checked step" if step_id else "is for no step"
            fix = f'put @step("ID") above it, with one of {", ".join(ids)}.'
            raise problem(f"{folder.path / file}: {name} {fault}.", fix)
    checked = {step_id for file, _, step_id in collected if file == check_suite.CHECKS}
    if unchecked := [step_id for step_id in ids if step_id not in checked]:
        cause = f"{folder.path / check_suite.CHECKS} has no check for {', '.join(unchecked)}."
        fix = f'add a function under @step("{unchecked[0]}"). A hidden check alone is not enough.'
        raise problem(f"{cause} Everyone would get those points.", fix)


def _require_full_marks(folder: AssignmentFolder, run: Run, when: str) -> None:
    for file, failure in run.broken.items():
        cause = f"The solution's {file} cannot be imported. {failure.summary}"
        raise problem(cause, failure.hint or "mend the solution.")
    for step in folder.assignment.checked_steps:
        if step.id in run.failures:
            failure = run.failures[step.id]
            at = run.failed_at.get(step.id, "")
            at = at and f"{check_files.path_of(folder.path, at)}: "
            cause = f"{at}The solution fails the checks of {step.id!r}{when}."
            fix = "mend the check or the solution."
            if when:
                fix = "let each check set up all that it needs, with no clock and no shared state."
            raise problem(f"{cause}\n    {failure.in_a_line}", fix)
    if run.demo_failure is not None:
        cause = (
            f"{folder.path / check_suite.CHECKS}: The demo fails when the solution's file is run."
        )
        raise problem(
            f"{cause} {run.demo_failure.summary}", "mend the @demo function or the solution."
        )


def _require_no_marks(folder: AssignmentFolder, run: Run) -> None:
    for file, failure in run.broken.items():
        cause = f"The starter's {file} cannot be imported. {failure.summary}"
        raise problem(cause, "call no method of the students' while a file is being imported.")
    if run.unusable is not None:
        cause = f"{folder.path / run.unusable.at}: This runs the students' code on import."
        fix = "move it into a check or a fixture, or one mistake there would cost every step."
        raise problem(cause, fix)
    for step in folder.assignment.checked_steps:
        if step.id not in run.failures or run.failures[step.id].is_hidden:
            cause = f"{folder.path / check_suite.CHECKS}: The untouched starter passes {step.id!r}."
            fix = "check something that only the step's finished methods can do."
            raise problem(cause, fix)
