"""Find the mutants that no check notices, in workers that stay warm from one to the next."""

import contextlib
from collections.abc import Callable, Iterator

from sketches.errors import problem
from sketches.homework.model.check_suite import CheckSuite
from sketches.homework.model.limits import SECONDS
from sketches.homework.running.run import Run, Settings
from sketches.homework.running.supervisor import Worker
from sketches.teacher.authoring.assignment_folder import AssignmentFolder
from sketches.teacher.authoring.mutants import Mutant, mutants
from sketches.teacher.parallel import in_parallel

_BATCH = 40  # After this many mutants, the solution must still pass in the same worker.
_SHARE_OF_TIME = 0.4  # Of a check's time limit, since many mutants loop for ever.


def all_mutants(folder: AssignmentFolder) -> list[Mutant]:
    """Return the mutants of every method that the students write."""
    methods = dict.fromkeys(
        method for step in folder.assignment.checked_steps for method in folder.code_of(step)
    )
    return [
        mutant for method in methods for mutant in mutants(method, folder.solution[method.file])
    ]


def survivors(
    folder: AssignmentFolder,
    suite: CheckSuite,
    tried: list[Mutant],
    jobs: int | None,
    tick: Callable[[], object],
    timeout: float = SECONDS,
) -> Iterator[Mutant]:
    """Yield the mutants that pass every check, the hidden ones included."""
    seconds = _SHARE_OF_TIME * timeout
    code = {step.id: folder.code_of(step) for step in suite.assignment.checked_steps}

    def passes(worker: Worker, mutant: Mutant | None) -> bool:
        changed = {mutant.method.file: mutant.source} if mutant else {}
        # A method's own steps are the likeliest to notice.
        steps = sorted(
            suite.assignment.checked_steps,
            key=lambda s: not (mutant and mutant.method in code[s.id]),
        )
        work = folder.as_work(folder.solution | changed)
        run = Run(
            worker, work, Settings(seconds, steps, hidden=True, details=False, stop_at_first=True)
        ).finish()
        return not (run.failures or run.broken)

    def try_batch(batch: list[Mutant]) -> list[Mutant]:
        with contextlib.closing(Worker(suite)) as worker:
            passed = []
            for mutant in batch:
                passed += [mutant] if passes(worker, mutant) else []
                tick()
            if passes(worker, None):
                return passed
            worker.close()
            if not passes(worker, None):
                cause = f"The solution itself fails when each check has {seconds:g} seconds."
                raise problem(cause, "give a larger --timeout.")
            # A mutant has damaged the worker, so the failures after it prove nothing.
            passed = []
            for mutant in batch:
                worker.close()
                passed += [mutant] if passes(worker, mutant) else []
            return passed

    batches = [tried[start : start + _BATCH] for start in range(0, len(tried), _BATCH)]
    for _, passed in in_parallel(try_batch, batches, jobs):
        yield from passed
