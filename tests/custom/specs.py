"""Specs of `model: custom`, made from an algorithm's text."""

import json
import textwrap

import pytest

import grader

GIVEN = {"x": [1, 2, 3], "w": [0.5, -1], "A": [[1, 2], [3, 5]], "b": 2}
LINES_ABOVE = 3  # of the algorithm, in the spec


def spec_text(algorithm, given=GIVEN, **keys):
    lines = ["model: custom", f"given: {json.dumps(given, ensure_ascii=False)}", "algorithm: |"]
    lines.append(textwrap.indent(textwrap.dedent(algorithm).strip("\n"), "  "))
    lines += [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    return "\n".join(lines) + "\n"


def custom(algorithm, given=GIVEN, **keys):
    return grader.loads(spec_text(algorithm, given, **keys))


def problem(algorithm, given=GIVEN, **keys):
    """The one reason for which the spec is refused."""
    with pytest.raises(grader.InputError) as refusal:
        custom(algorithm, given, **keys)
    (found,) = refusal.value.problems
    return found
