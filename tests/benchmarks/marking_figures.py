"""Print the marking's figures on simulated students, as a Markdown table.

Run `python -m tests.benchmarks.marking_figures`. The seed is not the one that the tests use.
"""

import argparse
import sys
from functools import partial

from tests.simulated import trials
from tests.simulated.exercises import random_delta_rule

# The sheets, what should become of them, the share of them for which it must, and the trial.
ROWS = [
    ("The key", "agrees with a simulated student, scores 1", 1, trials.key_agrees),
    ("Right work, optional values left out", "scores 1", 1, trials.right_work),
    ("Blank", "scores 0", 1, trials.blank_sheet),
    ("One slip, perceptron", "one wrong value, at its place", 1, trials.one_slip),
    (
        "One slip, delta rule",
        "one wrong value, at its place",
        1,
        partial(trials.one_slip, draw=random_delta_rule),
    ),
    (
        "One slip that adds or saves an epoch",
        "one wrong value, at its place",
        1,
        trials.slip_that_changes_the_length,
    ),
    ("Two slips", "two wrong values, at their places", 0.95, trials.two_slips),
    ("One slip, four samples, two epochs", "scores 0.85 to below 1", 1, trials.one_slip_score),
    ("No calculation", "scores at most 0.2", 1, trials.lazy_sheet),
    ("Sheets of every kind", "the items add up to the score", 1, trials.items_add_up),
    ("Honest rounding, ADALINE at two decimals", "scores 1", 1, trials.honest_rounding),
    (
        "Honest rounding, any delta rule",
        "scores 1",
        1,
        partial(trials.honest_rounding, draw=random_delta_rule),
    ),
    (
        "A slip of 0.12, ADALINE at two decimals",
        "one wrong value, at its place",
        0.98,
        trials.slip_among_rounding,
    ),
    (
        "Honest rounding, significant digits",
        "scores 1",
        1,
        partial(trials.honest_rounding, draw=partial(random_delta_rule, significant=3)),
    ),
    ("Fewer decimals than asked", "one slip, `too_coarse`", 1, trials.too_coarse),
    ("Honest work, asked values only", "scores 1", 1, trials.asked_values_only),
    ("One slip, asked values only", "one wrong value, at its place", 1, trials.slip_in_asked_value),
    ("A wrong output, not written", "charged in one step", 1, trials.slip_in_unasked_value),
    ("A wrong rule that shows in two steps", "is named", 0.95, trials.wrong_rule_named),
    ("Two such rules", "both are named", 0.9, trials.pair_of_rules_named),
    ("A lone slip", "no misconception", 0.98, trials.lone_slip_is_no_misconception),
    (
        "One reversed update",
        "no misconception",
        0.98,
        trials.one_reversed_update_is_no_misconception,
    ),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--count", type=int, default=2000, help="sheets for each figure")
    parser.add_argument("--failures", action="store_true", help="show some on standard error")
    options = parser.parse_args()

    print(f"Simulated students, seed {options.seed}, {options.count} sheets a row.\n")
    print("| Sheets | Outcome | Goal | Measured | Scores |\n|---|---|--:|--:|--:|")
    for sheets, outcome, goal, trial in ROWS:
        figure = trial(options.seed, options.count)
        scores = f"{min(figure.scores):.2f} to {max(figure.scores):.2f}"
        print(f"| {sheets} | {outcome} | {goal:.0%} | {figure.rate:.2%} | {scores} |", flush=True)
        if options.failures and figure.failures:
            print(figure, file=sys.stderr)


if __name__ == "__main__":
    main()
