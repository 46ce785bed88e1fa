"""Times the drawing of variants, and the packing of a class's sheets and keys.

Run `python -m tests.benchmarks.paper`. Each run has a new seed.
"""

import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import grader
from grader import models
from grader.advice.checking import advice
from grader.authoring.variants import numbers_of
from grader.specs.loading import bundled
from tests.sheets import key

VARIANTS, STUDENTS = 100, 300
IN_DOUBT = {"tie", "at_zero", "close_decision"}


def seeded(name):
    text = bundled()[name].read_text(encoding="utf-8")
    return f"{text}\nvariants: {{seed: s{secrets.token_hex(8)}}}\n"


def measure(name):
    """The median time for a variant, how many differ, and how many are fair and score 1."""
    example, times, drawn = grader.loads(seeded(name)), [], []
    for student in range(VARIANTS):
        began = time.process_time()
        drawn.append(grader.variant(example, str(student)))
        times.append(time.process_time() - began)
    fair = sum(
        grader.grade(each, key(each)).score == 1
        and IN_DOUBT.isdisjoint(found.code for found in advice(each, is_example=False))
        for each in drawn
    )
    return 1000 * statistics.median(times), len(set(map(numbers_of, drawn))), fair


def packing_seconds():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.yaml").write_text(seeded("perceptron/lecture"), encoding="utf-8")
        rows = (f"s{n},Student {n}\n" for n in range(STUDENTS))
        Path(folder, "a.csv").write_text("id,name\n" + "".join(rows))
        command = ["-m", "grader", "pack", "a.yaml", "--roster", "a.csv", "-o", "out"]
        began = time.perf_counter()
        subprocess.run([sys.executable, *command], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


def main():
    print("| Model | ms for a variant | Different | Fair |\n|---|--:|--:|--:|")
    for model in models.BUNDLED:
        rows = [measure(name) for name in bundled() if name.startswith(f"{model}/")]
        spans = [
            " to ".join(dict.fromkeys(f"{end(column):.0f}" for end in (min, max)))
            for column in zip(*rows, strict=True)
        ]
        print(f"| `{model}` | {' | '.join(spans)} |", flush=True)
    took = packing_seconds()
    print(f"\n{STUDENTS} sheets and keys: {took:.1f} s, {2 * STUDENTS / took:.0f} a second.")


if __name__ == "__main__":
    main()
