"""python -m sketches verify ASSIGNMENT"""

import argparse
import ast
import sys
from collections.abc import Iterator

from tqdm import tqdm

from sketches.cli.options import add_timeout, at_least
from sketches.errors import problem
from sketches.homework.running import side_by_side
from sketches.teacher.authoring import assignment_folder, mutation_run, proof
from sketches.teacher.authoring.assignment_folder import AssignmentFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the assignment, and the flags for mutants."""
    parser.add_argument("assignment", metavar="ASSIGNMENT", help=assignment_folder.HELP)
    parser.add_argument(
        "--mutants",
        action="store_true",
        help="also make small wrong changes to the solution, and list those that no check notices",
    )
    parser.add_argument(
        "--step", type=at_least(1), metavar="N", help="change only this step's code"
    )
    parser.add_argument("--jobs", type=at_least(1), metavar="N", help="how many to try at once")
    add_timeout(parser)


def main(args: argparse.Namespace) -> int:
    """Prove the assignment. Mutants that get through are advice, and leave the status 0."""
    if not args.mutants and (args.step or args.jobs):
        raise problem(
            "--step and --jobs are only for mutants.", "add --mutants, or leave them out."
        )
    folder = assignment_folder.find(args.assignment)
    assignment = folder.assignment
    tried = mutation_run.all_mutants(folder) if args.mutants else []
    if args.step:
        code = folder.code_of(assignment.step(args.step))
        tried = [mutant for mutant in tried if mutant.method in code]
        if not tried:
            raise problem(f"Step {args.step} has no code to change.", "give another step.")
    suite = proof.prove(folder, args.timeout)
    most = sum(step.points for step in assignment.checked_steps)
    print(f"ok    Every step has a check that students see. Hidden checks: {suite.hidden_count}")
    print(f"ok    The solution scores {most:g} / {most:g}")
    print(f"ok    The starter scores 0 / {most:g}")
    if assignment.follow_through:
        print("ok    A step that is left blank earns nothing inside the solution")
    if not suite.out_of_order:
        print("ok    Each step passes before the later ones are written")
    if actions := sum(len(bout.actions) for bout in side_by_side.bouts_of(suite)):
        print(f"ok    Work is played beside the solution, for {actions} clicks, keys and waits")
    elif assignment.sketch:
        print("note  The solution fails or closes by itself, so no work is played beside it")
    for note in _notes(folder):
        print(f"note  {note}")
    sys.stdout.flush()
    if suite.out_of_order:
        raise proof.cannot_be_done_in_order(suite)
    if tried:
        with tqdm(total=len(tried), unit="mutant", leave=False, disable=None) as bar:
            missed = list(
                mutation_run.survivors(folder, suite, tried, args.jobs, bar.update, args.timeout)
            )
        for mutant in sorted(missed, key=tried.index):
            place = f"{assignment.package}/{mutant.method.file}:{mutant.line}"
            print(f"miss  {place} {mutant.method.name}: {mutant.change}")
        caught = len(tried) - len(missed)
        print(
            f"The checks notice {caught} of {len(tried)} mutants ({100 * caught // len(tried)}%)."
        )
    return 0


def _notes(folder: AssignmentFolder) -> Iterator[str]:
    """Yield what a teacher may not expect of the starter."""
    assignment = folder.assignment
    for manual in (step for step in assignment.steps if step.manual):
        yield f"Step {manual.number} is marked by hand, for {manual.points:g} more points"
    for helper in folder.helpers:
        if helper.file not in assignment.student_files:
            yield f"{helper.file} supplies {helper.name}, which only the students' methods call"
        elif helper.outermost.name not in assignment.creators:
            yield f"{helper.name} is left out of the starter. To supply it, name it in a task"
    for file, source in folder.suite.blank.items():
        imports = (node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom))
        for name in (alias.name for node in imports for alias in node.names):
            if step := assignment.creators.get(name):
                yield f"{file} imports {name}, so it cannot run until step {step.number} is begun"
