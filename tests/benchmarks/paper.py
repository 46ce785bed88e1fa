"""Times the packing of a class's sheets and keys.

Run `python -m tests.benchmarks.paper`. Each run has a new seed.
"""

import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.specs.loading import bundled

STUDENTS = 300


def seeded(name):
    text = bundled()[name].read_text(encoding="utf-8")
    return f"{text}\nvariants: {{seed: s{secrets.token_hex(8)}}}\n"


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
    took = packing_seconds()
    print(f"{STUDENTS} sheets and keys: {took:.1f} s, {2 * STUDENTS / took:.0f} a second.")


if __name__ == "__main__":
    main()
