"""Print Tracegrade's speed beside a hard-coded grader's, in CPU time on one core.

Run `python -m tests.benchmarks.speed`. Each run draws new exercises unless `--seed` is given.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import grader
from grader.marking import grading
from grader.reading.opened import Files, from_path
from grader.reading.work import reader_of
from tests.benchmarks.baseline import hard_coded_grade
from tests.simulated.exercises import random_adaline, to_yaml
from tests.simulated.lazy import lazy_answers
from tests.simulated.rounding import Habit
from tests.simulated.slips import Slip, slip_places
from tests.simulated.student import work
from tests.simulated.wrong_rules import possible_rules

REPEATS = 5
CLASSES = 10
CLASS_SIZE = 100
COLUMNS = ("s", "y", "w1", "w2", "b")


def perceptron(rng, samples=4):
    """Two epochs with no epoch error: 40 values on four samples."""

    def pair():
        return [rng.randint(-5, 5), rng.randint(-5, 5)]

    return {
        "model": "perceptron",
        "samples": [{"x": pair(), "target": (-1) ** t} for t in range(samples)],
        "weights": pair(),
        "bias": rng.randint(-3, 3),
        "epochs": 2,
        "epoch_error": "none",
    }


def right(rng, spec):
    return work(spec, habit=Habit("half_up", "short")).answers(["final"])


def one_slip(rng, spec):
    key = work(spec)
    at = rng.choice([at for at in slip_places(key, key) if not at.startswith("final")])
    slip = Slip(rng.choice([-10, -3, -1, 1, 2, 7]), carried=rng.random() < 0.5)
    return work(spec, slips={at: slip}, habit=Habit("half_up", "short")).answers(["final"])


def half_with_a_slip(rng, spec):
    return (one_slip if rng.random() < 0.5 else right)(rng, spec)


def misconception(rng, spec):
    key = work(spec)
    sheets = {rule: work(spec, rules=[rule]) for rule in possible_rules(key.task)}
    showing = [sheet for rule, sheet in sheets.items() if len(sheet.steps_showing(rule, key)) > 1]
    return rng.choice(showing).answers(["final"])


def random_numbers(rng, spec):
    return lazy_answers("random_numbers", work(spec), rng)


def seconds(job):
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return statistics.median(times)


def library_rate(classes):
    """Each class's exercise is loaded afresh, so its one-off costs are counted."""

    def job():
        for text, sheets in texts:
            exercise = grader.loads(text)
            for sheet in sheets:
                grader.grade(exercise, sheet)

    texts = [(to_yaml(spec), sheets) for spec, sheets in classes]
    return sum(len(sheets) for _, sheets in classes) / seconds(job)


def baseline_rate(classes):
    def job():
        for spec, sheets in classes:
            samples = [(*sample["x"], sample["target"]) for sample in spec["samples"]]
            for sheet in sheets:
                hard_coded_grade(samples, (*spec["weights"], spec["bias"]), sheet)

    return sum(len(sheets) for _, sheets in classes) / seconds(job)


def solution_rate(specs):
    texts = [to_yaml(spec) for spec in specs]
    return len(specs) / seconds(
        lambda: [grader.render(grader.solve(grader.loads(t))) for t in texts]
    )


def command_seconds(*arguments):
    times = []
    for _ in range(3):
        before = os.times()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        after = os.times()
        times.append(sum(after[2:4]) - sum(before[2:4]))
    return statistics.median(times)


def as_csv(sheet):
    places = dict.fromkeys(id.rpartition(".")[0] for id in sheet if id.endswith(".s"))
    rows = [[*at.split("."), *(sheet[f"{at}.{name}"] for name in COLUMNS)] for at in places]
    return "\n".join(["epoch,t,s,y,w1,w2,b", *map(",".join, rows)])


def as_lines(sheet):
    return "\n".join(
        f"Epoch {epoch}, t = {t}: " + "; ".join(map("{} = {}".format, COLUMNS, values))
        for epoch, t, *values in (row.split(",") for row in as_csv(sheet).splitlines()[1:])
    )


def reading_costs(spec, sheets, write, suffix):
    """The time to read a file, and to mark what was read."""
    exercise = grader.loads(to_yaml(spec))
    with tempfile.TemporaryDirectory() as name:
        paths = [f"{name}/{number}{suffix}" for number in range(len(sheets))]
        for path, sheet in zip(paths, sheets, strict=True):
            Path(path).write_text(write(sheet))

        def read():
            return [
                reader_of(exercise, Files([from_path(path, "en")]), "en")({}).sheet
                for path in paths
            ]

        found = read()
        marking = seconds(lambda: [grading.grade(exercise, sheet) for sheet in found])
        return seconds(read) / len(paths), marking / len(paths)


def command_times(spec, sheets):
    """The time for the whole folder of CSV files, and for one of them."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "spec.yaml").write_text(to_yaml(spec))
        (folder / "work").mkdir()
        for number, sheet in enumerate(sheets):
            (folder / "work" / f"{number}.csv").write_text(as_csv(sheet))
        grade = ("-m", "grader", "grade", folder / "spec.yaml", "--format", "json")
        return command_seconds(*grade, folder / "work"), command_seconds(
            *grade, folder / "work/0.csv"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    seed = parser.parse_args().seed
    rng = random.Random(seed)

    def classes(specs, student, size=CLASS_SIZE):
        return [(spec, [student(rng, spec) for _ in range(size)]) for spec in specs]

    usual = [perceptron(rng) for _ in range(CLASSES)]
    mixed = classes(usual, half_with_a_slip)
    large = classes([perceptron(rng, 40) for _ in range(2)], half_with_a_slip)
    adaline = [random_adaline(rng, inputs=2) for _ in range(3)]
    baseline = baseline_rate(mixed)
    folder, cold = command_times(usual[0], mixed[0][1] * 30)

    print(f"Seed {seed}.\n\n| Work | A second | Against the hard-coded grader |\n|---|--:|--:|")
    for name, rate, yardstick in (
        ("The hard-coded grader, 40 values", baseline, baseline),
        ("`grader.grade`, 40 values", library_rate(mixed), baseline),
        ("`grader.grade`, 400 values", library_rate(large), baseline_rate(large)),
        ("`grader.grade`, ADALINE", library_rate(classes(adaline, half_with_a_slip)), baseline),
        ("`grader grade`, 3,000 CSV files to JSON", 30 * CLASS_SIZE / folder, baseline),
        ("Load, solve and render as HTML", solution_rate(usual), baseline),
    ):
        print(f"| {name} | {rate:,.0f} | {rate / yardstick:.3f} |")
    print(f"\nOne sheet from a cold start: {1000 * cold:.0f} ms.\n")

    print("| File | Values | To read | Against marking it |\n|---|--:|--:|--:|")
    for name, write, suffix in (("CSV", as_csv, ".csv"), ("Worked lines", as_lines, ".txt")):
        for spec, sheets in (mixed[0], large[0]):
            reading, marking = reading_costs(spec, sheets, write, suffix)
            size = len(sheets[0])
            print(f"| {name} | {size} | {1000 * reading:.2f} ms | {reading / marking:.1f} times |")

    print("\n| Exercise | One slip | A misconception | Random numbers |\n|---|--:|--:|--:|")
    for name, specs in (("Perceptron", usual[:3]), ("ADALINE", adaline)):
        slip = library_rate(classes(specs, one_slip))
        costs = [
            slip / library_rate(classes(specs, kind, 30))
            for kind in (misconception, random_numbers)
        ]
        print(f"| {name} | {1000 / slip:.2f} ms | {costs[0]:.1f} times | {costs[1]:.1f} times |")


if __name__ == "__main__":
    main()
