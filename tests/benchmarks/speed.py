"""Print Tracegrade's speed beside a hard-coded grader's, in CPU time on one core.

Run `python -m tests.benchmarks.speed`. Each run draws new exercises unless `--seed` is given.
"""

import argparse
import json
import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import grader
from grader.marking import grading
from grader.reading.opened import Files, from_paths
from grader.reading.work import reader_of
from tests.benchmarks import peers
from tests.benchmarks.baseline import hard_coded_grade
from tests.benchmarks.timing import (
    command_seconds,
    folder_seconds,
    in_turns,
    once,
    python_seconds,
    seconds,
)
from tests.sheets import LECTURE, key as key_of
from tests.simulated.exercises import random_adaline, to_yaml
from tests.simulated.lazy import lazy_answers
from tests.simulated.rounding import Habit
from tests.simulated.slips import Slip, slip_places
from tests.simulated.student import work
from tests.simulated.wrong_rules import possible_rules

CLASSES = 10
CLASS_SIZE = 100
FILES = 3_000
BARE_START = "import pydantic, yaml\nclass Model(pydantic.BaseModel): x: int"
COLUMNS = ("s", "y", "w1", "w2", "b")
PERCEPTRON_AS_FORMULAS = """
for epoch in range(2):
    for x, d in zip(X, D):
        s = b + x @ w
        y = 1 if s > 0 else -1
        if y != d:
            w = w + d * x
            b = b + d
"""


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


def as_custom(spec):
    """The same exercise, with the same ids, written as formulas."""
    samples = spec["samples"]
    given = {"X": [each["x"] for each in samples], "D": [each["target"] for each in samples]}
    given |= {"w": spec["weights"], "b": spec["bias"]}
    return {"model": "custom", "given": given, "algorithm": PERCEPTRON_AS_FORMULAS}


def right(rng, spec):
    return work(spec, habit=Habit("half_up", "short")).answers(["final"])


def with_slips(count, rng, spec):
    key = work(spec)
    places = rng.sample([at for at in slip_places(key, key) if not at.startswith("final")], count)
    slips = {
        at: Slip(rng.choice([-10, -3, -1, 1, 2, 7]), carried=rng.random() < 0.5) for at in places
    }
    return work(spec, slips=slips, habit=Habit("half_up", "short")).answers(["final"])


one_slip, two_slips = partial(with_slips, 1), partial(with_slips, 2)


def half_with_a_slip(rng, spec):
    return (one_slip if rng.random() < 0.5 else right)(rng, spec)


def misconception(rng, spec):
    key = work(spec)
    sheets = {rule: work(spec, rules=[rule]) for rule in possible_rules(key.task)}
    showing = [sheet for rule, sheet in sheets.items() if len(sheet.steps_showing(rule, key)) > 1]
    return rng.choice(showing).answers(["final"])


def random_numbers(rng, spec):
    return lazy_answers("random_numbers", work(spec), rng)


def classes_of(rng, specs, student=half_with_a_slip, size=CLASS_SIZE):
    return [(spec, [student(rng, spec) for _ in range(size)]) for spec in specs]


def library_rate(classes):
    """Each class's exercise is loaded afresh, so its one-off costs are counted."""

    def job():
        for text, sheets in texts:
            exercise = grader.loads(text)
            for sheet in sheets:
                grader.grade(exercise, sheet)

    texts = [(json.dumps(spec), sheets) for spec, sheets in classes]
    return sum(len(sheets) for _, sheets in classes) / once(job)


def hard_coded_work(classes):
    return [
        (
            [(*each["x"], each["target"]) for each in spec["samples"]],
            (*spec["weights"], spec["bias"]),
            sheet,
        )
        for spec, sheets in classes
        for sheet in sheets
    ]


def baseline_rate(classes):
    sheets = hard_coded_work(classes)
    return len(sheets) / once(lambda: [hard_coded_grade(*each) for each in sheets])


def rate(job, items):
    def all_of_them():
        for item in items:
            job(item)

    return len(items) / once(all_of_them)


def solution_rate(rng):
    texts = [to_yaml(perceptron(rng)) for _ in range(50)]
    return rate(lambda text: grader.render(grader.solve(grader.loads(text))), texts)


def feedback_rate(classes, format):
    loaded = [(grader.loads(to_yaml(spec)), sheets[:20]) for spec, sheets in classes]
    results = [grader.grade(exercise, sheet) for exercise, sheets in loaded for sheet in sheets]
    return rate(lambda result: grader.render(result, format), results)


def seeded_lecture(rng):
    return grader.loads(json.dumps(LECTURE | {"variants": {"seed": f"s{rng.random()}"}}))


def variant_rate(rng):
    return rate(partial(grader.variant, seeded_lecture(rng)), list(map(str, range(30))))


def own_variant_rate(rng):
    """As a service does it: each student's variant is drawn already, and they send five sheets."""
    lecture = seeded_lecture(rng)
    keys = [(id, key_of(grader.variant(lecture, id))) for id in map(str, range(30))]
    return rate(lambda sent: grader.grade(grader.variant(lecture, sent[0]), sent[1]), keys * 5)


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
                reader_of(exercise, Files(from_paths([path], "en")), "en")({}).sheet
                for path in paths
            ]

        found = read()
        marking = seconds(lambda: [grading.grade(exercise, sheet) for sheet in found])
        return seconds(read) / len(paths), marking / len(paths)


def write_class(folder, spec, sheets):
    (folder / "spec.yaml").write_text(to_yaml(spec))
    (folder / "work").mkdir()
    for number, sheet in enumerate(sheets):
        (folder / "work" / f"{number}.csv").write_text(as_csv(sheet))


def print_rates(rng, mixed, large, adaline, folder, options):
    def row(name, measure, classes=mixed, repeats=9):
        own, ratio = in_turns(partial(baseline_rate, classes), measure, repeats)
        print(f"| {name} | {own:,.0f} | {ratio:.3f} |", flush=True)

    print("| Work | A second | Against the hard-coded grader |\n|---|--:|--:|")
    row("The hard-coded grader, 40 values", lambda: baseline_rate(mixed), repeats=5)
    row("`grader.grade`, 40 values", lambda: library_rate(mixed))
    custom = [(as_custom(spec), sheets) for spec, sheets in mixed]
    row("The same, written as `custom`", lambda: library_rate(custom))
    row("`grader.grade`, 400 values", lambda: library_rate(large), large, 5)
    row("`grader.grade`, ADALINE", lambda: library_rate(adaline), repeats=5)
    on_files = partial(folder_seconds, folder / "spec.yaml", folder / "work")
    row(f"`grader grade`, {FILES:,} CSV files to JSON", lambda: FILES / on_files(), repeats=3)
    row("Load, solve and render as HTML", lambda: solution_rate(rng))
    row("Feedback as JSON", lambda: feedback_rate(mixed, "json"), repeats=5)
    row("Feedback as HTML", lambda: feedback_rate(mixed, "html"), repeats=5)
    row("Draw a variant of the lecture's", lambda: variant_rate(rng), repeats=5)
    row("Find a drawn variant, and grade its key", lambda: own_variant_rate(rng), repeats=5)
    sent, absent = hard_coded_work([(spec, sheets[:3]) for spec, sheets in mixed]), []
    for peer in peers.PEERS:
        if peers.is_installed(peer, python := getattr(options, peer.option)):
            row(f"{peer.name}, 40 values", partial(peers.rate, peer, python, sent), repeats=3)
        else:
            absent.append(peer)
    for peer in absent:
        print(f"\n{peer.name} is not installed. Name a Python that has it with {peers.flag(peer)}.")


def print_cold_starts(folder):
    spec, sheet = folder / "spec.yaml", folder / "work" / "0.csv"
    print("\n| From a cold start | ms | Against importing pydantic and yaml |\n|---|--:|--:|")
    for name, arguments, repeats in (
        ("`grade`, one sheet to JSON", ("grade", spec, sheet, "--format", "json"), 9),
        ("`grade`, one sheet to text", ("grade", spec, sheet), 3),
        ("`solve` to HTML", ("solve", spec, "--format", "html"), 3),
        ("`sheet` to HTML", ("sheet", spec, "--format", "html"), 3),
        ("`check`", ("check", spec), 3),
        ("`export` to Moodle", ("export", spec, "--to", "moodle"), 3),
    ):
        start = partial(command_seconds, *arguments)
        start()  # writes the bytecode
        own, ratio = in_turns(partial(python_seconds, "-c", BARE_START), start, repeats)
        print(f"| {name} | {1000 * own:.0f} | {ratio:.2f} |", flush=True)


def print_reading(*classes):
    print("\n| File | Values | To read | Against marking it |\n|---|--:|--:|--:|")
    for name, write, suffix in (("CSV", as_csv, ".csv"), ("Worked lines", as_lines, ".txt")):
        for spec, sheets in classes:
            reading, marking = reading_costs(spec, sheets, write, suffix)
            size = len(sheets[0])
            print(f"| {name} | {size} | {1000 * reading:.2f} ms | {reading / marking:.1f} times |")


def print_mistakes(rng, exercises):
    print("\n| Exercise | One slip | Two slips | A misconception | Random numbers |")
    print("|---|--:|--:|--:|--:|")
    for name, classes in exercises.items():
        specs, costs = [spec for spec, _ in classes[:3]], []
        for student in (one_slip, two_slips, misconception, random_numbers):
            own = classes_of(rng, specs, student, CLASS_SIZE if student is one_slip else 20)
            costs.append(1000 / median(library_rate(own) for _ in range(3)))
        print(f"| {name} | {' | '.join(f'{cost:.2f} ms' for cost in costs)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    peers.add_options(parser)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    print(f"Seed {options.seed}.\n")
    mixed = classes_of(rng, [perceptron(rng) for _ in range(CLASSES)])
    large = classes_of(rng, [perceptron(rng, 40) for _ in range(2)], size=50)
    adaline = classes_of(rng, [random_adaline(rng, inputs=2) for _ in range(3)])
    with tempfile.TemporaryDirectory() as name:
        write_class(Path(name), *classes_of(rng, [mixed[0][0]], size=FILES)[0])
        print_rates(rng, mixed, large, adaline, Path(name), options)
        print_cold_starts(Path(name))
    print_reading(mixed[0], large[0])
    print_mistakes(rng, {"Perceptron": mixed, "ADALINE": adaline})


if __name__ == "__main__":
    main()
