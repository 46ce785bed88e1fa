"""Times each model at its usual size and at ten times that.

Run with `python -m tests.benchmarks.models`. Costs are given for each arithmetic operation.
"""

import argparse
import json
import random
import time
import tracemalloc
from statistics import median

import grader
from grader.authoring.workload import operations
from grader.models import BUNDLED
from tests.contract.student import HABITS, Student, other_value
from tests.models.drawn import drawn
from tests.sheets import key

EXERCISES = 7
SHEETS = 10


def sheets(exercise, rng):
    """Rounded as asked. Every other one has a slip that is not carried on."""
    for index in range(SHEETS):
        slips = {rng.choice(list(key(exercise))): other_value(exercise.precision, rng)}
        yield Student(exercise, HABITS[0], slips if index % 2 else {}, carries=False).work().answers


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(model, scale, rng):
    spec, exercise = drawn(model, rng, scale)
    text, answers, count = json.dumps(spec), list(sheets(exercise, rng)), operations(exercise.key)
    solving = min(timed(lambda: grader.loads(text)) for _ in range(3))
    grader.grade(exercise, answers[0])
    grading = timed(lambda: [grader.grade(exercise, each) for each in answers]) / SHEETS
    tracemalloc.start()
    grader.grade(grader.loads(text), answers[1])
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (
        count,
        1e3 * solving,
        1e3 * grading,
        1e6 * solving / count,
        1e6 * grading / count,
        memory / count,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("models", nargs="*", default=BUNDLED)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    print("| Model | Operations | Solve, ms | Grade, ms | Solve, µs/op | Grade, µs/op | Bytes/op |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for model in options.models:
        sizes = [
            zip(*(measure(model, s, rng) for _ in range(EXERCISES)), strict=True) for s in (1, 10)
        ]
        columns = zip(*(map(median, size) for size in sizes), (0, 1, 1, 1, 1, 0), strict=True)
        cells = (f"{usual:,.{n}f} → {large:,.{n}f}" for usual, large, n in columns)
        print(f"| `{model}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
