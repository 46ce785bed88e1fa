"""Print how the contract's students fare on random specs of every model, as a Markdown table.

They avoid calculating, or keep other digits than asked. Run `python -m tests.benchmarks.shortcuts`.
"""

import argparse
import random
import sys
from collections import Counter

from grader.models import BUNDLED
from tests.contract.shortcuts import TRIALS, NotShownError, random_exercise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=21)
    parser.add_argument("--count", type=int, default=200, help="sheets for each model and student")
    parser.add_argument("--failures", action="store_true", help="show them on standard error")
    parser.add_argument("models", nargs="*", default=BUNDLED)
    options = parser.parse_args()

    sheets, failed = Counter(), {name: Counter() for name in TRIALS}
    for model in options.models:
        for number in range(options.count):
            spec, exercise = random_exercise(
                model, random.Random(f"{options.seed} {model} {number}")
            )
            for name, trial in TRIALS.items():
                try:
                    failure = trial(exercise, random.Random(f"{options.seed} {number} {name}"))
                except NotShownError:
                    continue
                sheets[name] += 1
                if failure:
                    failed[name][model] += 1
                    if options.failures:
                        print(f"{name} | {model} {number} | {spec} | {failure}", file=sys.stderr)
    print(f"Simulated students, seed {options.seed}, {options.count} specs of each model.\n")
    print("| Student | Sheets | Promise broken | In |\n|---|--:|--:|---|")
    for name, models in failed.items():
        where = ", ".join(f"`{model}` {count}" for model, count in models.items())
        print(f"| {name} | {sheets[name]:,} | {models.total()} | {where} |")


if __name__ == "__main__":
    main()
