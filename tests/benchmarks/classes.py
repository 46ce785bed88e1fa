"""A whole class: time and memory at two sizes, and how well copies are found."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import grader
from tests.benchmarks.memory import megabytes
from tests.cohort import classroom, copiers
from tests.sheets import ADALINE, LECTURE, exercise, lecture

SIZES = (300, 3000)
CLASSES = 5


def write_class(folder, size, spec):
    (folder / "homework.yaml").write_text(json.dumps(spec))
    example, people = grader.load(folder / "homework.yaml"), classroom.pupils(size)
    for each in people:
        own = grader.variant(example, each.email) if example.spec.variants else example
        answers = classroom.with_slips(own, each.number % 3, each.number)
        head = {"variant": own.code} if own.code else {}
        each.files = {"work.json": classroom.as_json(answers, **head)}
    classroom.write_zip(folder / "in.zip", classroom.moodle_files(people))
    classroom.write_csv(folder / "Grades.csv", classroom.moodle_rows(people))


def timed(folder):
    line = "-m grader grade homework.yaml in.zip --gradebook Grades.csv -o out"
    start = time.perf_counter()
    process, peak = (
        subprocess.Popen([sys.executable, *line.split()], cwd=folder, stdout=subprocess.DEVNULL),
        0,
    )
    while process.poll() is None:
        peak = max(peak, megabytes(process.pid))
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def main():
    print("| Variants | Students | Seconds | MB |\n|---|---|---|---|")
    for size in SIZES:
        for variants in ({}, {"variants": {"seed": "bench"}}):
            with TemporaryDirectory() as name:
                write_class(Path(name), size, LECTURE | variants)
                seconds, peak = timed(name)
            print(f"| {'yes' if variants else 'no'} | {size} | {seconds:.1f} | {peak} |")
    print("\n| Exercise | Class | Planted pairs found | Honest pairs a class |\n|---|---|---|---|")
    subjects = {"perceptron": lecture(), "delta rule": exercise(ADALINE, epochs=4)}
    for name, subject in subjects.items():
        for kind in copiers.CLASSES:
            trials = [copiers.trial(subject, kind, 1000 + seed) for seed in range(CLASSES)]
            found, planted, honest = map(sum, zip(*trials, strict=True))
            print(f"| {name} | {kind} | {found} of {planted} | {honest / CLASSES:.2f} |")


if __name__ == "__main__":
    main()
