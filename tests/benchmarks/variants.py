"""Print how the two drawings of variants compare on the bundled exercises, as Markdown tables.

Run `python -m tests.benchmarks.variants`. It takes about two minutes.
"""

import argparse
import time
from statistics import fmean, median
from typing import NamedTuple

import grader
from grader.authoring import workload
from grader.authoring.likeness import Likeness, likeness_of
from grader.authoring.magnification import HARMLESS, magnification
from grader.authoring.moves import Moves
from grader.authoring.sense import Sense
from grader.specs.exercise import Exercise
from grader.specs.loading import bundled


class Measured(NamedTuple):
    """The numbers after `likeness` count variants."""

    likeness: Likeness
    contradictory: int
    senseless: int
    magnifying: int
    doubtful: int
    most_magnified: float  # as a multiple of the example's, or of what is harmless
    milliseconds: float


def contradictions(spec):
    rows = {tuple(row) for row in vars(spec).get("rows") or ()}
    return len(rows) - len({row[:-1] for row in rows})


def measured(example, students):
    start = time.process_time()
    drawn = [grader.variant(example, f"s{number}") for number in range(students)]
    seconds = time.process_time() - start
    spec, variation = example.spec, example.model.variation
    sense = Sense(spec, variation, Moves(spec, variation, spec.variants).example)
    allowed = max(HARMLESS, magnification(example.key, example.precision))
    magnified = [magnification(own.key, own.precision) / allowed for own in drawn]
    return Measured(
        likeness_of(example, drawn),
        sum(contradictions(own.spec) > contradictions(spec) for own in drawn),
        sum(sense.losses(Moves(own.spec, variation, spec.variants).example) > 0 for own in drawn),
        sum(each > 1.25 for each in magnified),
        sum(workload.decisions_in_doubt(own.key, own.precision) > 0 for own in drawn),
        float(max(magnified)),
        1000 * seconds / students,
    )


def over(summary, pick, form):
    return lambda found: format(summary([pick(each) for each in found]), form)


SUMMARIES = {
    "Answers that two classmates share, mean": over(fmean, lambda m: m.likeness.mean, ".1%"),
    "The same for an exercise's worst pair, mean": over(fmean, lambda m: m.likeness.worst, ".1%"),
    "Answers shared with the example, mean": over(fmean, lambda m: m.likeness.with_example, ".1%"),
    "Exercises where classmates share half or more": over(
        sum, lambda m: m.likeness.shares_most_answers, "d"
    ),
    "Exercises where some pair shares over half": over(sum, lambda m: m.likeness.worst > 0.5, "d"),
    "Variants with new contradictory rows": over(sum, lambda m: m.contradictory, "d"),
    "Variants that lose any of the data's sense": over(sum, lambda m: m.senseless, "d"),
    "Variants that magnify rounding over 1.25 times as much": over(
        sum, lambda m: m.magnifying, "d"
    ),
    "Worst magnification, times the example's": over(max, lambda m: m.most_magnified, ",.1f"),
    "Variants with a tie or a close decision": over(sum, lambda m: m.doubtful, "d"),
    "Time for a variant, median, ms": over(median, lambda m: m.milliseconds, ".0f"),
    "Time for a variant, mean, ms": over(fmean, lambda m: m.milliseconds, ".0f"),
}
COLUMNS = {
    "Shared": lambda m: f"{m.likeness.mean:.0%}",
    "Worst pair": lambda m: f"{m.likeness.worst:.0%}",
    "With the example": lambda m: f"{m.likeness.with_example:.0%}",
    "Senseless": lambda m: f"{m.senseless}",
    "Ties": lambda m: f"{m.doubtful}",
    "Magnified": lambda m: f"{m.most_magnified:.1f}",
    "ms": lambda m: f"{m.milliseconds:.0f}",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=12)
    parser.add_argument("--each", action="store_true", help="also print a row for each exercise")
    parser.add_argument("names", nargs="*", default=[""], help="how the exercises' names begin")
    options = parser.parse_args()

    found = {}
    for name, file in bundled().items():
        if name.startswith(tuple(options.names)) and isinstance(grader.load(name), Exercise):
            text = file.read_text(encoding="utf-8")
            specs = (f"{text}\nvariants: {{seed: bench, drawing: {n}}}\n" for n in (1, 2))
            found[name] = [measured(grader.loads(spec), options.students) for spec in specs]
    print(f"{len(found)} exercises, {options.students} students each.\n")
    print("| | Drawing 1 | Drawing 2 |\n|---|--:|--:|")
    for title, summary in SUMMARIES.items():
        print(f"| {title} | {' | '.join(map(summary, zip(*found.values(), strict=True)))} |")
    if options.each:
        print(f"\n| Exercise | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
        for name, both in found.items():
            cells = (" → ".join(map(shown, both)) for shown in COLUMNS.values())
            print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
