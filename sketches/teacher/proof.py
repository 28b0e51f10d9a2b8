"""Prove that an assignment gives right grades, and take the solution's pictures on the way."""

import base64
import contextlib
import functools
import hashlib
import importlib.metadata
import json
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import platformdirs

from sketches.errors import SketchError, problem
from sketches.homework import files, kit
from sketches.homework.checker import Run, Settings
from sketches.homework.kit import Kit
from sketches.homework.listing import ZIP_ERRORS
from sketches.homework.results import Failure
from sketches.homework.supervisor import Worker
from sketches.runtime.paths import PACKAGE
from sketches.saving import save
from sketches.teacher.original import Original

_MOST_KEPT = 50  # Proofs in the cache.


def proved(original: Original, seconds: float = Settings.seconds) -> Kit:
    """Return the kit of an assignment that has been proved, now or since it last changed."""
    path = _cache_path(original)
    with contextlib.suppress(OSError, *ZIP_ERRORS), zipfile.ZipFile(path) as kept:
        return replace(original.kit, pictures={name: kept.read(name) for name in kept.namelist()})
    return prove(original, seconds)


def prove(original: Original, seconds: float = Settings.seconds) -> Kit:
    """Return an assignment's kit, or raise a SketchError if its grades would be wrong."""
    settings = Settings(max(seconds, Settings.seconds), hidden=True, details=False)
    solution = original.as_work(original.solution)
    with contextlib.closing(Worker(original.kit)) as worker:
        run = Run(worker, solution, replace(settings, record=True, demo=True)).finish()
        _require_a_check_for_each_step(original, run)
        _require_full_marks(original, run, "")
        taken = (event for event in run.others if event["event"] == "picture")
        pictures = {event["name"]: base64.b64decode(event["content"]) for event in taken}
        worker.use_pictures(pictures)
        # A student's check --step N runs a step alone, so the order must not matter.
        backwards = replace(settings, steps=original.assignment.steps[::-1])
        run = Run(worker, solution, backwards).finish()
        _require_full_marks(original, run, " when they are run again, in another order")
        starter = original.as_work(original.kit.blank)
        _require_no_marks(original, Run(worker, starter, settings).finish())
    _keep(pictures, _cache_path(original))
    return worker.kit


def fingerprint(original: Original) -> str:
    """Return a text that changes with anything that could change a grade."""
    content = original.as_work(original.solution) | original.kit.data | original.kit.checks
    return digest(content, _tools_fingerprint())


def digest(content: files.Files, salt: str) -> str:
    """Return a hash of some files."""
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in content.items()}
    return hashlib.sha256(json.dumps([salt, hashes], sort_keys=True).encode()).hexdigest()[:32]


@functools.cache
def _tools_fingerprint() -> str:
    source = {str(path.relative_to(PACKAGE)): path.read_bytes() for path in PACKAGE.rglob("*.py")}
    return digest(source, f"{sys.version} {importlib.metadata.version('py5')}")


def _cache_path(original: Original) -> Path:
    cache = platformdirs.user_cache_path("papplet-classroom", appauthor=False)
    return cache / "proofs" / f"{fingerprint(original)}.zip"


def _keep(pictures: files.Files, path: Path) -> None:
    with contextlib.suppress(OSError, SketchError):  # With no cache, it is only proved again.
        path.parents[1].mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        save(path, files.zipped(pictures))
        for old in sorted(path.parent.iterdir(), key=lambda one: -one.stat().st_mtime)[_MOST_KEPT:]:
            old.unlink()


def _require_a_check_for_each_step(original: Original, run: Run) -> None:
    collected = next((e["checks"] for e in run.others if e["event"] == "collected"), None)
    if collected is None:  # The solution itself cannot be imported, which is reported next.
        return
    ids = [step.id for step in original.assignment.steps]
    for file, name, step_id in collected:
        if step_id not in ids:
            fault = f"is for the unknown step {step_id!r}" if step_id else "is for no step"
            fix = f'put @step("ID") above it, with one of {", ".join(ids)}.'
            raise problem(f"{original.folder / file}: {name} {fault}.", fix)
    checked = {step_id for file, _, step_id in collected if file == kit.CHECKS}
    if unchecked := [step_id for step_id in ids if step_id not in checked]:
        cause = f"{original.folder / kit.CHECKS} has no check for {', '.join(unchecked)}."
        fix = f'add a function under @step("{unchecked[0]}"). A hidden check alone is not enough.'
        raise problem(f"{cause} Everyone would get those points.", fix)


def _require_full_marks(original: Original, run: Run, when: str) -> None:
    for file, failure in run.broken.items():
        cause = f"The solution's {file} cannot be imported. {failure.summary}"
        raise problem(cause, failure.hint or "mend the solution.")
    for step in original.assignment.steps:
        if step.id in run.failures:
            failure = run.failures[step.id]
            told = (e for e in run.others if e["event"] == "failed" and e["step"] == step.id)
            at = next((f"{original.folder / e['at']}: " for e in told), "")
            expected = f"Expected {failure.expected}. " if failure.expected else ""
            cause = f"{at}The solution fails the checks of {step.id!r}{when}."
            fix = "mend the check or the solution."
            if when:
                fix = "let each check set up all that it needs, with no clock and no shared state."
            raise problem(f"{cause}\n    {expected}{failure.summary}", fix)
    for event in run.others:
        if event["event"] == "demo_failed":
            reason = Failure.from_json(event["failure"]).summary
            cause = f"{original.folder / kit.CHECKS}: The solution's demo fails. {reason}"
            raise problem(cause, "mend the @demo function or the solution.")


def _require_no_marks(original: Original, run: Run) -> None:
    for file, failure in run.broken.items():
        cause = f"The starter's {file} cannot be imported. {failure.summary}"
        raise problem(cause, "call no method of the students' while a file is being imported.")
    for event in run.others:
        if event["event"] == "unusable":
            cause = f"{original.folder / event['at']}: This runs the students' code on import."
            fix = "move it into a check or a fixture, or one mistake there would cost every step."
            raise problem(cause, fix)
    for step in original.assignment.steps:
        if step.id not in run.failures or run.failures[step.id].is_hidden:
            cause = f"{original.folder / kit.CHECKS}: The untouched starter passes {step.id!r}."
            fix = "check something that only the step's finished methods can do."
            raise problem(cause, fix)
