"""Put results into words for a student, and into Gradescope's results.json."""

import json
import textwrap

from sketches.homework.checker import Result


def advice(result: Result) -> str:
    """Say what went wrong in a step, as a tutor would."""
    if result.passed:
        return ""
    if result.blocked_by:
        steps = " and ".join(f"step {number}" for number in result.blocked_by)
        return f"This step needs {steps}. Fix that first."
    parts = {
        "Did": result.did,
        "Expected": result.expected or ("it to finish with no error" if result.did else ""),
        "Happened": result.happened,
        "Hint": result.hint or (result.step.hint if result.did else ""),
        "Picture": str(result.screenshot or ""),
    }
    return "\n".join(f"{label + ':':10}{text}" for label, text in parts.items() if text)


def checklist(results: list[Result]) -> str:
    """Give a line a step, with advice below each that failed, and the total."""
    lines = []
    for result in results:
        step = result.step
        mark = "x" if result.passed else " "
        lines.append(f"[{mark}] {step.number:2}. {step.title:34} {result.score:2} / {step.points}")
        for line in advice(result).splitlines():
            lines += textwrap.wrap(
                line,
                100,
                initial_indent=" " * 8,
                subsequent_indent=" " * 18,
                break_long_words=False,
                break_on_hyphens=False,
            )
    most = sum(result.step.points for result in results)
    return "\n".join([*lines, f"\nScore: {sum(result.score for result in results)} / {most}"])


def gradescope_json(results: list[Result]) -> str:
    """Give the content of results.json."""
    tests = [
        {
            "name": result.step.title,
            "number": str(result.step.number),
            "score": result.score,
            "max_score": result.step.points,
            "status": "passed" if result.passed else "failed",
            "output": advice(result),
            "visibility": "visible",
        }
        for result in results
    ]
    return json.dumps({"score": sum(result.score for result in results), "tests": tests}, indent=2)
