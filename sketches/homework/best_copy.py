"""Check each copy of a student's work, and keep the best."""

from collections.abc import Callable
from typing import NamedTuple

from sketches.homework import submission as submissions
from sketches.homework.files import Files
from sketches.homework.kit import Kit
from sketches.homework.results import Failure, Outcome, Result
from sketches.homework.submission import Submission


class Choice(NamedTuple):
    """The copy that counts."""

    outcome: Outcome
    files: Files  # These are empty if no work was found.
    remark: str = ""  # What was chosen, if there was a choice.


def choose(submission: Submission, kit: Kit, check: Callable[[Files], Outcome]) -> Choice:
    """Return the copy with the most points. Among equals, the likeliest wins."""
    if not submission.candidates:
        failure = Failure(submissions.nothing_found(submission, kit))
        steps = kit.assignment.checked_steps
        first = Result(steps[0], failure)
        return Choice(
            Outcome([first, *(Result(s, failure, (steps[0].number,)) for s in steps[1:])]), {}
        )
    outcomes = []
    for candidate in submission.candidates:
        outcomes.append(check(candidate.files))
        if outcomes[-1].passed:
            break
    best = max(range(len(outcomes)), key=lambda index: outcomes[index].score)
    chosen, count = submission.candidates[best], len(submission.candidates)
    remark = f"Checked {chosen.label}{f', the best of {count} copies' * (count > 1)}."
    return Choice(outcomes[best], chosen.files, remark if count > 1 or chosen.is_pieced else "")
