"""Times each feature on each model, at its usual size and at ten times that.

Run `python -m tests.benchmarks.models`. Each run draws new exercises unless `--seed` is given.
"""

import argparse
import gc
import json
import random
import tempfile
import tracemalloc
from itertools import islice
from math import nan
from pathlib import Path
from statistics import median

import grader
from grader.advice.checking import advice
from grader.authoring.workload import operations
from grader.jobs.exporting import export
from grader.models import BUNDLED
from tests.benchmarks.timing import folder_seconds, once
from tests.contract.student import HABITS, Student, other_value
from tests.filling import filled_table
from tests.models.drawn import drawn
from tests.sheets import key

# By scale: how many exercises are drawn, and on how many of median length all features are timed.
EXERCISES = {1: (15, 3), 10: (5, 1)}
SHEETS = 10
FILES = 20
SOLVE, GRADE = "Solve, µs/op", "Grade, µs/op"
TABLES = (
    ("Operations", SOLVE, GRADE, "Against the perceptron", "Bytes/op"),
    ("Grade values", "Grade a file", "Feedback", "Folder"),
    ("Solve and render", "Sheet", "Variant", "Check", "Export"),
)
PLACES = {"Operations": 0, "Bytes/op": 0, "Folder": 0, "Check": 0, "Export": 0}


def sheets(exercise, rng, count):
    """Rounded as asked. Every other one has a slip that is not carried on."""
    for index in range(count):
        slips = {rng.choice(list(key(exercise))): other_value(exercise.precision, rng)}
        yield Student(exercise, HABITS[0], slips if index % 2 else {}, carries=False).work().answers


def written(folder, exercise, all_answers):
    """The product's own CSV sheet, filled in."""
    folder.mkdir()
    paths = [folder / f"{number}.csv" for number in range(len(all_answers))]
    for path, answers in zip(paths, all_answers, strict=True):
        typed = {
            id: own if type(own) is str else f"[{'; '.join(own)}]" for id, own in answers.items()
        }
        path.write_text(filled_table(exercise, typed, "en"), encoding="utf-8")
    return paths


def each_ms(job, items):
    return 1e3 * once(lambda: [job(item) for item in items]) / len(items)


def unless_refused(job):
    """A quiz has a limit on its gaps, and some drawn numbers have no variants."""
    try:
        return 1e3 * once(job)
    except grader.InputError:
        return None


class Sample:
    """A model's exercises at one scale, the shortest first, with sheets for each."""

    def __init__(self, model, scale, seed):
        count, timed = EXERCISES[scale]
        self.rng = random.Random(f"{seed} {model}")
        endless = iter(lambda: drawn(model, self.rng, scale), None)
        # An epoch that ends at its first update does not grow with the samples.
        found = list(islice((e for e in endless if e[0].get("order") != "restart"), count))
        found.sort(key=lambda each: operations(each[1].key))
        self.typical = found[(count - timed) // 2 :][:timed]
        self._work = [(json.dumps(s), list(sheets(e, self.rng, SHEETS))) for s, e in found]

    def per_operation(self):
        return medians([costs_per_operation(*each) for each in self._work])


def costs_per_operation(text, answers):
    """Each is the least of three runs on a newly loaded exercise."""
    count = operations(grader.loads(text).key)
    return {
        "Operations": count,
        SOLVE: 1e6 * min(once(lambda: grader.loads(text)) for _ in range(3)) / count,
        GRADE: 1e3 * min(grading_ms(grader.loads(text), answers) for _ in range(3)) / count,
    }


def grading_ms(exercise, answers):
    grader.grade(exercise, answers[0])
    return each_ms(lambda own: grader.grade(exercise, own), answers)


def marking_costs(spec, exercise, rng):
    text, answers = json.dumps(spec), list(sheets(exercise, rng, FILES))
    results = [grader.grade(exercise, each) for each in answers[:4]]
    with tempfile.TemporaryDirectory() as name:
        Path(name, "spec.yaml").write_text(text, encoding="utf-8")
        paths = written(Path(name, "work"), exercise, answers)
        return {
            "Grade values": each_ms(lambda own: grader.grade(exercise, own), answers[4:]),
            "Grade a file": each_ms(lambda path: grader.grade(exercise, path), paths[-SHEETS:]),
            "Feedback": each_ms(grader.render, results),
            "Folder": 1e3 * folder_seconds(Path(name, "spec.yaml"), Path(name, "work")),
            "Bytes/op": peak_memory(text, answers[1]) / operations(exercise.key),
        }


def authoring_costs(spec, exercise, rng):
    text = json.dumps(spec)
    seeded = grader.loads(json.dumps(spec | {"variants": {"seed": f"s{rng.random()}"}}))
    jobs = {
        "Solve and render": lambda: grader.render(grader.solve(grader.loads(text))),
        "Sheet": lambda: grader.sheet(exercise),
        "Variant": lambda: grader.variant(seeded, "1"),
        "Check": lambda: advice(grader.loads(text)),
        "Export": lambda: export(exercise, "moodle", 1, "en"),
    }
    return {name: unless_refused(job) for name, job in jobs.items()}


def peak_memory(text, answers):
    tracemalloc.start()
    grader.grade(grader.loads(text), answers)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return memory


def medians(rows):
    columns = {title: [row[title] for row in rows if row[title] is not None] for title in rows[0]}
    return {title: median(costs or [nan]) for title, costs in columns.items()}


def leave_the_past_out():
    """Or one short timing may pay for a search of all that the models before it have left."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def measure(sample, perceptron):
    """The perceptron is timed again on either side, since a shared machine changes its pace."""
    leave_the_past_out()
    before, own, after = (each.per_operation() for each in (perceptron, sample, perceptron))
    own["Against the perceptron"] = max(2 * own[t] / (before[t] + after[t]) for t in (SOLVE, GRADE))
    for costs in (marking_costs, authoring_costs):
        own |= medians([costs(*each, sample.rng) for each in sample.typical])
    return own


def print_table(titles, costs):
    print(f"\n| Model | {' | '.join(titles)} |\n|---|{'--:|' * len(titles)}")
    for model, sizes in costs.items():
        cells = (" → ".join(f"{own[t]:,.{PLACES.get(t, 1)}f}" for own in sizes) for t in titles)
        print(f"| `{model}` | {' | '.join(cells)} |".replace("nan", "refused"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("models", nargs="*", default=BUNDLED)
    options = parser.parse_args()
    print(f"Seed {options.seed}. Times are in ms, unless a title says otherwise.", flush=True)
    yardsticks = {scale: Sample("perceptron", scale, options.seed) for scale in EXERCISES}
    authoring_costs(*yardsticks[1].typical[0], random.Random(0))  # pays for imports and templates
    costs = {
        model: [measure(Sample(model, s, options.seed), yardsticks[s]) for s in EXERCISES]
        for model in options.models
    }
    for titles in TABLES:
        print_table(titles, costs)


if __name__ == "__main__":
    main()
