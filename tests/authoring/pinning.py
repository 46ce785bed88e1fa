"""Pins the second drawing for each model with no entry: `python -m tests.authoring.pinning`.

It never changes an entry, since sheets that are out in a class depend on them.
"""

import json
from pathlib import Path

import yaml

import grader
from grader.authoring.regrading import paths_of_numbers
from grader.authoring.spec_paths import leaves_at
from grader.authoring.variants import numbered
from grader.engine.events import spelled
from grader.specs.loading import bundled

FILE = Path(__file__).with_name("issued_by_drawing_2.json")
# Beside each model's first exercise, these reach the rules that only some numbers need.
ALSO = ("bayes/screening", "hmm/viterbi", "id3/root", "knn/table", "perceptron/lecture")
WORDS = ("title", "statement", "translations", "wrong", "picture")


def drawn_from(spec):
    """The code and the givens of a student's variant, and of group B's."""
    example = grader.loads(json.dumps(spec))
    drawn = {"student": grader.variant(example, "s12345"), "group": numbered(example, 1)}
    return {whose: f"{own.code}: {givens(own)}" for whose, own in drawn.items()}


def givens(exercise):
    leaves = (
        leaf for path in paths_of_numbers(exercise) for leaf in leaves_at(exercise.spec, path)
    )
    return " ".join(spelled(value) for _, value in leaves)


def main():
    pinned = json.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else {}
    for name, file in bundled().items():
        spec = yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader)
        models = {entry["spec"]["model"] for entry in pinned.values()}
        if "model" in spec and name not in pinned and (spec["model"] not in models or name in ALSO):
            spec = {key: value for key, value in spec.items() if key not in WORDS}
            spec["variants"] = {"seed": "pin", "drawing": 2}
            pinned[name] = {"spec": spec, "drawn": drawn_from(spec)}
    lines = (f'"{name}": {json.dumps(entry, ensure_ascii=False)}' for name, entry in pinned.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
